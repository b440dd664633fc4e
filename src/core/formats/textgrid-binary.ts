/** Praat's binary files hold the values of the text form in big-endian order, each text after its length. */
import { Refusal } from '../refusal';
import type { Annotation } from './annotation';
import { readTextGrid, type ValueScanner } from './textgrid-reader';

const FILE_START = 'ooBinaryFile';
/** In place of a length, this says that the text is in UTF-16. Its length in characters follows. */
const WIDE_TEXT = 0xffff;

export function isBinaryTextGrid(bytes: Uint8Array): boolean {
  return String.fromCharCode(...bytes.subarray(0, FILE_START.length)) === FILE_START;
}

export function parseBinaryTextGrid(file: string, bytes: Uint8Array): Annotation {
  return readTextGrid(binaryScanner(file, bytes));
}

function binaryScanner(file: string, bytes: Uint8Array): ValueScanner {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let offset = FILE_START.length;
  const refusal = (cause: string): Refusal => new Refusal(`${file}, byte ${offset}: ${cause}`);

  /** Moves on by so many bytes, and gives the offset of the first. */
  function advance(length: number, what: string): number {
    if (offset + length > bytes.length) throw refusal(`the file ends where ${what} should be.`);
    offset += length;
    return offset - length;
  }
  const byte = (what: string): number => view.getUint8(advance(1, what));
  const short = (what: string): number => view.getUint16(advance(2, what));

  function narrowText(length: number, what: string): string {
    return Array.from({ length }, () => String.fromCharCode(byte(what))).join('');
  }

  function wideCharacter(what: string): string {
    const unit = short(what);
    const isHighSurrogate = unit >= 0xd800 && unit < 0xdc00;
    return isHighSurrogate ? String.fromCharCode(unit, short(what)) : String.fromCharCode(unit);
  }

  return {
    refusal,
    className: (what) => narrowText(byte(what), what),
    exists: () => byte('the tiers') !== 0,
    count: (what) => view.getInt32(advance(4, what)),
    number(what) {
      const value = view.getFloat64(advance(8, what));
      if (!Number.isFinite(value)) throw refusal(`${what} is not a number.`);
      return value;
    },
    string(what) {
      const length = short(what);
      if (length !== WIDE_TEXT) return narrowText(length, what);
      return Array.from({ length: short(what) }, () => wideCharacter(what)).join('');
    },
  };
}
