import { useState, type ReactNode } from 'react';
import { InputRefusal } from '../../../core/refusal';
import { call } from '../../api/call';
import { ActionForm } from '../../ui/ActionForm';
import { Button } from '../../ui/Button';
import { Dialog, type ClosableProps } from '../../ui/Dialog';
import { TextField } from '../../ui/fields';
import { ScreenSection } from '../../ui/Screen';

/** It is typed twice, since a slip that nobody can see would shut staff out. */
export function PassphraseSection({ hasPassphrase }: { hasPassphrase: boolean }): ReactNode {
  const [passphrase, setPassphrase] = useState('');
  const [repeated, setRepeated] = useState('');
  const [isAskingToRemove, setAskingToRemove] = useState(false);

  async function save(): Promise<string> {
    if (repeated !== passphrase) {
      throw new InputRefusal([{ field: 'repeated', text: 'Type the same passphrase in both boxes.' }]);
    }
    await call('session.setPassphrase', { passphrase });
    setPassphrase('');
    setRepeated('');
    return 'The passphrase is set.';
  }

  return (
    <ScreenSection title="Staff passphrase">
      <ActionForm run={save}>
        <p className="faint">
          With one, everybody signs in: staff with the passphrase, and the others with an access code from
          Set-up, People. It does not encrypt the project, which anyone with a command line can still read.
        </p>
        <div className="row top-aligned">
          <TextField
            label="New staff passphrase"
            type="password"
            value={passphrase}
            onChange={setPassphrase}
          />
          <TextField
            label="Once more"
            name="repeated"
            type="password"
            value={repeated}
            onChange={setRepeated}
          />
        </div>
        <div className="row">
          <Button isDisabled={passphrase === ''} type="submit">
            Set passphrase
          </Button>
          {hasPassphrase && <Button onPress={() => setAskingToRemove(true)}>Remove passphrase…</Button>}
        </div>
      </ActionForm>
      {isAskingToRemove && <RemovalDialog onClose={() => setAskingToRemove(false)} />}
    </ScreenSection>
  );
}

function RemovalDialog({ onClose }: ClosableProps): ReactNode {
  async function remove(): Promise<string> {
    await call('session.setPassphrase', { passphrase: '' });
    return 'The passphrase is removed.';
  }

  return (
    <Dialog
      title="Remove the passphrase?"
      onClose={onClose}
      confirm={{ label: 'Remove', isDanger: true, run: remove }}
    >
      <p>Anyone at this computer could then choose any name, and see all that staff see.</p>
    </Dialog>
  );
}
