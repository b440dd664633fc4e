import type { ReactNode } from 'react';
import { ActionForm } from '../../ui/ActionForm';
import { Button } from '../../ui/Button';
import { Badge } from '../../ui/tones';
import type { UnsavedEdits } from './useUnsavedEdits';

interface Props {
  /** The text of the button that saves. */
  readonly label: string;
  /** What saving does. It stands beside the button. */
  readonly hint: string;
  readonly edits: Pick<UnsavedEdits<unknown>, 'isChanged' | 'discard'>;
  /** Returns what to tell the user. */
  save(): Promise<string>;
  readonly children: ReactNode;
}

/** Fields whose edits are kept until they are saved or discarded. */
export function SetupForm({ label, hint, edits, save, children }: Props): ReactNode {
  const buttons = (isBusy: boolean): ReactNode => (
    <div className="row">
      <Button type="submit" kind="primary" isDisabled={isBusy}>
        {label}
      </Button>
      {edits.isChanged && (
        <>
          <Button onPress={edits.discard}>Discard</Button>
          <Badge tone="warning">Not saved yet</Badge>
        </>
      )}
      <span className="faint small">{hint}</span>
    </div>
  );
  return (
    <ActionForm run={save} onDone={edits.discard} buttons={buttons} isLong>
      {children}
    </ActionForm>
  );
}
