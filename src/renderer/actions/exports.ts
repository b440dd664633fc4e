import { counted } from '../../core/report/format';
import type { TableKind } from '../../core/table-kinds';
import { call, type CallInput } from '../api/call';
import { chooseFolder, chooseSavePath } from '../api/file-dialogs';

// Each asks where to save, and returns what to tell the user.

export async function saveTableAs(kind: TableKind): Promise<string> {
  const out = await chooseSavePath('Export', kind, 'xlsx', 'csv');
  await call('export.table', { kind, out }, { label: 'Exporting' });
  return `Saved ${out}.`;
}

export async function saveTranscriptsAs(format: CallInput<'export.transcripts'>['format']): Promise<string> {
  const out = await chooseFolder('Export transcripts into');
  const {
    written,
    untimed,
    unrecorded = 0,
  } = await call('export.transcripts', { format, out }, { label: 'Exporting' });
  const leftOut = untimed + unrecorded;
  const remark = leftOut > 0 ? ` Left out: ${leftOut} with no times or no recording.` : '';
  return `Wrote ${counted(written, 'transcript')} in ${out}.${remark}`;
}

export async function saveCandidateReportsAs(): Promise<string> {
  const out = await chooseSavePath("Candidates' reports", 'reports', 'html');
  const written = await call('results.reports', { out });
  return `Wrote ${counted(written, 'report')}.`;
}
