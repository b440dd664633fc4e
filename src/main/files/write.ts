import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Refusal } from '../../core/refusal';
import { causeOf } from './read';

/** No reader ever sees half of the file, and an older one stays whole until the new one is on disk. */
export async function writeWhole(
  path: string,
  content: Uint8Array | string | AsyncIterable<string>,
): Promise<void> {
  const partial = `${path}.${randomUUID().slice(0, 8)}.part`;
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(partial, content, { flush: true });
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => undefined);
    if (error instanceof Refusal) throw error;
    throw new Refusal(`Cannot write ${path}: ${causeOf(error)}.`);
  }
}

/** An id as a file name that is valid everywhere, stays in its folder, and can be read back. */
export function fileNameOf(id: string): string {
  const escape = (sign: string): string =>
    `%${sign.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`;
  // eslint-disable-next-line no-control-regex -- control characters are not valid in file names
  return id.replace(/[\x00-\x1f%/\\:*?"<>|]|^\.|[. ]$|^(?=(con|prn|aux|nul|com\d|lpt\d)$)./gi, escape);
}

export function idOfFileName(name: string): string {
  return name.replace(/%([0-7][0-9A-F])/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}
