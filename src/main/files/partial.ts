/** Work in progress has a name that tells whose it is, so that what a killed process left can be told from the rest. */
import { randomBytes } from 'node:crypto';
import { readdir, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { checksumOf } from './checksum';

/** SQLite adds endings of its own for the logs of a partial database. */
const PARTIAL_NAME = /\.(?<host>[0-9a-f]{6})-(?<process>\d+)-[0-9a-f]{6}\.part(-\w+)?$/;
const THIS_HOST = checksumOf(hostname()).slice(0, 6);
/** A process on another computer cannot be asked whether it lives. No job leaves its files untouched for this long. */
const ABANDONED_AFTER_MILLISECONDS = 24 * 60 * 60 * 1000;

/** A new name, beside `path`, for a file or a folder that is to become it. */
export function partialPath(path: string): string {
  return `${path}.${THIS_HOST}-${process.pid}-${randomBytes(3).toString('hex')}.part`;
}

/** The paths of the partial files and folders that nobody is working on, and whose names start so. */
export async function abandonedPartials(folder: string, prefix = ''): Promise<string[]> {
  const names = await readdir(folder).catch(() => []);
  const abandoned: string[] = [];
  for (const name of names.filter((other) => other.startsWith(prefix))) {
    const owner = PARTIAL_NAME.exec(name)?.groups;
    if (!owner) continue;
    const path = join(folder, name);
    const isInUse = owner.host === THIS_HOST ? isRunning(Number(owner.process)) : await isRecent(path);
    if (!isInUse) abandoned.push(path);
  }
  return abandoned;
}

export async function deleteAbandonedPartials(folder: string, prefix = ''): Promise<void> {
  for (const path of await abandonedPartials(folder, prefix)) {
    await rm(path, { recursive: true, force: true });
  }
}

/** Signal 0 only asks whether the process exists. Another user's process answers with a lack of permission. */
export function isRunning(processId: number): boolean {
  try {
    return process.kill(processId, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

async function isRecent(path: string): Promise<boolean> {
  const status = await stat(path).catch(() => null);
  return status !== null && Date.now() - status.mtimeMs < ABANDONED_AFTER_MILLISECONDS;
}
