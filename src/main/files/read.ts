import { existsSync } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { messageOf, Refusal } from '../../core/refusal';
import { knownCauseOf } from './causes';

/** Why a file or a database could not be used, in words that can follow "Cannot read x:". */
export function causeOf(error: unknown): string {
  return knownCauseOf(error) ?? messageOf(error);
}

/** Reads a user's file whole. One past the limit is refused before any of it is read. */
export async function readLimited(path: string, maximumBytes: number): Promise<Buffer> {
  await checkedSize(path, maximumBytes);
  return readFile(path).catch((error) => {
    throw cannotRead(path, error);
  });
}

/** The size of a user's file, in bytes. One past the limit is refused. */
export async function checkedSize(path: string, maximumBytes: number): Promise<number> {
  try {
    const status = await stat(path);
    if (!status.isFile()) throw new Error('it is not a file');
    if (status.size > maximumBytes) throw new Error(`it is over the limit of ${maximumBytes / 1e6} MB`);
    return status.size;
  } catch (error) {
    throw cannotRead(path, error);
  }
}

function cannotRead(path: string, error: unknown): Refusal {
  return new Refusal(`Cannot read ${path}: ${causeOf(error)}.`);
}

/** The first path that exists or, if none does, the first, so that a message can name it. */
export function firstExistingPath(paths: readonly string[]): string {
  return paths.find((path) => existsSync(path)) ?? paths[0];
}
