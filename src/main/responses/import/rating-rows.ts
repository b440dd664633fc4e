/** What a row of a ratings table says besides its scores. Imports and agreement studies read these alike. */
import { groupBy } from '../../../core/collections';
import { SELECTION_REASONS } from '../../../core/rating/purpose';
import type { Scores } from '../../../core/rating/rubric';
import { Refusal } from '../../../core/refusal';
import { dateColumn } from '../../files/tables/dates';
import { leaveOutColumn, openColumns } from '../../files/tables/roles';
import { lookalikesIn } from '../../files/tables/spellings';
import {
  addNote,
  findColumnAmong,
  noteRowsLeftOut,
  rowRefusal,
  type InputRow,
  type InputTable,
} from '../../files/tables/table';
import { LOOSE_RATER_ALIASES } from './column-names';
import type { ColumnReader } from './columns';
import type { RatingConditions } from './records';

export const RATING_COLUMNS = {
  response_id: [],
  rater_id: ['rater', ...LOOSE_RATER_ALIASES],
  rated_at: ['date'],
  code: [],
  comment: ['comments'],
  saw_machine_score: [],
  saw_other_ratings: [],
  chosen_because: [],
};

export type RatingReader = ColumnReader<keyof typeof RATING_COLUMNS>;

/** What `export all-ratings` adds to a ratings table. It is known by the first two. */
const HISTORY_COLUMNS = [
  'rating_id',
  'purpose',
  'state',
  'rubric_version',
  'seconds_spent',
  'seconds_heard',
  'flagged',
  'notes',
  'replaces',
  'set_aside_because',
];

/** Earmark's record of all ratings, cut down to the live ones that are in force. Any other table stays as it is. */
export function withoutRatingHistory(table: InputTable): InputTable {
  const open = openColumns(table);
  const columns = HISTORY_COLUMNS.map((name) => findColumnAmong(table, open, [name]));
  const [id, purpose, state] = columns;
  if (id === undefined || purpose === undefined) return table;
  for (const column of columns) {
    if (column !== undefined) leaveOutColumn(table, column, "Earmark's own record of a rating");
  }

  const byReason = groupBy(table.rows, ({ cells }) => {
    if (state !== undefined && cells[state] !== 'current') return `whose state is ${cells[state]}`;
    return cells[purpose] === 'live' ? null : `whose purpose is ${cells[purpose]}`;
  });
  for (const [reason, rows] of byReason) {
    if (reason !== null) noteRowsLeftOut(table, rows, reason);
  }
  return { ...table, rows: byReason.get(null) ?? [] };
}

/** One for each row. Null for a table that has no dates. */
export function ratingDates(table: InputTable, read: ColumnReader<'rated_at'>): (string | null)[] | null {
  const column = read.columnOf('rated_at');
  return column === undefined ? null : dateColumn(table, column);
}

/** Returns a function that gives a row's rater. Names that differ only in case are one person, as the table first spells them. A sheet with no column of raters is named for its rater. */
export function raterReader(table: InputTable, read: RatingReader): (row: InputRow) => string {
  const sheet = table.plan.name;
  if (!read.has('rater_id') && sheet !== null) {
    addNote(table, `The rater is ${sheet}, as the sheet is named.`);
    return () => sheet;
  }

  const spellings = new Map<string, string>();
  for (const [first, ...others] of lookalikesIn(table, read.require('rater_id'))) {
    requireOnePerson(table, read, new Set([first, ...others]));
    addNote(table, `Read as one rater: ${[first, ...others].join(', ')}.`);
    for (const other of others) spellings.set(other, first);
  }

  return (row) => {
    const name = read.id(row, 'rater_id');
    return spellings.get(name) ?? name;
  };
}

/** Two spellings that rated the same response may be two people. */
function requireOnePerson(table: InputTable, read: RatingReader, spellings: ReadonlySet<string>): void {
  const raterByResponse = new Map<string | undefined, string>();
  for (const row of table.rows) {
    const rater = read.text(row, 'rater_id')?.normalize('NFC') ?? '';
    if (!spellings.has(rater)) continue;

    const response = read.text(row, 'response_id');
    const other = raterByResponse.get(response) ?? rater;
    if (other !== rater) {
      const cause = `"${other}" and "${rater}" differ only in case or style, and both rated "${response}".`;
      throw rowRefusal(
        table,
        row,
        `${cause} If they are two people, give them different names. If not, keep one rating.`,
      );
    }
    raterByResponse.set(response, rater);
  }
}

/** Raters often put 0 where they give a code. Beside any other score, a code leaves it unclear which was meant. */
export function codeInRow(read: RatingReader, row: InputRow, scores: Scores): string | undefined {
  const code = read.text(row, 'code');
  if (code === undefined || Object.values(scores).every((score) => score === 0)) return code;
  throw new Refusal(
    `${read.placeOf(row)}: the row has both scores and the code "${code}", which means that it could not be scored. Clear one of them, or rename the column if it holds something else.`,
  );
}

/** Undefined for a table that says nothing of them. Its ratings count as blind, and as drawn at random. */
export function conditionsInRow(read: RatingReader, row: InputRow): RatingConditions | undefined {
  if (!read.has('saw_machine_score') && !read.has('saw_other_ratings') && !read.has('chosen_because')) {
    return undefined;
  }

  function markIn(column: 'saw_machine_score' | 'saw_other_ratings'): 0 | 1 {
    const text = read.text(row, column) ?? '0';
    if (/^(1|yes|true)$/i.test(text)) return 1;
    if (/^(0|no|false)$/i.test(text)) return 0;
    throw new Refusal(`${read.placeOf(row)}: ${column} is "${text}". Write 1 or 0.`);
  }

  const reason = read.text(row, 'chosen_because') ?? 'random';
  const chosen_because = SELECTION_REASONS.find((known) => known === reason);
  if (!chosen_because) {
    throw new Refusal(
      `${read.placeOf(row)}: chosen_because is "${reason}". Write one of ${SELECTION_REASONS.join(', ')}.`,
    );
  }
  return {
    saw_machine_score: markIn('saw_machine_score'),
    saw_other_ratings: markIn('saw_other_ratings'),
    chosen_because,
  };
}
