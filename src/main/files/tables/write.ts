import { Refusal } from '../../../core/refusal';
import { counted } from '../../../core/report/format';
import { escapeFormula } from './formulas';
import { cellAddress } from './workbook/addresses';

/** Null is an empty cell. */
export type SheetCell = string | number | null;
export type SheetRow = readonly SheetCell[];
/** A table that is made as it is written: first its header, and then its rows, some at a time. */
export type RowBatches = AsyncIterable<readonly SheetRow[]>;

export interface Sheet {
  readonly name: string;
  /** The first row is the header. */
  readonly rows: readonly SheetRow[];
}

// Excel's limits. It calls a workbook that breaks one damaged.
const MAXIMUM_SHEET_ROWS = 1_048_576;
const MAXIMUM_SHEET_COLUMNS = 16_384;
const MAXIMUM_CELL_CHARACTERS = 32_767;
/** Characters that XML cannot hold or would change, and the underscore of text that looks like such an escape. */
const NEEDS_ESCAPE = /(?![\t\n])[\p{Cc}\p{Cs}\uFFFE\uFFFF]|_(?=x[\da-f]{4})/giu;
/** Both are in characters. */
const NARROWEST_COLUMN = 12;
const HEADER_PADDING = 3;
/** Spreadsheets in many countries split at semicolons, which could start a formula in mid-cell. */
const NEEDS_QUOTES = /[",;\t\r\n]/;

/** CSV lines, each with its line break. Text that a spreadsheet would run gets an apostrophe before it. */
export function toCsv(rows: readonly SheetRow[]): string {
  return rows.map((cells) => `${cells.map(csvCell).join(',')}\n`).join('');
}

/** Text is stored as text, so `007` and `=1+1` show as they were typed. */
export async function toXlsx(sheets: readonly Sheet[]): Promise<Buffer> {
  for (const { rows } of sheets) {
    requireRoomFor(rows);
    for (const [index, cells] of rows.entries()) requireRoomForRow(cells, index + 1);
  }

  const laidOut = sheets.map(({ name, rows: [header, ...body] }) => {
    const titles = header.map(String);
    const boldTitles = titles.map((value) => ({ value: escapeText(value), fontWeight: 'bold' as const }));
    return {
      sheet: name,
      stickyRowsCount: 1,
      columns: titles.map((title) => ({ width: Math.max(NARROWEST_COLUMN, title.length + HEADER_PADDING) })),
      data: [boldTitles, ...body.map((cells) => cells.map(xlsxCell))],
    };
  });

  const { default: writeSheets } = await import('write-excel-file/node');
  return writeSheets(laidOut).toBuffer();
}

/** Stops reading as soon as there are too many rows. */
export async function collectSheet(name: string, batches: RowBatches): Promise<Sheet> {
  const rows: SheetRow[] = [];
  for await (const batch of batches) {
    for (const row of batch) rows.push(row);
    requireRoomFor(rows);
  }
  return { name, rows };
}

function requireRoomFor(rows: readonly SheetRow[]): void {
  if (rows.length > MAXIMUM_SHEET_ROWS) {
    throw new Refusal('There are more rows than a spreadsheet can hold. Export CSV instead.');
  }
}

function requireRoomForRow(cells: SheetRow, line: number): void {
  if (cells.length > MAXIMUM_SHEET_COLUMNS) {
    throw new Refusal('There are more columns than a spreadsheet can hold. Export CSV instead.');
  }
  const column = cells.findIndex((cell) => typeof cell === 'string' && cell.length > MAXIMUM_CELL_CHARACTERS);
  if (column < 0) return;
  const limit = counted(MAXIMUM_CELL_CHARACTERS, 'character');
  throw new Refusal(
    `The cell ${cellAddress(line, column)} would hold more than ${limit}, which no spreadsheet can. Export CSV instead.`,
  );
}

function xlsxCell(cell: SheetCell): SheetCell {
  return typeof cell === 'string' ? escapeText(cell) : cell;
}

/** As Office does it: `_x000B_`. */
function escapeText(text: string): string {
  return text.replace(NEEDS_ESCAPE, (character) => {
    const code = character.charCodeAt(0).toString(16).toUpperCase();
    return `_x${code.padStart(4, '0')}_`;
  });
}

function csvCell(cell: SheetCell): string {
  if (cell === null) return '';
  if (typeof cell !== 'string') return String(cell);
  const text = escapeFormula(cell);
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
