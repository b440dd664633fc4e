import { useState, type ReactNode } from 'react';
import { call } from '../../api/call';
import { ActionForm } from '../../ui/ActionForm';
import { Button } from '../../ui/Button';
import { TextField } from '../../ui/fields';
import { ScreenSection } from '../../ui/Screen';

/** Saving an empty passphrase removes the one that is set. */
export function PassphraseSection({ hasPassphrase }: { hasPassphrase: boolean }): ReactNode {
  const [passphrase, setPassphrase] = useState('');
  const isEmpty = passphrase === '';

  async function save(): Promise<string> {
    await call('session.setPassphrase', { passphrase });
    setPassphrase('');
    return isEmpty ? 'The passphrase is removed.' : 'The passphrase is set.';
  }

  return (
    <ScreenSection title="Staff passphrase">
      <ActionForm run={save}>
        <p className="faint">
          With one, everybody signs in: staff with the passphrase, and the others with an access code from
          Set-up, People. It does not encrypt the project, and whoever has a command line can read it.
        </p>
        <div className="row">
          <TextField
            label="New staff passphrase"
            hidesLabel
            type="password"
            placeholder="New passphrase"
            value={passphrase}
            onChange={setPassphrase}
          />
          <Button isDisabled={isEmpty && !hasPassphrase} type="submit">
            {isEmpty && hasPassphrase ? 'Remove passphrase' : 'Set passphrase'}
          </Button>
        </div>
      </ActionForm>
    </ScreenSection>
  );
}
