import { hostname } from 'node:os';
import { transact, type Database } from '../../database/database';
import { isRunning } from '../../files/partial';

/** How long a process on another computer is trusted to be still at work. A judgement: far longer than a response takes. */
const LEASE_MILLISECONDS = 30 * 60 * 1000;

/** Of these responses, takes those that are still pending and that no living process is working on. */
export function takeLeases(db: Database, responseKeys: readonly number[]): Promise<number[]> {
  return transact(db, async (db) => {
    const leased = await leasedAmong(db, responseKeys);
    const analyzed = await analyzedAmong(db, responseKeys);
    const existing = await existingAmong(db, responseKeys);
    const free = existing.filter((key) => !leased.has(key) && !analyzed.has(key));
    if (free.length === 0) return free;

    const holder = { host: hostname(), process: process.pid, expires_at: Date.now() + LEASE_MILLISECONDS };
    await db
      .insertInto('leases')
      .values(free.map((key) => ({ response_key: key, ...holder })))
      .onConflict((conflict) => conflict.doUpdateSet(holder))
      .execute();
    return free;
  });
}

/** Ends the leases on these responses, whoever holds them. */
export async function endLeases(db: Database, responseKeys: readonly number[]): Promise<void> {
  await db.deleteFrom('leases').where('response_key', 'in', responseKeys).execute();
}

export async function releaseOwnLeases(db: Database): Promise<void> {
  await db.deleteFrom('leases').where('host', '=', hostname()).where('process', '=', process.pid).execute();
}

async function leasedAmong(db: Database, responseKeys: readonly number[]): Promise<Set<number>> {
  const unexpired = await db
    .selectFrom('leases')
    .selectAll()
    .where('response_key', 'in', responseKeys)
    .where('expires_at', '>', Date.now())
    .execute();
  const held = unexpired.filter((lease) => lease.host !== hostname() || isRunning(lease.process));
  return new Set(held.map(({ response_key }) => response_key));
}

/** A failed analysis does not count, so that it is tried again. */
async function analyzedAmong(db: Database, responseKeys: readonly number[]): Promise<Set<number>> {
  const rows = await db
    .selectFrom('current_analyses')
    .select('response_key')
    .where('response_key', 'in', responseKeys)
    .where('status', '!=', 'failed')
    .execute();
  return new Set(rows.map(({ response_key }) => response_key));
}

async function existingAmong(db: Database, responseKeys: readonly number[]): Promise<number[]> {
  const rows = await db.selectFrom('responses').select('key').where('key', 'in', responseKeys).execute();
  return rows.map(({ key }) => key);
}
