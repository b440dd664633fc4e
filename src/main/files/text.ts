import { isAscii, isUtf8 } from 'node:buffer';
import { Refusal, refusalAt } from '../../core/refusal';
import { readLimited } from './read';

export const MAXIMUM_TEXT_BYTES = 200e6;
/** What a decoder puts in place of bytes that its encoding lacks. */
const REPLACEMENT_CHARACTER = '\uFFFD';

export async function readText(file: string, encoding?: string): Promise<string> {
  const bytes = await readLimited(file, MAXIMUM_TEXT_BYTES);
  return decodeText(file, bytes, encoding);
}

/**
 * The encoding is for text that is not Unicode, so one command can take files of both kinds. Every line then ends in a
 * line feed alone. `file` is for messages.
 */
export async function decodeText(file: string, bytes: Uint8Array, encoding = 'utf-8'): Promise<string> {
  const { legacyHookDecode, normalizeEncoding } = await import('@exodus/bytes/encoding.js');
  if (!normalizeEncoding(encoding)) throw new Refusal(`There is no encoding named ${encoding}.`);

  const isUnicode = isUtf8(bytes) && !isAscii(bytes);
  const text = legacyHookDecode(bytes, isUnicode ? 'utf-8' : encoding).replace(/\r\n?/g, '\n');
  const offset = firstUnreadableOffset(text, bytes);
  if (offset < 0) return text;

  const line = countLineBreaks(text.slice(0, offset)) + 1;
  const advice =
    'Save it as UTF-8, or name the encoding of the computer that saved it (--encoding gbk in China, shift_jis in Japan, windows-1250 in central Europe, windows-1252 in western Europe and the Americas).';
  throw refusalAt(file, line, `this is not ${encoding.toUpperCase()} text. ${advice}`);
}

export function countLineBreaks(text: string): number {
  return text.split('\n').length - 1;
}

/** No text holds a null character. A replacement character shows a wrong encoding, unless valid UTF-8 spelt it out. */
function firstUnreadableOffset(text: string, bytes: Uint8Array): number {
  const nullOffset = text.indexOf('\0');
  if (nullOffset >= 0 || isUtf8(bytes)) return nullOffset;
  return text.indexOf(REPLACEMENT_CHARACTER);
}
