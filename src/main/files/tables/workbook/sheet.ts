/** Reads one sheet's XML into rows of cells. Only the cells that hold something take memory. */
import { counted } from '../../../../core/report/format';
import { UNCOMPUTED_FORMULA } from '../roles';
import { MAXIMUM_CELLS, MAXIMUM_COLUMNS, type CellGrid, type CellRange, type InputRow } from '../table';
import { cellAddress, columnOfAddress, parseRange } from './addresses';
import type { ShownNumber, ShowNumber } from './number-styles';
import { isTrue, visitXml, type Attributes } from './xml';

/** What all the sheets of a workbook share. */
export interface WorkbookParts {
  readonly sharedStrings: readonly string[];
  readonly showNumber: ShowNumber;
}

interface OpenCell {
  readonly column: number;
  /** `s` for a shared string, `str` for a formula's text, `inlineStr`, `b` for true or false, `e` for an error, `d` or `n`. */
  readonly type: string;
  readonly style: number;
  hasFormula: boolean;
  /** Null until an element gives it one. */
  value: string | null;
}

interface OpenRow {
  readonly line: number;
  readonly cells: string[];
  stored?: Record<number, string>;
}

interface SheetState {
  readonly rows: InputRow[];
  readonly merges: CellRange[];
  readonly hiddenLines: Set<number>;
  row: OpenRow;
  cell: OpenCell;
  /** Whether text now belongs to the cell's value. That of a formula does not, nor that of a guide to pronunciation. */
  isInValue: boolean;
  isInPhoneticGuide: boolean;
  cellCount: number;
}

const BEFORE_FIRST_CELL: OpenCell = { column: -1, type: 'n', style: 0, hasFormula: false, value: null };

export function readSheet(xml: string, parts: WorkbookParts): CellGrid {
  const state: SheetState = {
    rows: [],
    merges: [],
    hiddenLines: new Set(),
    row: { line: 0, cells: [] },
    cell: { ...BEFORE_FIRST_CELL },
    isInValue: false,
    isInPhoneticGuide: false,
    cellCount: 0,
  };
  visitXml(xml, {
    open: (name, attributes) => openElement(state, name, attributes),
    close: (name) => closeElement(state, name, parts),
    text(text) {
      if (state.isInValue) state.cell.value += text;
    },
  });

  const { rows, merges, hiddenLines } = state;
  const hidden = rows.filter(({ line }) => hiddenLines.has(line));
  const notes =
    hidden.length > 0 ? [`Read, though hidden or filtered out: ${counted(hidden.length, 'row')}.`] : [];
  return { rows, merges, notes, delimiter: null };
}

function openElement(state: SheetState, name: string, attributes: () => Attributes): void {
  if (name === 'c') {
    const { r: address, t: type = 'n', s: style = '0' } = attributes();
    const column = address === undefined ? state.cell.column + 1 : columnOfAddress(address);
    state.cell = { column, type, style: Number(style), hasFormula: false, value: null };
  } else if (name === 'v' || (name === 't' && !state.isInPhoneticGuide)) {
    state.isInValue = true;
    state.cell.value ??= '';
  } else if (name === 'row') {
    const { r: number, hidden } = attributes();
    state.row = { line: Number(number) || state.row.line + 1, cells: [] };
    state.cell = { ...BEFORE_FIRST_CELL };
    if (isTrue(hidden)) state.hiddenLines.add(state.row.line);
  } else if (name === 'f') {
    state.cell.hasFormula = true;
  } else if (name === 'rPh') {
    state.isInPhoneticGuide = true;
  } else if (name === 'mergeCell') {
    state.merges.push(parseRange(attributes().ref ?? ''));
  }
}

function closeElement(state: SheetState, name: string, parts: WorkbookParts): void {
  state.isInValue = false;
  if (name === 'c') storeCell(state, contentOf(state.cell, parts));
  else if (name === 'row' && state.row.cells.length > 0) state.rows.push(state.row);
  else if (name === 'rPh') state.isInPhoneticGuide = false;
}

function contentOf(cell: OpenCell, { sharedStrings, showNumber }: WorkbookParts): string | ShownNumber {
  const { type, value } = cell;
  // A formula can give empty text, but no other empty value.
  const isUncomputed = value === null || (value === '' && type !== 'str' && type !== 'inlineStr');
  if (isUncomputed) return cell.hasFormula ? UNCOMPUTED_FORMULA : '';

  if (type === 's') {
    const text = sharedStrings[Number(value)];
    if (text === undefined) throw new Error('the text of a cell is missing');
    return text;
  }
  if (type === 'b') return isTrue(value) ? 'TRUE' : 'FALSE';
  const number = Number(value);
  return type === 'n' && Number.isFinite(number) ? showNumber(number, cell.style) : tidied(value);
}

/** Line breaks are as in a text file. */
export function tidied(text: string): string {
  return text.includes('\r') ? text.replace(/\r+\n?/g, '\n').trim() : text.trim();
}

function storeCell(state: SheetState, content: string | ShownNumber): void {
  const { row } = state;
  const { column } = state.cell;
  // A format can show a number as nothing, as some do with 0. It is still there.
  const shown = typeof content === 'string' ? content : content.shown || content.stored;
  if (shown === '') return;

  if (column >= MAXIMUM_COLUMNS) {
    const address = cellAddress(row.line, column);
    throw new RangeError(`the cell ${address} lies beyond the limit of ${MAXIMUM_COLUMNS} columns. Clear it`);
  }
  state.cellCount += Math.max(0, column + 1 - row.cells.length);
  if (state.cellCount > MAXIMUM_CELLS) {
    throw new RangeError(`it has more than ${MAXIMUM_CELLS / 1e6} million cells`);
  }

  while (row.cells.length < column) row.cells.push('');
  row.cells[column] = shown;
  if (typeof content !== 'string' && content.stored !== shown) {
    row.stored ??= {};
    row.stored[column] = content.stored;
  }
}
