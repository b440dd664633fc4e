import { createContext, use, useState, type ReactNode, type SyntheticEvent } from 'react';
import { InputRefusal, messageOf, type FieldFault } from '../../core/refusal';
import { CancelledByUser } from '../api/call';
import { dismissNotice, runAction } from '../api/notices';
import { Callout } from './tones';

/** Why the last submission was refused. */
interface Failure {
  /** Those that a field of the form can show. */
  readonly faults: readonly FieldFault[];
  /** All the rest, or nothing. */
  readonly text: string;
}

const NO_FAILURE: Failure = { faults: [], text: '' };
const FormFaults = createContext(NO_FAILURE.faults);

/** Why the form around this field was refused, if the field of this name was the cause. */
export function useFieldFault(name?: string): string | undefined {
  return use(FormFaults).find(({ field }) => field === name)?.text;
}

interface Props {
  /** If this fails, the form gives the reason. Text that it returns is shown as a notice. */
  run(): Promise<unknown>;
  onDone?(): void;
  /** They stand under any failure. Without them, the button that submits is among the fields. */
  buttons?(isBusy: boolean): ReactNode;
  /** The buttons stay in view at the foot of a form that scrolls. */
  readonly isLong?: boolean;
  readonly children: ReactNode;
}

/** Fields and the action that takes them. What is wrong is said beside the field that is wrong. */
export function ActionForm({ run, onDone, buttons, isLong, children }: Props): ReactNode {
  const [isBusy, setBusy] = useState(false);
  const [failure, setFailure] = useState(NO_FAILURE);

  async function submit(event: SyntheticEvent<HTMLFormElement>): Promise<void> {
    const form = event.currentTarget;
    event.preventDefault();
    // React would hand it on to a form that this one's dialog was opened from.
    event.stopPropagation();
    const mistyped = form.querySelector<HTMLElement>('[data-mistyped]');
    if (mistyped) return mistyped.focus();

    dismissNotice();
    setBusy(true);
    setFailure(NO_FAILURE);
    try {
      const result = await run();
      onDone?.();
      runAction(async () => result);
    } catch (error) {
      const refused = failureIn(form, error);
      setFailure(refused);
      if (refused.faults.length > 0) fieldOf(form, refused.faults[0])?.focus();
    }
    setBusy(false);
  }

  function forgetOnEdit({ target }: SyntheticEvent): void {
    const { name } = target as HTMLInputElement;
    setFailure(({ faults }) => ({ faults: faults.filter(({ field }) => field !== name), text: '' }));
  }

  /** A button such as Remove can move the fields that the faults were about. */
  function forgetOnPress({ target }: SyntheticEvent): void {
    if ((target as Element).closest('button')) setFailure(NO_FAILURE);
  }

  return (
    <form
      className="stack"
      noValidate
      onSubmit={submit}
      onClickCapture={forgetOnPress}
      onChange={forgetOnEdit}
    >
      <FormFaults value={failure.faults}>{children}</FormFaults>
      {(buttons || failure.text) && (
        <div className={isLong ? 'form-foot stack pinned' : 'form-foot stack'}>
          {failure.text && <Callout tone="danger">{failure.text}</Callout>}
          {buttons?.(isBusy)}
        </div>
      )}
    </form>
  );
}

function fieldOf(form: HTMLFormElement, { field }: FieldFault): HTMLElement | null {
  return form.querySelector(`[name="${CSS.escape(field)}"]`);
}

function failureIn(form: HTMLFormElement, error: unknown): Failure {
  if (error instanceof CancelledByUser) return NO_FAILURE;
  if (!(error instanceof InputRefusal)) return { faults: [], text: messageOf(error) };

  const faults = error.faults.filter((fault) => fieldOf(form, fault));
  const others = error.faults.filter((fault) => !faults.includes(fault));
  return { faults, text: others.map(({ text }) => text).join('\n') };
}
