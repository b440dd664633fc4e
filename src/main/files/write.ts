import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { memoized } from '../../core/lazy';
import { Refusal } from '../../core/refusal';
import { deleteAbandonedPartials, partialPath } from './partial';
import { PRIVATE_FILE_MODE } from './private';
import { isProjectFile } from './project-layout';
import { causeOf } from './read';

/** Once for each folder, since an export may write a file for every response. */
const tidyOnce = memoized((folder: string) => deleteAbandonedPartials(folder).catch(() => undefined));

/** What Windows says of a file that another program has open. */
const IN_USE_CODES = ['EPERM', 'EBUSY'];
/** A virus scanner or a search index holds a new file for a moment. */
const RETRY_MILLISECONDS = [50, 150, 400];

export function refuseProjectFile(path: string): void {
  if (isProjectFile(path)) throw new Refusal(`${path} is among a project's own files. Choose another place.`);
}

/** No reader ever sees half of the file, and an older one stays whole until the new one is on disk. */
export async function writeAtomically(
  path: string,
  content: Uint8Array | string | AsyncIterable<string>,
  { isPrivate = false } = {},
): Promise<void> {
  refuseProjectFile(path);
  const partial = partialPath(path);
  try {
    await mkdir(dirname(path), { recursive: true });
    await tidyOnce(dirname(path));
    await writeFile(partial, content, { flush: true, mode: isPrivate ? PRIVATE_FILE_MODE : undefined });
    await replace(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    if (error instanceof Refusal) throw error;
    throw new Refusal(`Cannot write ${path}: ${causeOf(error)}.`);
  }
}

async function replace(partial: string, path: string, waits = RETRY_MILLISECONDS): Promise<void> {
  try {
    await rename(partial, path);
  } catch (error) {
    if (!IN_USE_CODES.includes(String((error as NodeJS.ErrnoException).code))) throw error;
    if (waits.length === 0) {
      throw new Refusal(
        `Cannot write ${path}: it is open in another program, such as Excel, or it is read-only. Close it there, or choose another name.`,
      );
    }
    await sleep(waits[0]);
    await replace(partial, path, waits.slice(1));
  }
}
