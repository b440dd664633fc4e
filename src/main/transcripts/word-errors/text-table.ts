/** A table of transcripts, as a reference or a hypothesis. */
import type { TableReading } from '../../files/tables/choices';
import { readTable } from '../../files/tables/read';
import { takeTableFor } from '../../files/tables/roles';
import { rowRefusal } from '../../files/tables/table';
import { RESPONSE_ID_COLUMNS, SPEAKER_ALIASES } from '../../responses/import/column-names';
import { columnReader } from '../../responses/import/columns';
import { requireResponseIds } from '../../responses/import/response-ids';

/** Other names for the column `text`, so that Earmark's own exports can be given as they are. */
const TEXT_COLUMNS = {
  references: ['transcript', 'corrected', 'reference_text', 'reference'],
  hypotheses: ['recognized', 'transcript', 'hypothesis'],
};

export interface TableTranscript {
  readonly id: string;
  readonly speaker: string | null;
  readonly groups: Readonly<Record<string, string>>;
  readonly text: string;
}

export async function readTextTable(
  path: string,
  side: keyof typeof TEXT_COLUMNS,
  reading: TableReading,
): Promise<TableTranscript[]> {
  const whole = await readTable(path, { ...reading, expected: RESPONSE_ID_COLUMNS });
  const columns = { response_id: [], text: TEXT_COLUMNS[side], speaker_id: SPEAKER_ALIASES, prompt_id: [] };
  takeTableFor(whole, side, Object.keys(columns));
  const table = requireResponseIds(whole);
  const reader = columnReader(table, columns);
  reader.require('text');

  const transcripts = new Map<string, TableTranscript>();
  for (const row of table.rows) {
    const id = reader.id(row, 'response_id');
    const prompt = reader.text(row, 'prompt_id');
    if (transcripts.has(id)) throw rowRefusal(table, row, `the response_id "${id}" is used twice.`);
    transcripts.set(id, {
      id,
      speaker: reader.text(row, 'speaker_id') ?? null,
      groups: prompt ? { prompt } : {},
      text: reader.text(row, 'text') ?? '',
    });
  }
  return [...transcripts.values()];
}
