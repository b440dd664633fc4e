import { counted } from '../../core/report/format';
import type { TableKind } from '../../core/table-kinds';
import { call, type CallInput, type CallOutput } from '../api/call';
import { chooseFolder, chooseSavePath } from '../api/file-dialogs';

export type Format = CallInput<'export.transcripts'>['format'];

export const FORMAT_LABELS: Readonly<Record<Format, string>> = {
  textgrid: 'Praat TextGrid',
  'textgrid-short': 'Praat TextGrid, short',
  eaf: 'ELAN',
  chat: 'CHAT, for CLAN',
  vtt: 'WebVTT',
  srt: 'SubRip',
  txt: 'Plain text',
  lab: '.lab',
  trn: 'trn',
  stm: 'stm',
  ctm: 'ctm',
  kaldi: 'Kaldi data folder',
};

// Each asks where to save, and returns what to tell the user.

export async function saveTableAs(kind: TableKind): Promise<string> {
  const out = await chooseSavePath('Export', kind, 'xlsx', 'csv');
  await call('export.table', { kind, out }, { label: 'Exporting' });
  return `Saved ${out}.`;
}

export async function saveTranscriptsAs(format: Format): Promise<string> {
  const out = await chooseFolder('Export transcripts into');
  return describeWritten(await call('export.transcripts', { format, out }, { label: 'Exporting' }), out);
}

export async function saveOwnTranscriptsAs(format: Exclude<Format, 'kaldi'>): Promise<string> {
  const out = await chooseFolder('Export your transcripts into');
  return describeWritten(await call('transcripts.exportOwn', { format, out }, { label: 'Exporting' }), out);
}

function describeWritten(
  { written, untimed, unrecorded = 0 }: CallOutput<'export.transcripts'>,
  out: string,
): string {
  const leftOut = untimed + unrecorded;
  const remark = leftOut > 0 ? ` Left out: ${leftOut} with no times or no recording.` : '';
  return `Wrote ${counted(written, 'transcript')} in ${out}.${remark}`;
}

export async function saveCandidateReportsAs(): Promise<string> {
  const out = await chooseSavePath("Candidates' reports", 'reports', 'pdf', 'html');
  const written = await call('results.reports', { out });
  return `Wrote ${counted(written, 'report')}.`;
}
