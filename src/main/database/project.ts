import { existsSync } from 'node:fs';
import { readdir, rm, rmdir } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { Refusal } from '../../core/refusal';
import { makePrivateFile, makePrivateFolder } from '../files/private';
import { belongsToProject, DATABASE_FILE, RECORDINGS_FOLDER } from '../files/project-layout';
import { causeOf } from '../files/read';
import { backUp, backupsFolder } from './backups';
import { openDatabase, type Database } from './database';
import { isTooDamagedToOpen } from './integrity';

/** An open project: one folder, which holds one database, its backups and the recordings. */
export interface Project {
  /** An absolute path. */
  readonly folder: string;
  readonly name: string;
  readonly db: Database;
}

export function databasePath(folder: string): string {
  return join(folder, DATABASE_FILE);
}

/**
 * Where the project keeps the recording with this SHA-256. The first two digits name a folder, to keep
 * folders small.
 */
export function recordingPath({ folder }: Pick<Project, 'folder'>, hash: string): string {
  return join(folder, RECORDINGS_FOLDER, hash.slice(0, 2), hash);
}

export function isProject(folder: string): boolean {
  return existsSync(databasePath(folder));
}

export function requireProject(path: string): void {
  if (!isProject(path)) {
    throw new Refusal(`${path} is not an Earmark project. Importing responses creates one.`);
  }
}

/** A project of an older format is backed up, and then migrated. */
export async function openProject(path: string, { create = false } = {}): Promise<Project> {
  const folder = resolve(path);
  const hasHeldWork = existsSync(backupsFolder(folder)) || existsSync(join(folder, RECORDINGS_FOLDER));
  if (!create) requireProject(path);

  try {
    // A database that is still empty may be one that another process is just creating.
    const mustBeWhole = isProject(folder) && (!create || hasHeldWork);
    if (mustBeWhole && (await isTooDamagedToOpen(databasePath(folder)))) {
      throw new Error('its database is damaged or empty. Restore a backup');
    }
    await makePrivateFolder(folder);
    await makePrivateFile(databasePath(folder));
    const db = await openDatabase(databasePath(folder), (outdated) => backUp(folder, outdated));
    return { folder, name: basename(folder), db };
  } catch (error) {
    const cause = causeOf(error).replace(/\.$/, '');
    throw new Refusal(`Cannot open the project ${path}: ${cause}.`);
  }
}

/** Deletes what Earmark keeps in a closed project's folder, and the folder itself if nothing else is in it. */
export async function deleteProject(folder: string): Promise<void> {
  const names = await readdir(folder);
  const ownNames = names.filter(belongsToProject);
  for (const name of ownNames) await rm(join(folder, name), { recursive: true, force: true });
  if (ownNames.length === names.length) await rmdir(folder);
}
