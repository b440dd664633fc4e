/** Finds the table in a grid of cells: its header, and the rows that hold data. */
import { quantile } from '../../../core/summary';
import { IGNORED, sheetLabel, type ColumnPlan, type SheetPlan } from '../../../core/table-plan';
import type { TableChoices } from './choices';
import { withMergesFilled } from './merges';
import { giveStatedRole, NO_KNOWN_USE, statedRoles } from './roles';
import { firstFooter, statesMaxima } from './summary-rows';
import { surveyColumns, surveyHeaderRows } from './survey';
import {
  columnKey,
  headerRefusal,
  MAXIMUM_CELLS,
  MAXIMUM_COLUMNS,
  noteRowsLeftOut,
  rowRefusal,
  SAMPLED_ROWS,
  type CellGrid,
  type InputRow,
  type InputTable,
} from './table';
import { cellAddress } from './workbook/addresses';

const EXAMPLE_CHARACTERS = 40;

/** What is known of a table before its rows are. */
type TableHead = Pick<InputTable, 'file' | 'source' | 'headerLine' | 'delimiter' | 'choices' | 'plan'>;

/** The index of the first row that holds one of these column names, or -1. */
export function firstRowNaming(rows: readonly InputRow[], names: readonly string[]): number {
  const keys = new Set(names.map(columnKey));
  const sample = rows.slice(0, SAMPLED_ROWS);
  return sample.findIndex(({ cells }) => cells.some((cell) => cell !== '' && keys.has(columnKey(cell))));
}

/** The index of the first row that fills as many cells as the median row does. A title fills fewer. */
export function firstFullRow(rows: readonly InputRow[]): number {
  const sample = rows.slice(0, SAMPLED_ROWS);
  const filledCounts = sample.map(({ cells }) => cells.filter(Boolean).length);
  const usualCount = Math.ceil(quantile(filledCounts, 0.5));
  return sample.findIndex(({ cells }, index) => {
    // R leaves the name of its first column blank.
    const blankFirstName = cells[0] ? 0 : 1;
    return filledCounts[index] + blankFirstName >= usualCount;
  });
}

/** Columns that have neither a name nor any content are dropped, and short rows are padded. */
export function tableFrom(
  file: string,
  grid: CellGrid,
  headerIndex: number,
  choices: TableChoices,
  plan: SheetPlan,
): InputTable {
  const header = grid.rows[headerIndex];
  const source = sheetLabel(file, plan.name);
  const head = { file, source, headerLine: header.line, delimiter: grid.delimiter, choices, plan };
  const names = header.cells.slice(0, usedWidth(header));
  requireWithinLimits(head, names.length, grid.rows.length);

  plan.notes.push(...(grid.notes ?? []));
  noteRowsLeftOut(head, grid.rows.slice(0, headerIndex), 'above the header');
  const body = withMergesFilled(head, dataRows(head, grid.rows.slice(headerIndex + 1), names), grid.merges);

  const kept = [...names.keys()].filter((column) => names[column] || body.some(({ cells }) => cells[column]));
  const rows = body.map((row) => fitted(head, row, names.length, kept));
  const columns = kept.map((column) => names[column]);

  plan.columns = columns.map((_, column) => columnPlan(columns, rows, column));
  const fixedRoles = fixRoles(head, columns);
  return { ...head, columns, rows, fixedRoles };
}

function requireWithinLimits(head: TableHead, width: number, height: number): void {
  if (width > MAXIMUM_COLUMNS) throw headerRefusal(head, `there are more than ${MAXIMUM_COLUMNS} columns.`);
  if (width * height > MAXIMUM_CELLS) {
    throw headerRefusal(head, `the table has more than ${MAXIMUM_CELLS / 1e6} million cells.`);
  }
}

function columnPlan(columns: readonly string[], rows: readonly InputRow[], column: number): ColumnPlan {
  const header = columns[column];
  const isOwnName = header !== '' && columns.indexOf(header) === column;
  const example = rows.slice(0, SAMPLED_ROWS).find(({ cells }) => cells[column])?.cells[column] ?? '';
  return {
    name: isOwnName ? header : `#${column + 1}`,
    example: example.slice(0, EXAMPLE_CHARACTERS),
    role: IGNORED,
    reason: header === '' ? 'it has no header' : NO_KNOWN_USE,
  };
}

/** Leaves out what a survey tool adds, unless the user says otherwise, and writes the user's roles in the plan. */
function fixRoles({ plan, choices }: TableHead, columns: readonly string[]): Map<number, string> {
  for (const column of surveyColumns(columns)) plan.columns[column].reason = "the survey tool's own record";

  const stated = statedRoles(plan.columns, choices);
  for (const [column, role] of stated) giveStatedRole(plan.columns[column], role);
  return stated;
}

/** The row with a cell for each kept column. A cell beyond the header's `width` belongs to no column, and is refused. */
function fitted(head: TableHead, row: InputRow, width: number, kept: readonly number[]): InputRow {
  if (row.cells.length === width && kept.length === width) return row;

  const used = usedWidth(row);
  if (used > width) {
    const cause =
      head.delimiter === null
        ? `the cell ${cellAddress(row.line, used - 1)} lies under no header. Name its column, or clear it.`
        : `there are ${used} cells, but the header names ${width}. Put quote marks round a cell that holds "${head.delimiter}".`;
    throw rowRefusal(head, row, cause);
  }

  const { line, cells, stored } = row;
  const keptCells = kept.map((column) => cells[column] ?? '');
  if (!stored) return { line, cells: keptCells };
  return { line, cells: keptCells, stored: kept.map((column) => stored[column]) };
}

/** The number of cells up to the last one that holds something. */
function usedWidth({ cells }: InputRow): number {
  return cells.findLastIndex(Boolean) + 1;
}

/** Leaves out a survey's further headers, footers, and the repeats of the header that come of joining files. */
function dataRows(head: TableHead, rows: readonly InputRow[], names: readonly string[]): InputRow[] {
  const furtherHeaders = surveyHeaderRows(names, rows);
  noteRowsLeftOut(head, furtherHeaders, "of the survey's header");

  const body: InputRow[] = [];
  const repeats: InputRow[] = [];
  for (const row of rows.slice(furtherHeaders.length)) {
    const isRepeat = names.every((name, column) => row.cells[column] === name);
    (isRepeat ? repeats : body).push(row);
  }
  noteRowsLeftOut(head, repeats, 'repeating the header');

  const maxima = body.splice(0, body.length > 0 && statesMaxima(body[0]) ? 1 : 0);
  noteRowsLeftOut(head, maxima, 'of highest possible scores');
  const footers = body.splice(firstFooter(body));
  noteRowsLeftOut(head, footers, 'of totals or means below the table');
  return body;
}
