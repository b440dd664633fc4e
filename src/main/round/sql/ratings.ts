/** Ratings are only ever added. A rating is current until another supersedes it. */
import { sql, type Insertable, type Selectable } from 'kysely';
import { memoized } from '../../../core/lazy';
import type { RatingPurpose } from '../../../core/rating/purpose';
import type { Scores } from '../../../core/rating/rubric';
import { insertMany, selectAllByKey, selectInBulk } from '../../database/bulk';
import { inBatches, type Database } from '../../database/database';
import type { RatingTables } from '../../database/schema/rating';

type RatingRow = Selectable<RatingTables['ratings']>;
type WithParsedScores<Row> = Omit<Row, 'scores'> & { readonly scores: Scores };

export type NewRating = Insertable<RatingTables['ratings']>;
export type Rating = WithParsedScores<RatingRow>;

const RESOLUTION_COLUMNS = [
  'id',
  'response_key',
  'rater_id',
  'rubric_version_id',
  'purpose',
  'scores',
  'code',
  'is_flagged',
  'turn',
] as const;
/** As much of a rating as decides a result. */
export type RatingToResolve = Pick<Rating, (typeof RESOLUTION_COLUMNS)[number]>;

const LIVE_COLUMNS = [
  'key',
  'response_key',
  'rater_id',
  'rubric_version_id',
  'scores',
  'turn',
  'rated_at',
  'chosen_because',
  'saw_machine_score',
  'saw_other_ratings',
] as const;
/** As much of a live rating as assignment, agreement and training need. */
export type LiveRating = Pick<Rating, (typeof LIVE_COLUMNS)[number]>;

export interface RaterTotals {
  readonly rater_id: string;
  readonly count: number;
  /** Mean seconds on a rating. */
  readonly spent: number | null;
  /** Mean seconds of audio played for a rating. */
  readonly heard: number | null;
}

const IN_TURN = sql`response_key, turn, rated_at, key`;

/** Only `enterRatings` calls it. */
export function addRatings(db: Database, ratings: readonly NewRating[]): Promise<number> {
  return insertMany(db, 'ratings', ratings);
}

/** The current ratings of these responses, each response's first one first. */
export async function ratingsOf(db: Database, responseKeys: readonly number[]): Promise<Rating[]> {
  const query = db.selectFrom('current_ratings').selectAll().orderBy(IN_TURN);
  const rows = await inBatches(responseKeys, (batch) => query.where('response_key', 'in', batch).execute());
  return parseScores(rows);
}

/** The same ratings as `ratingsOf`, in few enough columns to read a whole project quickly. */
export async function ratingsToResolve(
  db: Database,
  responseKeys: readonly number[],
): Promise<RatingToResolve[]> {
  const query = db.selectFrom('current_ratings').select(RESOLUTION_COLUMNS).orderBy(IN_TURN);
  const rows = await inBatches(responseKeys, (batch) =>
    selectInBulk(db, query.where('response_key', 'in', batch)),
  );
  return parseScores(rows);
}

/**
 * The current live ratings of these responses, or of the whole project. Those of one response are in order of
 * arrival.
 */
export async function liveRatings(db: Database, responseKeys?: readonly number[]): Promise<LiveRating[]> {
  const query = db.selectFrom('current_ratings').select(LIVE_COLUMNS).where('purpose', '=', 'live');
  const rows = responseKeys
    ? await inBatches(responseKeys, (batch) =>
        selectInBulk(db, query.where('response_key', 'in', batch).orderBy('key')),
      )
    : await selectAllByKey(db, query);
  return parseScores(rows);
}

/** A rater's current ratings, newest first. */
export async function latestRatingsBy(
  db: Database,
  rater: string,
  purposes: readonly RatingPurpose[],
  limit: number,
): Promise<Rating[]> {
  const query = db
    .selectFrom('current_ratings')
    .selectAll()
    .where('rater_id', '=', rater)
    .orderBy('key', 'desc')
    .limit(limit);
  // With a query for each purpose, the index gives the order, and the rest of the rater's work is never read.
  const byPurpose = await Promise.all(
    purposes.map((purpose) => query.where('purpose', '=', purpose).execute()),
  );
  const newestFirst = byPurpose.flat().sort((a, b) => b.key - a.key);
  return parseScores(newestFirst.slice(0, limit));
}

