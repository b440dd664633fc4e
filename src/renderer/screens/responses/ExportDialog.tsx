import { useState, type ReactNode } from 'react';
import { TABLE_KINDS, type TableKind } from '../../../core/table-kinds';
import { FORMAT_LABELS, saveTableAs, saveTranscriptsAs, type Format } from '../../actions/exports';
import { Dialog, type ClosableProps } from '../../ui/Dialog';
import { Select, type SelectOption } from '../../ui/fields';

const TABLES: Readonly<Record<TableKind, { name: string; holds: string }>> = {
  responses: { name: 'responses', holds: 'Each response, with its speaker, length and status.' },
  transcripts: { name: 'transcripts', holds: 'The recognised and the corrected text of each response.' },
  words: { name: 'words', holds: 'Each word of the analysed responses, with its times and scores.' },
  phones: { name: 'phones', holds: 'Each sound of the analysed responses, with its times and score.' },
  gaps: { name: 'gaps', holds: 'What lies between the words of the analysed responses.' },
  sounds: { name: 'sounds to work on', holds: "Each speaker's weakest sounds, with their own examples." },
  features: { name: 'features', holds: 'Every feature of each analysed response.' },
  'recognized-features': {
    name: 'features from recognised text',
    holds: 'The features, as if nobody had corrected a transcript.',
  },
  'feature-catalogue': { name: 'what the features mean', holds: 'The definition and unit of each feature.' },
  scores: {
    name: 'machine scores',
    holds: "The machine's score on each trait. For raters' scores, choose ratings or results.",
  },
  'score-details': {
    name: 'machine scores in detail',
    holds: 'Each machine score, with its interval, model and flags.',
  },
  ratings: { name: 'ratings', holds: 'The ratings that count, one to a row.' },
  'all-ratings': {
    name: 'every rating ever given',
    holds: 'Replaced ratings, rulings, calibration and checks too.',
  },
  results: { name: 'results by response', holds: 'The final score of each response, and how it came about.' },
  speakers: { name: 'results by speaker', holds: "Each speaker's total and level." },
  comparisons: { name: 'comparisons', holds: 'How far each read sentence is from the standard reading.' },
  audit: { name: 'audit log', holds: 'Who did what, and when.' },
};
const FORMATS = Object.keys(FORMAT_LABELS) as Format[];

const OPTIONS: readonly SelectOption<TableKind | Format>[] = [
  ...TABLE_KINDS.map((kind) => ({ value: kind, text: `Table: ${TABLES[kind].name}` })),
  ...FORMATS.map((format) => ({ value: format, text: `Transcripts: ${FORMAT_LABELS[format]}` })),
];

function isFormat(choice: TableKind | Format): choice is Format {
  return choice in FORMAT_LABELS;
}

export function ExportDialog({ onClose }: ClosableProps): ReactNode {
  // No other table is sure to have rows.
  const [choice, setChoice] = useState<TableKind | Format>('responses');
  const save = (): Promise<string> => (isFormat(choice) ? saveTranscriptsAs(choice) : saveTableAs(choice));

  return (
    <Dialog title="Export" onClose={onClose} confirm={{ label: 'Export…', run: save }}>
      <Select<TableKind | Format>
        label="What to export"
        value={choice}
        onChange={setChoice}
        options={OPTIONS}
        hint={
          isFormat(choice)
            ? 'The best text of each response, in a folder that you choose.'
            : TABLES[choice].holds
        }
      />
    </Dialog>
  );
}
