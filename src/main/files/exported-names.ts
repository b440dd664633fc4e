/**
 * The names of the files that an export writes, one for each response. A name is its id where that can be. A folder with
 * any other names has an index, by which an import finds the ids again.
 */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { groupBy } from '../../core/collections';
import { Refusal } from '../../core/refusal';
import { checksumOf } from './checksum';
import { fileNameOf } from './file-names';
import { readText } from './text';
import { writeAtomically } from './write';

const INDEX_FILE = 'earmark-ids.json';
/** In bytes of UTF-8. File systems allow 255, and the rest is for the extension and the ending of a partial file. */
const LONGEST_NAME = 200;
/** Of a shortened name: how many characters of the id it keeps, and how many digits of its checksum follow. */
const KEPT_CHARACTERS = 40;
const CHECKSUM_DIGITS = 12;

export interface Destination {
  readonly folder: string;
  readonly names: ExportedNames;
}

interface ExportedNames {
  /** Without an extension. */
  nameOf(id: string): string;
  /** Lists the names that were given and that do not spell their ids, if there are any. */
  writeIndex(folder: string): Promise<void>;
}

/** `allIds` are the whole project's, so that a response has the same name in every export. */
export function exportedNames(allIds: readonly string[]): ExportedNames {
  const alike = groupBy(allIds, asFileSystemsCompare);
  const shortened = new Map<string, string>();
  return {
    nameOf(id) {
      const name = fileNameOf(id);
      const isUnique = (alike.get(asFileSystemsCompare(id))?.length ?? 1) === 1;
      if (isUnique && Buffer.byteLength(name) <= LONGEST_NAME) return name;

      const start = [...name].slice(0, KEPT_CHARACTERS).join('');
      const short = `${start}~${checksumOf(id).slice(0, CHECKSUM_DIGITS)}`.normalize('NFC');
      shortened.set(short, id);
      return short;
    },
    async writeIndex(folder) {
      if (shortened.size === 0) return;
      const index = Object.fromEntries([...(await readNameIndex(folder)), ...shortened]);
      await writeAtomically(join(folder, INDEX_FILE), `${JSON.stringify(index, null, 2)}\n`);
    },
  };
}

/** From the name of a file, without its extension, to its response's id. Empty for a folder that has no index. */
export async function readNameIndex(folder: string): Promise<Map<string, string>> {
  const path = join(folder, INDEX_FILE);
  if (!existsSync(path)) return new Map();
  const text = await readText(path);
  try {
    return new Map(Object.entries(z.record(z.string(), z.string()).parse(JSON.parse(text))));
  } catch {
    throw new Refusal(`${path} is damaged, so the files beside it cannot be matched to their responses.`);
  }
}

/** Windows and macOS ignore case, and macOS also how an accent is encoded. */
function asFileSystemsCompare(id: string): string {
  return id.normalize('NFC').toUpperCase();
}
