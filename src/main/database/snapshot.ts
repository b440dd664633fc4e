/** A private copy of a project's database, for work that must not touch the project, or that runs on another computer. */
import { createWriteStream } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { Refusal } from '../../core/refusal';
import { deleteAbandonedPartials, partialPath } from '../files/partial';
import { makePrivateFolder } from '../files/private';
import { causeOf } from '../files/read';
import { copyDatabase } from './backups';
import { deleteDatabase, withDatabase } from './database';
import { isTooDamagedToOpen } from './integrity';
import { databasePath, requireProject, type Project } from './project';

const SNAPSHOT_FOLDER = 'earmark-snapshot';
/** The database comes first, since a log that is newer than it still applies to it. */
const COPIED_SUFFIXES = ['', '-wal', '-journal'];
/** A log's header changes whenever the log starts again from its beginning. */
const LOG_HEADER_BYTES = 32;
const MOST_ATTEMPTS = 20;
const RETRY_MILLISECONDS = 250;

/**
 * Gives `work` the project as it is now, with the real recordings and a database that is thrown away afterwards.
 * `openProject` is the project that this process has open, if any.
 */
export async function withSnapshot<Result>(
  path: string,
  openProject: Project | null,
  work: (snapshot: Project) => Promise<Result>,
): Promise<Result> {
  requireProject(path);
  const folder = resolve(path);
  await deleteAbandonedPartials(tmpdir(), SNAPSHOT_FOLDER).catch(() => undefined);
  const scratch = partialPath(join(tmpdir(), SNAPSHOT_FOLDER));
  const copy = join(scratch, 'snapshot.sqlite');
  try {
    await makePrivateFolder(scratch);
    // Reading the files of a database that this process has open would drop SQLite's locks on them.
    if (openProject?.folder === folder) await copyDatabase(openProject.db, copy);
    else await copyFiles(path, copy);
    return await withDatabase(copy, (db) => work({ folder, name: basename(folder), db }));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

/** It takes no lock and writes nothing beside the project. It copies again if a checkpoint came in between. */
async function copyFiles(projectPath: string, copy: string): Promise<void> {
  const source = databasePath(projectPath);
  try {
    for (let attempt = 1; !(await copyUnlessChanged(source, copy)); attempt++) {
      if (attempt === MOST_ATTEMPTS) {
        throw new Error('it keeps changing. Try again when less work is going on in it');
      }
      await sleep(RETRY_MILLISECONDS);
    }
    if (await isTooDamagedToOpen(copy)) throw new Error('its database is damaged or empty. Restore a backup');
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`Cannot take a copy of the project ${projectPath}: ${causeOf(error)}.`);
  }
}

/** Writes that are only appended to the log do no harm: SQLite ignores a last transaction that is not whole. */
async function copyUnlessChanged(source: string, copy: string): Promise<boolean> {
  await deleteDatabase(copy);
  const before = await stateOf(source);
  for (const suffix of COPIED_SUFFIXES) {
    const file = await open(source + suffix).catch(nullIfMissing);
    if (file) await pipeline(file.createReadStream(), createWriteStream(copy + suffix));
  }
  return before === (await stateOf(source));
}

/** Each file is opened, because a network file system answers for a closed one from its cache. */
async function stateOf(database: string): Promise<string> {
  const parts: string[] = [];
  for (const suffix of COPIED_SUFFIXES) {
    const file = await open(database + suffix).catch(nullIfMissing);
    if (!file) continue;
    try {
      const { size, mtimeMs } = await file.stat();
      const { buffer } = await file.read(Buffer.alloc(LOG_HEADER_BYTES), 0, LOG_HEADER_BYTES, 0);
      parts.push(suffix === '-wal' ? buffer.toString('hex') : `${size} ${mtimeMs}`);
    } finally {
      await file.close();
    }
  }
  return parts.join();
}

function nullIfMissing(error: NodeJS.ErrnoException): null {
  if (error.code !== 'ENOENT') throw error;
  return null;
}
