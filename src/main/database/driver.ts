import { createRequire } from 'node:module';
import { basename, dirname } from 'node:path';
import { promisify } from 'node:util';
import {
  CompiledQuery,
  Kysely,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type DatabaseConnection,
  type Driver,
  type QueryResult,
} from 'kysely';
import type Sqlite3 from 'sqlite3';
import { DATABASE_FILE } from '../files/project-layout';
import { sharingOf } from '../files/shared-folders';
import { claimProject, type ReleaseClaim } from './claim';

// If a library that is imported fails to load, Node 20 reports that as uncaught even where it is caught.
const require = createRequire(import.meta.url);
const sqlite3 = require('sqlite3') as typeof Sqlite3;

/** How long to wait for another process's write, as when the window and a command share a project. */
export const BUSY_MILLISECONDS = 30_000;
/** Ids are random, so a large write touches every page of their indexes again and again. */
const CACHE_KILOBYTES = 48_000;

/** The only file that knows `sqlite3`. One connection, lent to one query or transaction at a time. */
export function connect<Tables>(file: string): Kysely<Tables> {
  return new Kysely<Tables>({
    dialect: {
      createAdapter: () => new SqliteAdapter(),
      createDriver: () => createDriver(file),
      createIntrospector: (db) => new SqliteIntrospector(db),
      createQueryCompiler: () => new SqliteQueryCompiler(),
    },
  });
}

function createDriver(file: string): Driver {
  let database: Sqlite3.Database;
  let releaseClaim: ReleaseClaim | undefined;
  const mutex = createMutex();

  const connection: DatabaseConnection = {
    executeQuery: (query) => execute(database, query),
    streamQuery() {
      throw new Error('Page by key instead of streaming, so that other queries get their turn.');
    },
  };

  async function run(statement: string): Promise<void> {
    await execute(database, CompiledQuery.raw(statement));
  }

  return {
    async init() {
      releaseClaim = await claimIfProject(file);
      try {
        database = await openFile(file);
        database.configure('busyTimeout', BUSY_MILLISECONDS);
        await run('PRAGMA synchronous = FULL');
        await run('PRAGMA foreign_keys = ON');
        await run(`PRAGMA cache_size = -${CACHE_KILOBYTES}`);
      } catch (error) {
        await releaseClaim?.();
        throw error;
      }
    },
    async acquireConnection() {
      await mutex.acquire();
      return connection;
    },
    releaseConnection: async () => mutex.release(),
    // Taking the write lock at the start makes a transaction wait for another process, instead of failing half-way.
    beginTransaction: () => run('BEGIN IMMEDIATE'),
    commitTransaction: () => run('COMMIT'),
    // SQLite rolls back by itself after some errors, such as a full disk. That first error is the one to report.
    rollbackTransaction: () => run('ROLLBACK').catch(() => undefined),
    async destroy() {
      await mutex.drained();
      const close = promisify(database.close.bind(database));
      await close();
      await releaseClaim?.();
    },
  };
}

/** Backups and working copies are only opened by whoever has the project. */
async function claimIfProject(file: string): Promise<ReleaseClaim | undefined> {
  if (basename(file) !== DATABASE_FILE) return undefined;
  const folder = dirname(file);
  return claimProject(folder, await sharingOf(folder));
}

function openFile(file: string): Promise<Sqlite3.Database> {
  return new Promise((resolve, reject) => {
    const database = new sqlite3.Database(file, (error) => (error ? reject(error) : resolve(database)));
  });
}

function execute<Row>(database: Sqlite3.Database, query: CompiledQuery): Promise<QueryResult<Row>> {
  return new Promise((resolve, reject) => {
    database.all<Row>(query.sql, query.parameters, (error, rows) =>
      error ? reject(error) : resolve({ rows }),
    );
  });
}

/** A lock that is granted in the order in which it was asked for. */
interface Mutex {
  acquire(): Promise<void>;
  release(): void;
  /** Resolves once everyone who has asked so far has had their turn. */
  drained(): Promise<void>;
}

function createMutex(): Mutex {
  let lastTurn = Promise.resolve();
  const endsOfTurns: (() => void)[] = [];
  return {
    acquire() {
      const previousTurn = lastTurn;
      lastTurn = new Promise((endTurn) => endsOfTurns.push(endTurn));
      return previousTurn;
    },
    release() {
      const endTurn = endsOfTurns.shift();
      endTurn?.();
    },
    drained: () => lastTurn,
  };
}
