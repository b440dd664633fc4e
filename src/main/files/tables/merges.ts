import { counted } from '../../../core/report/format';
import {
  addNote,
  headerRefusal,
  MAXIMUM_CELLS,
  MAXIMUM_COLUMNS,
  type CellRange,
  type InputRow,
  type InputTable,
} from './table';

type TableHead = Pick<InputTable, 'source' | 'headerLine' | 'plan'>;

interface FilledRow {
  readonly line: number;
  readonly cells: string[];
  readonly stored: Record<number, string>;
}

/** A workbook stores a merged cell's value once, and shows it over the whole range. `body` is the rows below the header. */
export function withMergesFilled(
  head: TableHead,
  body: readonly InputRow[],
  merges: readonly CellRange[] = [],
): readonly InputRow[] {
  if (merges.length === 0 || body.length === 0) return body;
  requireOneHeaderRow(head, body[0], merges);

  const rows = body.map(({ line, cells, stored }) => ({ line, cells: [...cells], stored: { ...stored } }));
  const indexByLine = new Map(rows.map(({ line }, index) => [line, index]));
  let filledRanges = 0;
  let filledCells = 0;
  for (const range of merges) {
    const first = indexByLine.get(range.firstLine);
    if (first === undefined || !rows[first].cells[range.firstColumn]) continue;
    filledRanges += 1;
    filledCells += fillRange(rows, first, range);
    if (filledCells > MAXIMUM_CELLS) throw headerRefusal(head, 'too many cells are merged.');
  }

  if (filledRanges > 0) {
    addNote(head, `Read in every cell that they cover: ${counted(filledRanges, 'merged value')}.`);
  }
  return rows;
}

/** A header whose cells reach down beside a second row of names gives two names to a column. */
function requireOneHeaderRow(head: TableHead, firstRow: InputRow, merges: readonly CellRange[]): void {
  const reachesDown = ({ firstLine, lastLine }: CellRange): boolean =>
    firstLine <= head.headerLine && lastLine >= firstRow.line;
  if (merges.some(reachesDown)) {
    throw headerRefusal(head, 'the header takes two rows. Give each column one name, in one row.');
  }
}

/** Returns how many cells' room it took. */
function fillRange(rows: readonly FilledRow[], first: number, range: CellRange): number {
  const { firstColumn, lastLine } = range;
  const shown = rows[first].cells[firstColumn];
  const stored = rows[first].stored[firstColumn];
  // What is merged across from the first column is a heading or a remark, and no value of the other columns.
  const lastColumn = firstColumn === 0 ? 0 : Math.min(range.lastColumn, MAXIMUM_COLUMNS);

  let count = 0;
  for (let index = first; index < rows.length && rows[index].line <= lastLine; index++) {
    const row = rows[index];
    while (row.cells.length <= lastColumn) row.cells.push('');
    for (let column = firstColumn; column <= lastColumn; column++) {
      row.cells[column] = shown;
      row.stored[column] = stored;
    }
    count += lastColumn + 1;
  }
  return count;
}
