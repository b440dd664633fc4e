import { useState, type ReactNode } from 'react';
import { TABLE_KINDS, type TableKind } from '../../../core/table-kinds';
import type { CallInput } from '../../../main/desktop/protocol';
import { saveTableAs, saveTranscriptsAs } from '../../actions/exports';
import { Dialog, type ClosableProps } from '../../ui/Dialog';
import { Select, type SelectOption } from '../../ui/fields';

type Format = CallInput<'export.transcripts'>['format'];

const FORMAT_LABELS: Readonly<Record<Format, string>> = {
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
const FORMATS = Object.keys(FORMAT_LABELS) as Format[];

const OPTIONS: readonly SelectOption<TableKind | Format>[] = [
  ...TABLE_KINDS.map((kind) => ({ value: kind, text: `Table: ${kind}` })),
  ...FORMATS.map((format) => ({ value: format, text: `Transcripts: ${FORMAT_LABELS[format]}` })),
];

function isFormat(choice: TableKind | Format): choice is Format {
  return choice in FORMAT_LABELS;
}

export function ExportDialog({ onClose }: ClosableProps): ReactNode {
  const [choice, setChoice] = useState<TableKind | Format>('scores');
  const save = (): Promise<string> => (isFormat(choice) ? saveTranscriptsAs(choice) : saveTableAs(choice));

  return (
    <Dialog title="Export" onClose={onClose} confirm={{ label: 'Export…', run: save }}>
      <Select<TableKind | Format>
        label="What to export"
        value={choice}
        onChange={setChoice}
        options={OPTIONS}
      />
    </Dialog>
  );
}
