import { rm } from 'node:fs/promises';
import { sql, type Kysely } from 'kysely';
import { chunked } from '../../core/collections';
import { Refusal } from '../../core/refusal';
import { BUSY_MILLISECONDS, connect } from './driver';
import type { AnalysisTables } from './schema/analysis';
import type { RatingTables } from './schema/rating';
import type { ResponseTables } from './schema/responses';
import responses from './migrations/001-responses';
import analysis from './migrations/002-analysis';
import rating from './migrations/003-rating';
import search from './migrations/004-search';
import decisions from './migrations/005-decisions';
import deletions from './migrations/006-deletions';
import joinedWords from './migrations/007-joined-words';
import finishedTranscripts from './migrations/008-finished-transcripts';

export type Tables = ResponseTables & AnalysisTables & RatingTables;
export type Database = Kysely<Tables>;

type Migration = readonly string[] | ((db: Kysely<unknown>) => Promise<void>);

/**
 * Each migration is a list of statements, or a function. They run forward only, and a released one never changes.
 * A project's format version is the number of these that it has had.
 */
const MIGRATIONS: readonly Migration[] = [
  responses,
  analysis,
  rating,
  search,
  decisions,
  deletions,
  joinedWords,
  finishedTranscripts,
];

/** SQLite binds at most 32,766 values in a statement, which leaves room for 32 in each row of a batch. */
const BATCH_ROWS = 1000;

/** What SQLite adds to a database's name for the file itself and for its logs. */
export const SQLITE_SUFFIXES = ['', '-wal', '-shm', '-journal'];

/** Earmark's own reads end well within this. A longer one is another program's, and may never end. */
const READER_WAIT_MILLISECONDS = 3000;

/** Creates the file if need be, and brings it to the present format. `beforeMigration` is not called for a new file. */
export async function openDatabase(
  file: string,
  beforeMigration?: (db: Database) => Promise<unknown>,
): Promise<Database> {
  const db: Database = connect(file);
  try {
    const version = await formatVersion(db);
    if (version < MIGRATIONS.length) {
      if (version > 0) await beforeMigration?.(db);
      await migrate(db);
    }
    return db;
  } catch (error) {
    await db.destroy();
    throw error;
  }
}

/** Opens a database for as long as `work` lasts. */
export async function withDatabase<Result>(
  file: string,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  const db = await openDatabase(file);
  try {
    return await work(db);
  } finally {
    await db.destroy();
  }
}

/** The same, but it leaves the file in the format that it has. */
export async function withUnmigrated<Result>(
  file: string,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  const db: Database = connect(file);
  try {
    return await work(db);
  } finally {
    await db.destroy();
  }
}

export async function deleteDatabase(file: string): Promise<void> {
  for (const suffix of SQLITE_SUFFIXES) await rm(file + suffix, { force: true });
}

/** Runs `work` as one write. Inside it, use only the database that it is given. */
export function transact<Result>(db: Database, work: (db: Database) => Promise<Result>): Promise<Result> {
  return db.isTransaction ? work(db) : db.transaction().execute(work);
}

/** Runs a query for as many items at a time as one statement can take, and joins the results in order. */
export async function inBatches<Item, Row>(
  items: readonly Item[],
  query: (batch: Item[]) => Promise<Row[]>,
): Promise<Row[]> {
  const results: Row[][] = [];
  for (const batch of chunked(items, BATCH_ROWS)) {
    const rows = await query(batch);
    results.push(rows);
  }
  return results.flat();
}

/** A number that changes whenever another connection commits. */
export async function dataVersion(db: Database): Promise<number> {
  const { rows } = await sql<{ data_version: number }>`PRAGMA data_version`.execute(db);
  return rows[0].data_version;
}

/** Lets readers in other processes go on during a write. The file remembers the choice. */
export async function enableWriteAheadLog(db: Database): Promise<void> {
  await sql`PRAGMA journal_mode = WAL`.execute(db);
}

/** Deleted rows linger in free pages and in the write-ahead log. This rewrites both, and fails if a reader holds on to them. */
export async function purgeDeletedRows(database: Database): Promise<void> {
  await database.connection().execute(async (db) => {
    await sql`VACUUM`.execute(db);
    await sql.raw(`PRAGMA busy_timeout = ${READER_WAIT_MILLISECONDS}`).execute(db);
    try {
      const { rows } = await sql<{ busy: number }>`PRAGMA wal_checkpoint(TRUNCATE)`.execute(db);
      if (rows[0].busy) throw new Error('another program is reading the database');
    } finally {
      await sql.raw(`PRAGMA busy_timeout = ${BUSY_MILLISECONDS}`).execute(db);
    }
  });
}

/** 0 for an empty file. */
export async function formatVersion(db: Database): Promise<number> {
  const { rows } = await sql<{ user_version: number }>`PRAGMA user_version`.execute(db);
  const version = rows[0].user_version;
  if (version > MIGRATIONS.length) {
    throw new Refusal('This project was saved by a newer Earmark. Update Earmark to open it.');
  }
  return version;
}

async function migrate(db: Database): Promise<void> {
  await enableWriteAheadLog(db);
  await transact(db, async (db) => {
    // Read again under the write lock: another process may have migrated meanwhile.
    const version = await formatVersion(db);
    for (const migration of MIGRATIONS.slice(version)) await applyMigration(db, migration);
    await sql.raw(`PRAGMA user_version = ${MIGRATIONS.length}`).execute(db);
  });
}

async function applyMigration(db: Database, migration: Migration): Promise<void> {
  if (typeof migration === 'function') return migration(db as Kysely<unknown>);
  for (const statement of migration) await sql.raw(statement).execute(db);
}
