/** fflate unpacks a zip without checking it, so the checks are read here, by the layout in PKWARE's APPNOTE. */
import { crc32 } from 'node:zlib';

const END_SIGNATURE = Buffer.from('PK\x05\x06', 'latin1');
/** In bytes from the start of the record that ends the zip. */
const END_RECORD = { entryCount: 10, directoryOffset: 16 };
/** In bytes from the start of an entry of the central directory. The name is followed by the extra field and the comment. */
const ENTRY = { crc: 16, nameLength: 28, extraLength: 30, commentLength: 32, name: 46 };

/** Whether each file that was unpacked from the zip has the CRC-32 that the zip records for it. */
export function matchesRecordedCrcs(bytes: Uint8Array, files: Readonly<Record<string, Uint8Array>>): boolean {
  const recorded = recordedCrcs(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength));
  return Object.entries(files).every(([name, file]) => crc32(file) === recorded.get(name));
}

function recordedCrcs(zip: Buffer): Map<string, number> {
  const end = zip.lastIndexOf(END_SIGNATURE);
  const crcs = new Map<string, number>();
  let offset = zip.readUInt32LE(end + END_RECORD.directoryOffset);
  for (let left = zip.readUInt16LE(end + END_RECORD.entryCount); left > 0; left--) {
    const nameEnd = offset + ENTRY.name + zip.readUInt16LE(offset + ENTRY.nameLength);
    crcs.set(zip.toString('utf8', offset + ENTRY.name, nameEnd), zip.readUInt32LE(offset + ENTRY.crc));
    offset =
      nameEnd + zip.readUInt16LE(offset + ENTRY.extraLength) + zip.readUInt16LE(offset + ENTRY.commentLength);
  }
  return crcs;
}
