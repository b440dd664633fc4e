import type { ReactNode } from 'react';
import { changeSession } from '../../actions/session';
import { call, cancelAllJobs } from '../../api/call';
import { Dialog, type ClosableProps } from '../../ui/Dialog';
import { formatBackupTime } from '../../ui/format';

interface Props extends ClosableProps {
  readonly folder: string;
  /** The name of the project's last backup. */
  readonly backup: string;
}

export function RescueDialog({ folder, backup, onClose }: Props): ReactNode {
  async function restore(): Promise<string> {
    cancelAllJobs();
    // This dialog has said what is lost, so the user is not asked again.
    await changeSession(() => call('maintenance.restore', { folder, name: backup, confirmed: true }));
    return `Restored the backup of ${formatBackupTime(backup)}.`;
  }

  return (
    <Dialog title="This project is damaged" onClose={onClose} confirm={{ label: 'Restore', run: restore }}>
      <p>
        {folder} cannot be opened. Its last backup is from {formatBackupTime(backup)}, and lacks whatever was
        done since. The damaged file is kept beside it.
      </p>
    </Dialog>
  );
}
