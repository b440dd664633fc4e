import { useState, type ReactNode } from 'react';
import { changeSession } from '../../actions/session';
import { call } from '../../api/call';
import { runAction } from '../../api/notices';
import { useCall } from '../../api/queries';
import { Button } from '../../ui/Button';
import { Dialog, type ClosableProps } from '../../ui/Dialog';
import { Select } from '../../ui/fields';
import { formatBackupTime, joinWithDots } from '../../ui/format';
import { ScreenSection } from '../../ui/Screen';

const MOST_SHOWN_FAULTS = 10;

async function checkProject(): Promise<string> {
  const faults = await call('maintenance.check', {}, { label: 'Checking' });
  if (faults.length > 0) throw new Error(faults.slice(0, MOST_SHOWN_FAULTS).join('\n'));
  return 'The project is sound.';
}

async function backUp(): Promise<string> {
  await call('maintenance.backUp', {});
  return 'The backup is made.';
}

export function BackupsSection({ folder }: { folder: string }): ReactNode {
  const backups = useCall('maintenance.backups', {}).data ?? [];
  const [isRestoring, setRestoring] = useState(false);

  return (
    <ScreenSection
      title="Backups"
      hint={backups.length > 0 ? `The last is from ${formatBackupTime(backups[0])}.` : 'There is none yet.'}
    >
      <div className="stack">
        <p className="faint">
          One is made on closing, at most twice a day, and after each import, lock and appeal. They lie in the
          project's folder, so copy that folder elsewhere too.
        </p>
        <div className="row">
          <Button onPress={() => runAction(checkProject)}>Check the project</Button>
          <Button onPress={() => runAction(backUp)}>Back up now</Button>
          <Button isDisabled={backups.length === 0} onPress={() => setRestoring(true)}>
            Restore…
          </Button>
        </div>
      </div>
      {isRestoring && <RestoreDialog folder={folder} backups={backups} onClose={() => setRestoring(false)} />}
    </ScreenSection>
  );
}

/** The name of any backup but a regular one ends in its kind. */
function kindOf(name: string): string | undefined {
  return /Z-([a-z-]+)\.sqlite$/.exec(name)?.[1];
}

function describeBackup(name: string): string {
  return joinWithDots([formatBackupTime(name), kindOf(name)?.replaceAll('-', ' ')]);
}

interface RestoreProps extends ClosableProps {
  readonly folder: string;
  /** Newest first. */
  readonly backups: readonly string[];
}

function RestoreDialog({ folder, backups, onClose }: RestoreProps): ReactNode {
  // A checkpoint follows each import, so the newest backup often holds the very mistake that is to be undone.
  const newestRegular = backups.find((name) => kindOf(name) === undefined);
  const [backup, setBackup] = useState(newestRegular ?? backups[0]);
  const options = backups.map((name) => ({ value: name, text: describeBackup(name) }));

  async function restore(): Promise<string> {
    await changeSession(() => call('maintenance.restore', { folder, name: backup }));
    return `Restored the backup of ${formatBackupTime(backup)}.`;
  }

  return (
    <Dialog
      title="Restore a backup"
      onClose={onClose}
      confirm={{ label: 'Restore', isDanger: true, run: restore }}
    >
      <Select label="Backup" value={backup} onChange={setBackup} options={options} />
      <p>
        What was done since then is set aside in a new backup. Locked results, appeals and deletions stand.
      </p>
    </Dialog>
  );
}