/** All of a rater's ratings, superseded ones too, in order of arrival. */
export async function ratingHistoryOf(db: Database, rater: string): Promise<Rating[]> {
  const rows = await db
    .selectFrom('ratings')
    .selectAll()
    .where('rater_id', '=', rater)
    .orderBy('key')
    .execute();
  return parseScores(rows);
}

export async function knownRatingIds(db: Database, ids: readonly string[]): Promise<Set<string>> {
  const rows = await inBatches(ids, (batch) =>
    db.selectFrom('ratings').select('id').where('id', 'in', batch).execute(),
  );
  return new Set(rows.map(({ id }) => id));
}

/** Over each rater's current live ratings: all that they gave, which an index holds, less the few that were superseded. */
export async function raterTotals(db: Database): Promise<RaterTotals[]> {
  const sums = sql`count(*) AS ratings, total(seconds_spent) AS spent, count(seconds_spent) AS timed,
    total(seconds_heard) AS heard, count(seconds_heard) AS played`;
  const { rows } = await sql<RaterTotals>`
    WITH given AS (
      SELECT rater_id, ${sums} FROM ratings INDEXED BY live_ratings_by_rater
      WHERE purpose = 'live' AND set_aside IS NULL GROUP BY rater_id
    ), superseded AS (
      SELECT rater_id, ${sums} FROM ratings
      WHERE id IN (SELECT supersedes FROM ratings WHERE supersedes IS NOT NULL) AND +purpose = 'live' GROUP BY +rater_id
    )
    SELECT rater_id, given.ratings - coalesce(superseded.ratings, 0) AS count,
      (given.spent - coalesce(superseded.spent, 0)) / (given.timed - coalesce(superseded.timed, 0)) AS spent,
      (given.heard - coalesce(superseded.heard, 0)) / (given.played - coalesce(superseded.played, 0)) AS heard
    FROM given LEFT JOIN superseded USING (rater_id)`.execute(db);
  return rows;
}

/** Every rating of these responses, superseded and set-aside ones too, in the order of `ratingsOf`. */
export async function ratingHistories(db: Database, responseKeys: readonly number[]): Promise<Rating[]> {
  const query = db.selectFrom('ratings').selectAll().orderBy(IN_TURN);
  const rows = await inBatches(responseKeys, (batch) => query.where('response_key', 'in', batch).execute());
  return parseScores(rows);
}

/** How many current ratings that bear on unlocked results were made under each version of the rubric. */
export function countRatingsByRubric(db: Database): Promise<{ rubric_version_id: string; count: number }[]> {
  return db
    .selectFrom('current_ratings')
    .select(({ fn }) => ['rubric_version_id', fn.countAll<number>().as('count')])
    .where('purpose', 'in', ['live', 'adjudication'])
    .where('code', 'is', null)
    .where('response_key', 'not in', db.selectFrom('locked_results').select('response_key'))
    .groupBy('rubric_version_id')
    .execute();
}

export interface RaisedFlag {
  /** The response's. */
  readonly id: string;
  readonly rater: string;
  readonly comment: string | null;
}

/** The flags on responses that have neither a ruling nor a locked result, the oldest first. */
export async function unansweredFlags(db: Database, limit: number): Promise<RaisedFlag[]> {
  const { rows } = await sql<RaisedFlag>`
    SELECT responses.id, rater_id AS rater, comment FROM current_ratings AS flagged
    JOIN responses ON responses.key = flagged.response_key
    WHERE is_flagged = 1
      AND NOT EXISTS (SELECT 1 FROM ratings WHERE response_key = flagged.response_key AND purpose = 'adjudication')
      AND NOT EXISTS (SELECT 1 FROM locked_results WHERE response_key = flagged.response_key)
    ORDER BY +flagged.key LIMIT ${limit}`.execute(db);
  return rows;
}

/** Changes the rows in place. Few sets of scores differ, however many ratings there are, so each is parsed once. */
function parseScores<Row extends { scores: string }>(rows: Row[]): WithParsedScores<Row>[] {
  const parse = memoized((text: string): Scores => JSON.parse(text));
  return rows.map((row) => Object.assign(row, { scores: parse(row.scores) }));
}

/** Each different set of scores among the ratings in force. */
export async function distinctScoresInForce(db: Database): Promise<Scores[]> {
  const rows = await db.selectFrom('current_ratings').select('scores').distinct().execute();
  return rows.map(({ scores }) => JSON.parse(scores));
}
