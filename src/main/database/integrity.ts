import { existsSync } from 'node:fs';
import { sql } from 'kysely';
import { backupPath, listBackups } from './backups';
import { formatVersion, withUnmigrated, type Database } from './database';

const DAMAGE_CODES = ['SQLITE_CORRUPT', 'SQLITE_NOTADB'];

/** What SQLite's own checks find wrong, as sentences for the user. */
export async function databaseFaults(db: Database): Promise<string[]> {
  const integrity = await sql<{ integrity_check: string }>`PRAGMA integrity_check`.execute(db);
  const isIntact = integrity.rows.every((row) => row.integrity_check === 'ok');

  const orphans = await sql<{ table: string }>`PRAGMA foreign_key_check`.execute(db);
  const tablesWithOrphans = [...new Set(orphans.rows.map(({ table }) => table))];

  return [
    ...(isIntact ? [] : ['The database is damaged. Restore a backup.']),
    ...tablesWithOrphans.map((table) => `Some rows of ${table} refer to nothing.`),
  ];
}

/** Other reasons for failing, such as a lock, a full disk or a lack of permission, are not damage. */
export function isDamage(error: unknown): boolean {
  const { code = '' } = error as NodeJS.ErrnoException;
  return DAMAGE_CODES.includes(code);
}

/** To SQLite a file that has been cut to nothing is a new database. Here it is a damaged one. */
export function isTooDamagedToOpen(file: string): Promise<boolean> {
  return failsInspection(file, async (db) => {
    await sql`SELECT count(*) FROM settings`.execute(db);
    return false;
  });
}

/** It reads the whole file. */
export function isDamaged(file: string): Promise<boolean> {
  return failsInspection(file, async (db) => {
    const faults = await databaseFaults(db);
    return faults.length > 0;
  });
}

async function failsInspection(
  file: string,
  findsFault: (db: Database) => Promise<boolean>,
): Promise<boolean> {
  if (!existsSync(file)) return true;
  try {
    return await withUnmigrated(file, async (db) => {
      const version = await formatVersion(db);
      return version === 0 || findsFault(db);
    });
  } catch (error) {
    if (isDamage(error)) return true;
    throw error;
  }
}

/** The names of a project's backups, newest first. */
export async function inspectBackups(folder: string): Promise<{ sound: string[]; damaged: string[] }> {
  const sound: string[] = [];
  const damaged: string[] = [];
  for (const name of await listBackups(folder)) {
    if (await isDamaged(backupPath(folder, name))) damaged.push(name);
    else sound.push(name);
  }
  return { sound, damaged };
}

/** Whether nothing has been imported or done in it. */
export async function isBlank(db: Database): Promise<boolean> {
  const { rows } = await sql`SELECT 1 FROM responses UNION ALL SELECT 1 FROM audit LIMIT 1`.execute(db);
  return rows.length === 0;
}
