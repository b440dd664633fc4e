import { useState, type ReactNode } from 'react';
import { counted } from '../../../core/report/format';
import { call } from '../../api/call';
import { ActionForm } from '../../ui/ActionForm';
import { Button } from '../../ui/Button';
import { TextField } from '../../ui/fields';
import { ScreenSection } from '../../ui/Screen';

export function ErasureSection(): ReactNode {
  const [speaker, setSpeaker] = useState('');

  async function erase(): Promise<string> {
    const count = await call('maintenance.deleteSpeaker', { speaker });
    setSpeaker('');
    return `Deleted ${counted(count, 'response')}.`;
  }

  return (
    <ScreenSection title="Delete a speaker">
      <ActionForm run={erase}>
        <p className="faint">
          Their audio, text and ratings go, from the backups too. Packets and exports that you have made are
          not reached.
        </p>
        <div className="row">
          <TextField
            label="Speaker to delete"
            hidesLabel
            placeholder="The speaker's id"
            value={speaker}
            onChange={setSpeaker}
          />
          <Button isDisabled={!speaker} type="submit">
            Delete…
          </Button>
        </div>
      </ActionForm>
    </ScreenSection>
  );
}
