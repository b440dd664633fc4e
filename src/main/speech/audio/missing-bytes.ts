/** FFmpeg reads what is left of a WAV, MP3 or Ogg file without a word. Their own structure shows whether the end is missing. */
import { open, type FileHandle } from 'node:fs/promises';

/** A chunk of WAV starts with its name and its size. */
const CHUNK_HEADER_BYTES = 8;
const FIRST_CHUNK_OFFSET = 12;
/** Where this lies in RF64's own chunk, after the header. */
const LONG_DATA_SIZE_OFFSET = 8;
/** A program that cannot go back to write the size puts a number at least this great. */
const PLACEHOLDER_SIZE = 0x7fff0000;
/** Real files have a handful before their sound. */
const MOST_CHUNKS = 100;
/** Less than this after the sound is not worth telling from it: a quarter of a second of telephone speech. */
const LEAST_UNSTATED_BYTES = 2000;

const ID3_HEADER_BYTES = 10;
/** The first frame of an MP3 may hold `Xing` or `Info` within so many bytes, and then flags, a count of frames and one of bytes. */
const XING_SEARCH_BYTES = 64;
const HAS_BOTH_COUNTS = 0b11;

const LONGEST_OGG_PAGE = 65_307;
/** The last byte of a page's header counts its segments, and a byte for the length of each follows. */
const OGG_HEADER_BYTES = 27;

/** The share of the sound that its header promises which a WAV or RF64 file holds. */
export async function heldShareOfWav(path: string, fileBytes: number): Promise<number> {
  const data = await withFile(path, (file) => findDataChunk(file, fileBytes));
  return !data || data.size >= PLACEHOLDER_SIZE ? 1 : shareOf(fileBytes - data.start, data.size);
}

/** A recorder writes the size now and then, so one that stopped abruptly leaves more sound than its header states. */
export function holdsUnstatedSound(path: string, fileBytes: number): Promise<boolean> {
  return withFile(path, async (file) => {
    const data = await findDataChunk(file, fileBytes);
    if (!data) return false;
    const end = data.start + data.size;
    const restBytes = fileBytes - end;
    if (restBytes < LEAST_UNSTATED_BYTES) return false;

    const rest = await bytesAt(file, end, LEAST_UNSTATED_BYTES);
    const isPadding = rest.every((byte) => byte === 0);
    // Not every program pads a chunk of an odd size.
    const hasChunk = [0, data.size % 2].some((padding) => startsChunk(rest.subarray(padding), restBytes));
    return !isPadding && !hasChunk;
  });
}

/** Or a tag, which some programs add with no chunk round it. */
function startsChunk(bytes: Buffer, mostBytes: number): boolean {
  const name = bytes.toString('latin1', 0, 4);
  return /^(ID3|TAG|APET)/.test(name) || (/^[\w ]{4}$/.test(name) && bytes.readUInt32LE(4) <= mostBytes);
}

/** Where the sound starts, and the size that the header gives it, in bytes. */
async function findDataChunk(
  file: FileHandle,
  fileBytes: number,
): Promise<{ start: number; size: number } | null> {
  let longDataSize: number | undefined;
  let offset = FIRST_CHUNK_OFFSET;
  for (let count = 0; count < MOST_CHUNKS && offset < fileBytes; count++) {
    const chunk = await bytesAt(file, offset, CHUNK_HEADER_BYTES + 16);
    const name = chunk.toString('latin1', 0, 4);
    const size = chunk.readUInt32LE(4);
    const body = chunk.subarray(CHUNK_HEADER_BYTES);
    offset += CHUNK_HEADER_BYTES;

    if (name === 'ds64') longDataSize = Number(body.readBigUInt64LE(LONG_DATA_SIZE_OFFSET));
    if (name === 'data') return { start: offset, size: longDataSize ?? size };
    // A chunk of an odd size is followed by one byte of padding.
    offset += size + (size % 2);
  }
  return null;
}

/** Likewise for MP3. One with no header for its length counts as whole. */
export function heldShareOfMp3(path: string, fileBytes: number): Promise<number> {
  return withFile(path, async (file) => {
    const tag = await bytesAt(file, 0, ID3_HEADER_BYTES);
    // A tag's size is in its header's last four bytes, of seven bits each.
    const tagBytes = ID3_HEADER_BYTES + tag.subarray(-4).reduce((size, byte) => 128 * size + byte, 0);
    const start = tag.toString('latin1', 0, 3) === 'ID3' ? tagBytes : 0;

    const frame = await bytesAt(file, start, 2 * XING_SEARCH_BYTES);
    const xing = frame.toString('latin1', 0, XING_SEARCH_BYTES).search(/Xing|Info/);
    if (xing < 0 || (frame.readUInt32BE(xing + 4) & HAS_BOTH_COUNTS) !== HAS_BOTH_COUNTS) return 1;
    return shareOf(fileBytes - start, frame.readUInt32BE(xing + 12));
  });
}

export function endsWithinOggPage(path: string, fileBytes: number): Promise<boolean> {
  return withFile(path, async (file) => {
    const length = Math.min(fileBytes, LONGEST_OGG_PAGE);
    const tail = await bytesAt(file, fileBytes - length, length);
    const pageStart = tail.lastIndexOf('OggS\0');
    if (pageStart < 0) return false;

    const tableStart = pageStart + OGG_HEADER_BYTES;
    const segments = tail[tableStart - 1] ?? 0;
    const bodyBytes = tail
      .subarray(tableStart, tableStart + segments)
      .reduce((total, each) => total + each, 0);
    return tableStart + segments + bodyBytes > length;
  });
}

function shareOf(held: number, promised: number): number {
  return held > 0 && held < promised ? held / promised : 1;
}

async function withFile<Result>(path: string, use: (file: FileHandle) => Promise<Result>): Promise<Result> {
  const file = await open(path);
  return use(file).finally(() => file.close());
}

/** Zeros stand for what lies past the end. */
async function bytesAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer } = await file.read(Buffer.alloc(length), 0, length, position);
  return buffer;
}
