import type { DecimalMark } from '../../../core/table-plan';
import { addNote, rowRefusal, storedCell, type InputRow, type InputTable } from './table';

/** How spreadsheets, statistics packages and people write a missing value. */
const MISSING = /^(|na|n\/a|#n\/a|nan|null|\.|[-–—])$/i;
const NUMBER = /^[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d{1,3})?$/i;
const FULL_WIDTH_CHARACTER = /[！-～]/g;
/** The mark in `1,234` or `1.234` may be for decimals or for thousands. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;
/** As in `1 200`, `1'200`, `1.200.300` and `1,200.5`. */
const IN_THOUSANDS = /^[+-]?[1-9]\d{0,2}(?<mark>[.,'’\s])\d{3}(?:\k<mark>\d{3})*(?:(?!\k<mark>)[.,]\d+)?$/;
const MARK_CHARACTERS: Readonly<Record<DecimalMark, string>> = { point: '.', comma: ',' };
/** Ratings take few values, so each is parsed once. This bounds the memory for a column that takes many. */
const CACHED_CELLS = 1000;

export function isMissing(cell: string): boolean {
  return MISSING.test(cell);
}

/** With a decimal point or comma. Undefined for anything but a number. */
export function parseNumber(cell: string): number | undefined {
  const text = cell.replace('−', '-').replace(FULL_WIDTH_CHARACTER, (wide) => wide.normalize('NFKC'));
  if (!NUMBER.test(text)) return undefined;
  const value = Number(text.replace(',', '.'));
  return Number.isFinite(value) ? value : undefined;
}

/** Undefined for a cell that is no number. It refuses one that could be two. */
type ParseNumberCell = (row: InputRow) => number | undefined;

/** Counts run to thousands. Scores and measures seldom do, so `3.125` among them is a decimal unless the column shows otherwise. */
type Quantity = 'count' | 'measure';

/** Reads a column's numbers with the decimal mark that the column uses. */
export function numberParser(table: InputTable, column: number, quantity: Quantity): ParseNumberCell {
  let decimalMarks: string | undefined;

  function parseAmbiguous(row: InputRow, cell: string): number | undefined {
    decimalMarks ??= decimalMarksOf(table, column, quantity);
    const mark = cell.includes(',') ? ',' : '.';
    if (decimalMarks.includes(mark)) return parseNumber(cell);

    const { name } = table.plan.columns[column];
    const isOtherMarkDecimal = decimalMarks !== '' && (quantity === 'count' || table.choices.decimal);
    if (isOtherMarkDecimal) {
      addNote(table, `In ${name}, "${mark}" marks thousands.`);
      return parseNumber(cell.replace(mark, ''));
    }
    const readings = `${Number(cell.replace(',', '.'))} or ${cell.replace(mark, '')}`;
    const advice = `Write ${readings}, or say which mark is decimal (--decimal point or comma).`;
    throw rowRefusal(table, row, `${name} is "${cell}", which is ambiguous. ${advice}`);
  }

  return (row) => {
    const cell = storedCell(row, column);
    // A workbook stores its numbers with a point, whatever it shows.
    const isStoredNumber = table.delimiter === null && cell === String(Number(cell));
    if (AMBIGUOUS.test(cell) && !isStoredNumber) return parseAmbiguous(row, cell);

    const mark = quantity === 'count' && !isStoredNumber ? IN_THOUSANDS.exec(cell)?.groups?.mark : undefined;
    return parseNumber(mark === undefined ? cell : cell.replaceAll(mark, ''));
  };
}

/** The characters that are known to mark decimals in this column: none, one or both. */
function decimalMarksOf(
  { choices, delimiter, rows }: InputTable,
  column: number,
  quantity: Quantity,
): string {
  if (choices.decimal) return MARK_CHARACTERS[choices.decimal];

  const shown = new Set(rows.map((row) => decimalMarkShownBy(storedCell(row, column))));
  // Spreadsheets part cells with semicolons where the comma is decimal.
  const hasComma = shown.has(',') || (delimiter === ';' && !shown.has('.'));
  const hasPoint = shown.has('.') || (quantity === 'measure' && !shown.has(','));
  if (hasComma || hasPoint) return `${hasComma ? ',' : ''}${hasPoint ? '.' : ''}`;
  // Where the comma parts cells, it is not the decimal mark of the program that wrote them.
  return delimiter === ',' && rows.some((row) => storedCell(row, column).includes(',')) ? '.' : '';
}

/** `2,5` shows that the comma is decimal, and so does `1.200.300`. */
function decimalMarkShownBy(cell: string): string | undefined {
  if (AMBIGUOUS.test(cell)) return undefined;
  const thousandsMark = IN_THOUSANDS.exec(cell)?.groups?.mark;
  if (thousandsMark === '.') return ',';
  if (thousandsMark === ',') return '.';
  return parseNumber(cell) === undefined ? undefined : /[.,]/.exec(cell)?.[0];
}

/** One value for each row: null where it is blank or NA. Any other text refuses the table. */
export function numberColumn(
  table: InputTable,
  column: number,
  quantity: Quantity = 'measure',
): (number | null)[] {
  const parse = numberParser(table, column, quantity);
  return mapCells(table, column, (row) => {
    const value = parse(row);
    if (value !== undefined) return value;
    const cell = row.cells[column];
    if (isMissing(cell)) return null;
    throw rowRefusal(table, row, `${table.columns[column]} is "${cell}", which is not a number.`);
  });
}

/** A value for each row. `read` must give the same for rows whose cells in this column are the same. */
export function mapCells<Value>(table: InputTable, column: number, read: (row: InputRow) => Value): Value[] {
  const cache = new Map<string, Value>();
  return table.rows.map((row) => {
    const cell = storedCell(row, column);
    const cached = cache.get(cell);
    if (cached !== undefined) return cached;

    const value = read(row);
    if (cache.size < CACHED_CELLS) cache.set(cell, value);
    return value;
  });
}
