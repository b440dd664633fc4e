import type { Dirent } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { extname, join, relative, sep } from 'node:path';
import { isProject } from '../../database/project';
import { holdsExportedCopies } from '../../transcripts/export/recordings';

/** A recording or a transcript, whose name gives its response an id. */
export interface InputFile {
  readonly path: string;
  /** Its path within the folder that the user gave, without its extension, and written alike on every system. */
  readonly stem: string;
}

export function inputFile(path: string, nameInFolder: string): InputFile {
  const withoutExtension = nameInFolder.slice(0, nameInFolder.length - extname(nameInFolder).length);
  return { path, stem: withoutExtension.replaceAll(sep, '/').normalize('NFC') };
}

/** Every file under a folder, in order of name, without hidden files, projects, and the recordings that came with an export. */
export async function inputFilesUnder(folder: string): Promise<InputFile[]> {
  const paths = await pathsUnder(folder);
  return paths.map((path) => inputFile(path, relative(folder, path)));
}

async function pathsUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true });
  const visible = entries.filter(({ name }) => !isHidden(name));
  visible.sort((a, b) => (a.name < b.name ? -1 : 1));

  const found: string[][] = [];
  for (const entry of visible) {
    const paths = await pathsAt(join(folder, entry.name), entry);
    found.push(paths);
  }
  return found.flat();
}

/** A link to a file counts as that file. A link to a folder is not followed, since it could lead round in a circle. */
async function pathsAt(path: string, entry: Dirent): Promise<string[]> {
  if (entry.isDirectory()) return isProject(path) || holdsExportedCopies(path) ? [] : pathsUnder(path);
  if (entry.isFile()) return [path];
  const target = await stat(path).catch(() => undefined);
  return target?.isFile() ? [path] : [];
}

/** A zip that was made on a Mac has a folder of metadata, whose files are named like the real ones. */
function isHidden(name: string): boolean {
  return name.startsWith('.') || name === '__MACOSX';
}
