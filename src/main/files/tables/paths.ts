/** The paths that a table gives, which were often typed or copied on another system. */
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { groupBy } from '../../../core/collections';
import { addNote, rowRefusal, type InputRow, type InputTable } from './table';

/** Windows's "Copy as path" adds double quotes, and a shell single ones. */
const QUOTED = /^["'“](.+)["'”]$/;

/**
 * Returns a function that resolves a cell from the table's folder. As on Windows and macOS, a name may differ from its
 * file's in case, or in how its accents are encoded. A path that leads to no file is returned as it is written.
 */
export function pathResolver(table: InputTable): (row: InputRow, cell: string) => string {
  const folder = dirname(table.file);
  const listings = new Map<string, Map<string, string[]>>();

  function existingLike(path: string): string[] {
    if (existsSync(path)) return [path];
    if (dirname(path) === path) return [];
    return existingLike(dirname(path)).flatMap((parent) => {
      const listing = listings.get(parent) ?? groupBy(namesIn(parent), looseName);
      listings.set(parent, listing);
      return (listing.get(looseName(basename(path))) ?? []).map((name) => join(parent, name));
    });
  }

  return (row, cell) => {
    const asWritten = resolve(folder, cell);
    if (existsSync(asWritten)) return asWritten;

    const unquoted = cell.replace(QUOTED, '$1');
    const path = resolve(folder, unquoted.replaceAll('\\', '/'));
    const found = existingLike(path);
    if (found.length > 1) throw rowRefusal(table, row, `"${cell}" could be ${found.join(' or ')}.`);
    if (found.length === 0) return resolve(folder, unquoted);
    if (found[0] !== path) addNote(table, "Some paths differ from their files' names in case or in accents.");
    return found[0];
  };
}

function looseName(name: string): string {
  return name.normalize('NFC').toLowerCase();
}

/** None, for what is not a folder or may not be listed. */
function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
