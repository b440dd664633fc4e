/** A table with a row for each response, rater and trait is turned into one with a row for each rating. */
import { groupBy } from '../../../core/collections';
import { IGNORED } from '../../../core/table-plan';
import { profileColumn } from '../../files/tables/column-profile';
import { dateColumn } from '../../files/tables/dates';
import {
  columnForRole,
  columnsWithRole,
  giveStatedRole,
  leaveOutColumn,
  NO_KNOWN_USE,
  openColumns,
  statedRoles,
  takeColumn,
} from '../../files/tables/roles';
import {
  addNote,
  columnKey,
  findColumnAmong,
  rowRefusal,
  storedCell,
  type InputRow,
  type InputTable,
} from '../../files/tables/table';
import { RATING_COLUMNS } from './rating-rows';
import { requireResponseIds } from './response-ids';
import { RESPONSE_COLUMNS } from './response-table';

export const STACKED_ROLES = ['trait_name', 'score'];

const TRAIT_HEADERS = ['trait', 'trait_id', 'criterion', 'criteria', 'criterion_name'];
/** These may name groups too. They name traits only where a rater has several rows for one response. */
const LOOSE_TRAIT_HEADERS = ['dimension', 'category', 'aspect', 'skill', 'subscale', 'scale', 'variable'];
const SCORE_HEADERS = ['rating', 'mark', 'points', 'value', 'band', 'level', 'grade'];
const DOCUMENTED_KEYS = new Set(
  Object.entries({ ...RESPONSE_COLUMNS, ...RATING_COLUMNS })
    .flat(2)
    .map(columnKey),
);
/** A judgement. With more, the column holds something else. */
const MOST_TRAITS = 100;

interface Stack {
  readonly table: InputTable;
  readonly nameColumn: number;
  readonly scoreColumn: number;
  /** The rows of each rating. */
  readonly ratings: readonly InputRow[][];
}

/** Each trait gets a column after the table's own, in the plan too. A table of another layout keeps its rows. */
export function withTraitsAsColumns(whole: InputTable, otherUses: readonly string[] = []): InputTable {
  const plainName = columnForRole(whole, 'trait_name', TRAIT_HEADERS);
  const nameColumn = plainName ?? findColumnAmong(whole, openColumns(whole), LOOSE_TRAIT_HEADERS);
  if (nameColumn === undefined) return whole;
  const scoreColumn = columnForRole(whole, 'score', SCORE_HEADERS);
  const { holdsScores, isEmpty } = profileColumn(whole, nameColumn);
  const holdsNames = !isEmpty && (!holdsScores || whole.fixedRoles.has(nameColumn));
  if (scoreColumn === undefined || !holdsNames) return whole;

  const table = requireResponseIds(whole, otherUses);
  const ratings = rowsOfEachRating(table);
  if (plainName === undefined && !ratings.some((rows) => differsAmong(rows, nameColumn))) return table;

  takeColumn(table, nameColumn, 'trait_name');
  takeColumn(table, scoreColumn, 'score');
  addNote(table, "A rater's rows for one response are read as one rating.");
  return unstacked({ table, nameColumn, scoreColumn, ratings });
}

function rowsOfEachRating(table: InputTable): InputRow[][] {
  const [response] = columnsWithRole(table, 'response_id');
  const rater = columnForRole(table, 'rater_id', RATING_COLUMNS.rater_id);
  const ratingOf = ({ cells }: InputRow): string => `${cells[response]}\0${cells[rater ?? response]}`;
  return [...groupBy(table.rows, ratingOf).values()];
}

function unstacked(stack: Stack): InputTable {
  const { table, ratings } = stack;
  const traits = traitsIn(stack);
  const joinRows = rowJoiner(stack);
  const width = table.columns.length;

  const rows = ratings.map((own): InputRow => {
    const { cells, stored } = joinRows(own);
    const scored = scoredRowsByTrait(stack, own);
    for (const [position, trait] of traits.entries()) {
      const row = scored.get(traitKey(trait));
      cells.push(row?.cells[stack.scoreColumn] ?? '');
      const exact = row?.stored?.[stack.scoreColumn];
      if (exact !== undefined) stored[width + position] = exact;
    }
    return { ...own[0], cells, stored };
  });

  const plans = traits.map((name, position) => {
    const example = rows[0].cells[width + position];
    return { name, example, role: IGNORED, reason: NO_KNOWN_USE };
  });
  table.plan.columns.push(...plans);
  const stated = [...statedRoles(table.plan.columns, table.choices)].filter(([column]) => column >= width);
  for (const [column, role] of stated) giveStatedRole(table.plan.columns[column], role);
  const fixedRoles = new Map([...table.fixedRoles, ...stated]);
  return { ...table, columns: [...table.columns, ...traits], rows, fixedRoles };
}

