import { Refusal } from '../../../core/refusal';
import { counted } from '../../../core/report/format';
import type { SheetPlan } from '../../../core/table-plan';
import type { TableChoices } from './choices';

export interface InputRow {
  /** Where the row begins, from 1: its line in a text file, or its row in a sheet. */
  readonly line: number;
  /** As a spreadsheet shows them. */
  readonly cells: readonly string[];
  /** By column, the number or the ISO date behind each cell of a workbook that shows something else. */
  readonly stored?: Readonly<Record<number, string>>;
  /** Its own sheet, in a table that joins several. */
  readonly source?: string;
}

/** Lines count from 1, and columns from 0. The last ones belong to the range. */
export interface CellRange {
  readonly firstLine: number;
  readonly lastLine: number;
  readonly firstColumn: number;
  readonly lastColumn: number;
}

/** The rows of a file or sheet that hold something, before any is known to be the header. */
export interface CellGrid {
  readonly rows: readonly InputRow[];
  /** Null for a workbook. */
  readonly delimiter: string | null;
  readonly merges?: readonly CellRange[];
  /** Sentences for the plan. */
  readonly notes?: readonly string[];
}

/** A user's table. Its rows are those below the header, and every cell is trimmed text. */
export interface InputTable extends Pick<CellGrid, 'rows' | 'delimiter'> {
  /** The path as the user gave it. */
  readonly file: string;
  /** The file and the sheet, for messages. */
  readonly source: string;
  readonly headerLine: number;
  /** The header's names as they are written. Every row has one cell for each. */
  readonly columns: readonly string[];
  readonly choices: TableChoices;
  /** By index, the columns whose roles are settled before any name is looked at: by the user, or by the file's make. */
  readonly fixedRoles: ReadonlyMap<number, string>;
  readonly plan: SheetPlan;
}

/** How many rows from the top are looked at to guess the delimiter and the header. */
export const SAMPLED_ROWS = 50;
export const MAXIMUM_COLUMNS = 5000;
/** Blank cells count, since they take memory too. */
export const MAXIMUM_CELLS = 50e6;

/** A message lists no more of a table's header than this. */
const LISTED_COLUMNS = 20;
const LISTED_CHARACTERS = 400;

/** Headers match whatever their case, spaces, hyphens and underscores: `Response ID` is `response_id`. */
export function columnKey(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_\-\u200b\ufeff]+/g, '');
}

/** The index of the column that has the first of these names. An exact match wins over a loose one. */
export function findColumn(table: InputTable, ...names: readonly string[]): number | undefined {
  return findColumnAmong(table, [...table.columns.keys()], names);
}

export function findColumnAmong(
  table: InputTable,
  candidates: readonly number[],
  names: readonly string[],
): number | undefined {
  const keys = candidates.map((column) => columnKey(table.columns[column]));
  for (const name of names) {
    const key = columnKey(name);
    const loose = candidates.filter((_, index) => keys[index] === key);
    const exact = loose.filter((column) => table.columns[column] === name);
    const matches = exact.length > 0 ? exact : loose;
    if (matches.length > 1) throw headerRefusal(table, `two columns are named ${name}.`);
    if (matches.length === 1) return matches[0];
  }
  return undefined;
}

export function requireColumn(table: InputTable, ...names: readonly string[]): number {
  const column = findColumn(table, ...names);
  if (column === undefined) throw headerRefusal(table, describeAbsence(table, names[0]));
  return column;
}

export function describeAbsence({ columns }: InputTable, name: string): string {
  const present = columns.slice(0, LISTED_COLUMNS).join(', ').slice(0, LISTED_CHARACTERS);
  return `no column is named ${name}. There are: ${present}.`;
}

/** The cell as a number or a date, where a workbook shows it rounded or in some style. */
export function storedCell(row: InputRow, column: number): string {
  return row.stored?.[column] ?? row.cells[column];
}

/** As in "ratings.csv, line 3". */
export function placeOf(table: Pick<InputTable, 'source'>, row: InputRow): string {
  return `${row.source ?? table.source}, line ${row.line}`;
}

export function rowRefusal(table: Pick<InputTable, 'source'>, row: InputRow, cause: string): Refusal {
  return new Refusal(`${placeOf(table, row)}: ${cause}`);
}

export function headerRefusal(table: Pick<InputTable, 'source' | 'headerLine'>, cause: string): Refusal {
  return rowRefusal(table, { line: table.headerLine, cells: [] }, cause);
}

/** A sentence that is already in the plan is not added again. */
export function addNote({ plan }: Pick<InputTable, 'plan'>, sentence: string): void {
  if (!plan.notes.includes(sentence)) plan.notes.push(sentence);
}

/** Accounts in the plan for rows that are not read. `why` follows "2 rows". */
export function noteRowsLeftOut(
  table: Pick<InputTable, 'plan'>,
  rows: readonly InputRow[],
  why: string,
): void {
  if (rows.length === 0) return;
  const where = `${rows.length === 1 ? 'at' : 'the first at'} line ${rows[0].line}`;
  addNote(table, `Left out: ${counted(rows.length, 'row')} ${why}, ${where}.`);
}
