import type { ReactNode } from 'react';
import type { CallOutput } from '../../api/call';
import { useCall, useSession } from '../../api/queries';
import { DataTable, type ColumnRenderers } from '../../ui/DataTable';
import { formatDateAndTime } from '../../ui/format';
import { Screen, ScreenSection } from '../../ui/Screen';
import { auditSentence } from './audit-sentences';
import { BackupsSection } from './BackupsSection';
import { ErasureSection } from './ErasureSection';
import { PassphraseSection } from './PassphraseSection';

const AUDIT_COLUMNS: ColumnRenderers<CallOutput<'maintenance.audit'>[number]> = {
  When: ({ at }) => <time dateTime={at}>{formatDateAndTime(at)}</time>,
  Who: ({ person }) => person ?? 'staff',
  What: auditSentence,
};

export function ProjectScreen(): ReactNode {
  const session = useSession();
  const auditLog = useCall('maintenance.audit', {}).data ?? [];
  const folder = session?.folder ?? '';

  return (
    <Screen title="Project" tools={<span className="faint small">{folder}</span>}>
      <div className="page">
        <div className="settings stack">
          <BackupsSection folder={folder} />
          <PassphraseSection hasPassphrase={session?.hasPassphrase ?? false} />
          <ErasureSection />
        </div>
        <ScreenSection title="Audit log" hint="The latest entries. The export has them all.">
          <DataTable label="Audit log" rows={auditLog} columns={AUDIT_COLUMNS} />
        </ScreenSection>
      </div>
    </Screen>
  );
}
