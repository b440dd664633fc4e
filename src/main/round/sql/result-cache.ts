import { sql, type Selectable } from 'kysely';
import { insertMany, selectAllByKey } from '../../database/bulk';
import type { Database } from '../../database/database';
import type { RatingTables } from '../../database/schema/rating';
import type { ResponseOutline } from '../../responses/sql/responses';

export type CachedResult = Selectable<RatingTables['result_cache']>;

export interface CachedOutcome extends Omit<CachedResult, 'response_key' | 'method'> {
  readonly key: number;
  readonly speaker_id: string | null;
  readonly prompt_id: string | null;
}

export interface StatusCount extends Pick<CachedResult, 'status' | 'is_locked'> {
  readonly count: number;
}

export async function hasStaleResults(db: Database): Promise<boolean> {
  const first = await db.selectFrom('stale_results').selectAll().limit(1).executeTakeFirst();
  return first !== undefined;
}

export async function markAllResultsStale(db: Database): Promise<void> {
  await sql`INSERT OR IGNORE INTO stale_results SELECT key FROM responses`.execute(db);
}

/** The candidates' responses whose results must be worked out again. */
export function staleCandidates(db: Database): Promise<ResponseOutline[]> {
  const query = db
    .selectFrom('responses')
    .select(['key', 'id', 'speaker_id', 'prompt_id', 'groups', 'use'])
    .where('use', '=', 'candidate')
    .where('key', 'in', db.selectFrom('stale_results').select('response_key'));
  return selectAllByKey(db, query);
}

/** Puts these in the place of all the stale results. */
export async function replaceStaleResults(db: Database, results: readonly CachedResult[]): Promise<void> {
  const stale = db.selectFrom('stale_results').select('response_key');
  await db.deleteFrom('result_cache').where('response_key', 'in', stale).execute();
  await insertMany(db, 'result_cache', results);
  await db.deleteFrom('stale_results').execute();
}

export function countCachedResults(db: Database): Promise<StatusCount[]> {
  return db
    .selectFrom('result_cache')
    .select(({ fn }) => ['status', 'is_locked', fn.countAll<number>().as('count')])
    .groupBy(['status', 'is_locked'])
    .execute();
}

/** The first responses whose result has one of these statuses, each with the reason. */
export function cachedResultsWith(
  db: Database,
  statuses: readonly CachedResult['status'][],
  limit: number,
): Promise<{ id: string; why: string }[]> {
  return db
    .selectFrom('result_cache')
    .innerJoin('responses', 'responses.key', 'response_key')
    .select(['id', 'method as why'])
    .where('status', 'in', statuses)
    .orderBy('response_key')
    .limit(limit)
    .execute();
}

/** In order of import. */
export function cachedOutcomes(db: Database): Promise<CachedOutcome[]> {
  const query = db
    .selectFrom('responses')
    .innerJoin('result_cache', 'response_key', 'responses.key')
    .select(['key', 'speaker_id', 'prompt_id', 'status', 'total', 'scores', 'is_locked']);
  return selectAllByKey(db, query);
}

/** Responses that are outside their speaker's locked total, because they came after it. */
export async function countLateResponses(db: Database): Promise<number> {
  const { rows } = await sql<{ count: number }>`
    SELECT count(*) AS count FROM result_cache JOIN responses AS late ON late.key = result_cache.response_key
    WHERE is_locked = 0 AND EXISTS (
      SELECT 1 FROM responses AS sibling JOIN locked_totals ON locked_totals.response_key = sibling.key
      WHERE sibling.speaker_id = late.speaker_id
    )`.execute(db);
  return rows[0].count;
}

/** Results that are not locked, and have a score or will get one, but that no model in use has scored on any of these traits. */
export async function countWithoutMachineScore(db: Database, traitNames: readonly string[]): Promise<number> {
  const scored = db
    .selectFrom('current_scores')
    .select('response_key')
    .where('in_use', '=', 1)
    .where('trait', 'in', traitNames);
  const { count } = await db
    .selectFrom('result_cache')
    .select(({ fn }) => fn.countAll<number>().as('count'))
    .where('is_locked', '=', 0)
    .where('status', '!=', 'not-scorable')
    .where('response_key', 'not in', scored)
    .executeTakeFirstOrThrow();
  return count;
}
