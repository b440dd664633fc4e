import { z } from 'zod';
import { Refusal } from '../../core/refusal';
import { counted } from '../../core/report/format';
import type { TablePlan } from '../../core/table-plan';
import { formOf, wordForms } from '../../core/text/tokens';
import { countForms } from '../../core/text/word-list';
import { logged } from '../app/audit';
import type { Context } from '../app/handler';
import { writeSetting } from '../database/settings';
import {
  attemptReading,
  type ReadingAttempt,
  type TableChoices,
  type TableReading,
} from '../files/tables/choices';
import { numberColumn } from '../files/tables/numbers';
import { readTable } from '../files/tables/read';
import {
  absentRoleRefusal,
  columnForRole,
  openColumns,
  requireChoicesUsed,
  statedColumns,
  takeColumn,
  takeTableFor,
} from '../files/tables/roles';
import { addNote, noteRowsLeftOut, type InputRow, type InputTable } from '../files/tables/table';
import { readText } from '../files/text';

type WordCount = [form: string, count: number];

/** The project's own word frequency list. It feeds the features that end in `_imported`. */
export const IMPORTED_LIST = {
  name: 'vocabulary.list',
  schema: z.array(z.tuple([z.string(), z.number()])).default([]),
};

const WORD_COLUMNS = ['word', 'lemma', 'form', 'headword'];
const COUNT_COLUMNS = [
  'count',
  'frequency',
  'freq',
  'rawfreq',
  'raw_frequency',
  'adjusted frequency per million (u)',
  'u',
];

/** The count given to the commonest word of a list that has only ranks. It is a convention, which sets only the scale. */
const COUNT_AT_FIRST_RANK = 1e6;

/** A `.txt` file is a corpus. Any other is a table of words, with counts or ranks, or in order of rank. */
export async function importWordList(
  context: Context,
  path: string,
  choices: TableChoices = {},
): Promise<{ words: number; plans: TablePlan[] }> {
  const plans: TablePlan[] = [];
  const counts = await readWordCounts(path, { ...choices, plans });
  if (counts.length === 0) throw new Refusal(`${path} holds no words.`);

  await logged(
    context,
    (db) => writeSetting(db, IMPORTED_LIST, counts),
    () => ({
      sentence: `Imported a list of ${counted(counts.length, 'word')}`,
      details: { words: counts.length },
    }),
  );
  return { words: counts.length, plans };
}

/** How the file would be read, and the number of its words. */
export function previewWordList(path: string, choices: TableChoices): Promise<ReadingAttempt<number>> {
  return attemptReading(async (plans) => {
    const counts = await readWordCounts(path, { ...choices, plans });
    return counts.length;
  });
}

function readWordCounts(path: string, reading: TableReading): Promise<WordCount[]> {
  const isCorpus = /\.txt$/i.test(path);
  return isCorpus ? countCorpus(path, reading.encoding) : readWordTable(path, reading);
}

async function countCorpus(path: string, encoding?: string): Promise<WordCount[]> {
  const text = await readText(path, encoding);
  return [...countForms(wordForms(text))];
}

async function readWordTable(path: string, reading: TableReading): Promise<WordCount[]> {
  const table = await readTable(path, { ...reading, expected: WORD_COLUMNS });
  takeTableFor(table, 'a list of words', ['word', 'count', 'rank']);
  requireChoicesUsed(reading.plans ?? [], reading);
  const wordColumn = columnForRole(table, 'word', WORD_COLUMNS);
  if (wordColumn === undefined) throw absentRoleRefusal(table, 'word');
  takeColumn(table, wordColumn, 'word');
  const counts = countsIn(table);

  const listed: WordCount[] = [];
  const unused: InputRow[] = [];
  for (const [index, row] of table.rows.entries()) {
    const form = formOf(row.cells[wordColumn]);
    const count = counts[index];
    if (form && count !== null && count > 0) listed.push([form, count]);
    else unused.push(row);
  }
  noteRowsLeftOut(table, unused, 'with no word, or no number above 0');
  return listed;
}

function countsIn(table: InputTable): (number | null)[] {
  const [statedRank] = statedColumns(table, 'rank');
  const countColumn = statedRank === undefined ? columnForRole(table, 'count', COUNT_COLUMNS) : undefined;
  if (countColumn !== undefined) {
    takeColumn(table, countColumn, 'count');
    return numberColumn(table, countColumn, 'count');
  }

  const rankColumn = statedRank ?? openColumns(table).find((column) => /rank/i.test(table.columns[column]));
  if (rankColumn !== undefined) {
    takeColumn(table, rankColumn, 'rank');
    return numberColumn(table, rankColumn, 'count').map(zipfCount);
  }
  addNote(table, 'With no counts and no ranks, the words are taken to be listed from the commonest down.');
  return table.rows.map((_, index) => zipfCount(index + 1));
}

/** Zipf's law: a word's count is inversely proportional to its rank. */
function zipfCount(rank: number | null): number | null {
  return rank !== null && rank > 0 ? COUNT_AT_FIRST_RANK / rank : null;
}
