/** Opens a user's table, chooses its sheets, and begins its reading plan. */
import { Refusal } from '../../../core/refusal';
import type { SheetPlan, TablePlan } from '../../../core/table-plan';
import { readLimited } from '../read';
import type { TableReading } from './choices';
import { readDelimited } from './delimited';
import { firstFullRow, firstRowNaming, tableFrom } from './layout';
import { isSameSheetName } from './roles';
import { addNote, columnKey, type CellGrid, type InputRow, type InputTable } from './table';
import type { WorkbookSheet } from './workbook/read';

export interface TableOptions extends TableReading {
  /** Columns that the caller will look for. They pick out the header under a title, and the sheets of a workbook. */
  readonly expected?: readonly string[];
}

/** A text file is one sheet, with no name. */
interface Sheet extends Omit<WorkbookSheet, 'name'> {
  readonly name: string | null;
}

interface FilledSheet {
  readonly plan: SheetPlan;
  readonly grid: CellGrid;
  /** The index of the row that holds an expected name, or -1. */
  readonly namingRow: number;
}

const MAXIMUM_TABLE_BYTES = 200e6;

const SIGNATURE_BYTES = 4;
const ZIP_SIGNATURE = Buffer.from('PK\x03\x04');
/** Microsoft's compound file, which holds an XLS workbook or an encrypted XLSX one. */
const COMPOUND_FILE_SIGNATURE = Buffer.from([0xd0, 0xcf, 0x11, 0xe0]);

/** Reads CSV, TSV or XLSX, told apart by content, into a table for each sheet that is used. Every cell stays text. */
export async function readTables(file: string, options: TableOptions = {}): Promise<InputTable[]> {
  const { expected = ['response_id'], plans, ...choices } = options;
  const sheets = await openSheets(file, choices.encoding);
  const plan: TablePlan = { file, sheets: sheets.map(({ name }) => unreadSheetPlan(name)) };
  plans?.push(plan);

  const isChosen = ({ name }: Sheet): boolean =>
    choices.sheets?.some((stated) => isSameSheetName(name, stated)) ?? false;
  const hasChosen = sheets.some(isChosen);
  const statedNames = (choices.columns ?? []).map(([name]) => name);

  const filled: FilledSheet[] = [];
  for (const [index, sheet] of sheets.entries()) {
    const sheetPlan = plan.sheets[index];
    if (hasChosen ? !isChosen(sheet) : sheet.isHidden) {
      sheetPlan.notes.push(hasChosen ? 'It was not chosen.' : 'It is hidden.');
      continue;
    }
    const grid = sheet.read();
    const namingRow = firstRowNaming(grid.rows, [...expected, ...statedNames]);
    if (grid.rows.length > 0) filled.push({ plan: sheetPlan, grid, namingRow });
    else sheetPlan.notes.push('It is empty.');
  }
  if (filled.length === 0) throw new Refusal(`${file} is empty.`);

  const used = hasChosen ? filled : withoutUnrelated(filled, expected[0]);
  return used.map(({ plan: sheetPlan, grid, namingRow }) => {
    sheetPlan.isRead = true;
    return tableFrom(file, grid, namingRow >= 0 ? namingRow : firstFullRow(grid.rows), choices, sheetPlan);
  });
}

/** As `readTables`, for a command that takes one table. Sheets that have the same columns are joined. */
export async function readTable(file: string, options: TableOptions = {}): Promise<InputTable> {
  const [first, ...others] = await readTables(file, options);
  if (others.length === 0) return first;

  const rows = [first, ...others].flatMap((table) => rowsInOrderOf(first, table));
  for (const other of others) {
    other.plan.content = `more rows of "${first.plan.name}"`;
    other.plan.columns = [];
  }
  addNote(first, `The rows of ${others.map(({ plan }) => `"${plan.name}"`).join(', ')} follow its own.`);
  return { ...first, rows };
}

async function openSheets(file: string, encoding = 'utf-8'): Promise<Sheet[]> {
  const bytes = await readLimited(file, MAXIMUM_TABLE_BYTES);
  const signature = bytes.subarray(0, SIGNATURE_BYTES);
  if (signature.equals(COMPOUND_FILE_SIGNATURE)) {
    throw new Refusal(`${file} is an old or password-protected workbook. Save it as XLSX or CSV.`);
  }
  if (signature.equals(ZIP_SIGNATURE)) {
    const { openWorkbook } = await import('./workbook/read');
    return openWorkbook(file, bytes);
  }

  const grid = await readDelimited(file, bytes, encoding);
  return [{ name: null, isHidden: false, read: () => grid }];
}

function unreadSheetPlan(name: string | null): SheetPlan {
  return { name, isRead: false, content: 'a table', columns: [], roles: [], notes: [] };
}

/** Where some sheets have an expected column, the others hold something else, such as instructions. */
function withoutUnrelated(sheets: readonly FilledSheet[], expectedName: string): readonly FilledSheet[] {
  const related = sheets.filter(({ namingRow }) => namingRow >= 0);
  if (related.length === 0) return sheets;
  for (const { plan, namingRow } of sheets) {
    if (namingRow < 0) plan.notes.push(`It has no column such as ${expectedName}.`);
  }
  return related;
}

/** The rows of `table`, with their cells in the order of the columns of `first`. */
function rowsInOrderOf(first: InputTable, table: InputTable): InputRow[] {
  const keysOf = ({ plan }: InputTable): string[] => plan.columns.map(({ name }) => columnKey(name));
  const keys = keysOf(table);
  const order = keysOf(first).map((key) => keys.indexOf(key));
  if (order.includes(-1) || new Set(order).size !== keys.length) {
    throw new Refusal(
      `${table.file}: the sheets "${first.plan.name}" and "${table.plan.name}" have different columns. Choose one sheet (--sheet).`,
    );
  }
  return table.rows.map(({ line, cells, stored }) => ({
    line,
    source: table.source,
    cells: order.map((column) => cells[column]),
    stored: stored && order.map((column) => stored[column]),
  }));
}
