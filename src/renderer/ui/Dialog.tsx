import type { ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { ActionForm } from './ActionForm';
import { Button } from './Button';

export interface ClosableProps {
  onClose(): void;
}

interface Confirmation {
  readonly label: string;
  readonly isDanger?: boolean;
  /** If this fails, the dialog stays and gives the reason. Text that it returns is shown as a notice. */
  run(): Promise<unknown>;
}

interface Props extends ClosableProps {
  readonly title: string;
  /** Without it, the dialog only informs, and a click outside closes it. */
  readonly confirm?: Confirmation;
  readonly children: ReactNode;
}

export function Dialog({ title, confirm, onClose, children }: Props): ReactNode {
  const buttons = (isBusy: boolean): ReactNode => (
    <div className="row end">
      <Button onPress={onClose}>{confirm ? 'Cancel' : 'Close'}</Button>
      {confirm && (
        <Button type="submit" kind={confirm.isDanger ? 'danger' : 'primary'} isDisabled={isBusy}>
          {confirm.label}
        </Button>
      )}
    </div>
  );

  return (
    <Aria.ModalOverlay isOpen isDismissable={!confirm} onOpenChange={onClose} className="overlay">
      <Aria.Modal className="modal">
        <Aria.Dialog>
          <ActionForm run={async () => confirm?.run()} onDone={onClose} buttons={buttons}>
            <Aria.Heading slot="title">{title}</Aria.Heading>
            {children}
          </ActionForm>
        </Aria.Dialog>
      </Aria.Modal>
    </Aria.ModalOverlay>
  );
}