/** As the table first spells each. */
function traitsIn({ table, nameColumn }: Stack): string[] {
  const named = table.rows.filter(({ cells }) => cells[nameColumn] !== '');
  const firstRows = [...groupBy(named, ({ cells }) => traitKey(cells[nameColumn])).values()].map(
    ([row]) => row,
  );
  if (firstRows.length > MOST_TRAITS) {
    const cause = `${table.columns[nameColumn]} names more than ${MOST_TRAITS} traits.`;
    throw rowRefusal(
      table,
      firstRows[MOST_TRAITS],
      `${cause} If it holds something else, say so (--column NAME=ignore).`,
    );
  }
  return firstRows.map(({ cells }) => cells[nameColumn]);
}

function scoredRowsByTrait(
  { table, nameColumn, scoreColumn }: Stack,
  rows: readonly InputRow[],
): Map<string, InputRow> {
  const byTrait = new Map<string, InputRow>();
  for (const row of rows.filter(({ cells }) => cells[scoreColumn] !== '')) {
    const trait = row.cells[nameColumn];
    if (trait === '') {
      throw rowRefusal(table, row, `there is a score, but ${table.columns[nameColumn]} is empty.`);
    }

    const earlier = byTrait.get(traitKey(trait));
    if (earlier && storedCell(earlier, scoreColumn) !== storedCell(row, scoreColumn)) {
      const cause = `this rater already gave this response another ${trait}, at line ${earlier.line}.`;
      throw rowRefusal(table, row, `${cause} Keep one of them.`);
    }
    byTrait.set(traitKey(trait), row);
  }
  return byTrait;
}

/** Returns a function that gives the cells which stand for a rating's rows: all its comments, its last date, and what they share. */
function rowJoiner(
  stack: Stack,
): (rows: readonly InputRow[]) => { cells: string[]; stored: Record<number, string> } {
  const { table, nameColumn, scoreColumn } = stack;
  const comment = columnForRole(table, 'comment', RATING_COLUMNS.comment);
  const date = columnForRole(table, 'rated_at', RATING_COLUMNS.rated_at);
  const dates = date === undefined ? [] : dateColumn(table, date);
  const timeOf = new Map(table.rows.map((row, index) => [row, dates[index] ?? '']));
  for (const column of table.columns.keys()) {
    if (![nameColumn, scoreColumn, comment, date].includes(column)) requireSharedOrUnused(stack, column);
  }

  return (rows) => {
    const latestFirst = rows.toSorted((a, b) => (timeOf.get(b) ?? '').localeCompare(timeOf.get(a) ?? ''));
    const stored: Record<number, string> = {};
    const cells = table.columns.map((_, column) => {
      if (column === comment) return filledCells(rows, column).join('\n');
      // The order of day and month was settled by the whole column, of which only some rows remain.
      if (column === date) return timeOf.get(latestFirst[0]) ?? '';
      const row = rows.find((own) => own.cells[column] !== '');
      if (row?.stored?.[column] !== undefined) stored[column] = row.stored[column];
      return row?.cells[column] ?? '';
    });
    return { cells, stored };
  };
}

function requireSharedOrUnused({ table, ratings }: Stack, column: number): void {
  const rows = ratings.find((own) => differsAmong(own, column));
  if (!rows) return;
  const { name, role, reason } = table.plan.columns[column];
  const isOpen = reason === NO_KNOWN_USE;
  if (role !== IGNORED || (isOpen && DOCUMENTED_KEYS.has(columnKey(name)))) {
    const cause = `${name} differs between the rows of this rating.`;
    throw rowRefusal(table, rows[0], `${cause} Make them agree, or leave it out (--column NAME=ignore).`);
  }
  if (isOpen) leaveOutColumn(table, column, "it differs between a rating's rows");
}

function differsAmong(rows: readonly InputRow[], column: number): boolean {
  return filledCells(rows, column).length > 1;
}

/** Each once. */
function filledCells(rows: readonly InputRow[], column: number): string[] {
  return [...new Set(rows.map(({ cells }) => cells[column]).filter(Boolean))];
}

/** A name that is typed on every row varies in case, and in a last full stop. */
function traitKey(name: string): string {
  return columnKey(name).replace(/\.$/, '');
}
