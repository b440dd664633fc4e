/** Addresses such as `AB12`. Lines count from 1, and columns from 0. */
import type { CellRange } from '../table';

const LETTERS = 26;
const CODE_OF_A = 65;

export function cellAddress(line: number, column: number): string {
  let letters = '';
  for (let rest = column + 1; rest > 0; rest = Math.floor((rest - 1) / LETTERS)) {
    letters = String.fromCharCode(CODE_OF_A + ((rest - 1) % LETTERS)) + letters;
  }
  return `${letters}${line}`;
}

export function columnOfAddress(address: string): number {
  let number = 0;
  for (let index = 0; address[index] >= 'A' && address[index] <= 'Z'; index++) {
    number = number * LETTERS + address.charCodeAt(index) - CODE_OF_A + 1;
  }
  if (number === 0 || number > LETTERS ** 4) throw new Error(`"${address}" is not the address of a cell`);
  return number - 1;
}

/** As in `B2:C5`. */
export function parseRange(range: string): CellRange {
  const [first, last = first] = range.split(':');
  const lineOf = (address: string): number => Number(address.replace(/^[A-Z]+/, ''));
  return {
    firstLine: lineOf(first),
    lastLine: lineOf(last),
    firstColumn: columnOfAddress(first),
    lastColumn: columnOfAddress(last),
  };
}
