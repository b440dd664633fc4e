import { sql, type Insertable, type Selectable, type Updateable } from 'kysely';
import { Refusal } from '../../../core/refusal';
import { selectAllByKey } from '../../database/bulk';
import { inBatches, type Database } from '../../database/database';
import type { ResponseTables } from '../../database/schema/responses';

export type Response = Selectable<ResponseTables['responses']>;
export type NewResponse = Insertable<ResponseTables['responses']>;
export type ResponseChange = Updateable<ResponseTables['responses']>;

/** Little enough of a response to hold all of a project's at once. */
export type ResponseOutline = Pick<Response, 'key' | 'id' | 'speaker_id' | 'prompt_id' | 'groups' | 'use'>;

/** The responses that have one of these values in the column. */
export function responsesBy<Column extends 'id' | 'key' | 'token' | 'speaker_id'>(
  db: Database,
  column: Column,
  values: readonly Response[Column][],
): Promise<Response[]> {
  return inBatches(values, (batch) =>
    db
      .selectFrom('responses')
      .selectAll()
      .where(column, 'in', batch as never)
      .orderBy('key')
      .execute(),
  );
}

export async function requireResponse<Column extends 'id' | 'key' | 'token'>(
  db: Database,
  column: Column,
  value: Response[Column],
): Promise<Response> {
  const [response] = await responsesBy(db, column, [value]);
  if (response) return response;

  // An id may have been mistyped, but keys and tokens come from the project itself.
  if (column === 'id') throw new Refusal(`The project has no response "${value}".`);
  throw new Refusal('That response is no longer in the project.');
}

export async function responseKeysById(db: Database, ids: readonly string[]): Promise<Map<string, number>> {
  const rows = await inBatches(ids, (batch) =>
    db.selectFrom('responses').select(['id', 'key']).where('id', 'in', batch).execute(),
  );
  return new Map(rows.map(({ id, key }) => [id, key]));
}

/** Returns the new keys, by id. */
export async function addResponses(
  db: Database,
  responses: readonly NewResponse[],
): Promise<Map<string, number>> {
  const added = await inBatches(responses, (batch) =>
    db.insertInto('responses').values(batch).returning(['id', 'key']).execute(),
  );
  return new Map(added.map(({ id, key }) => [id, key]));
}

export async function changeResponse(db: Database, key: number, change: ResponseChange): Promise<void> {
  await db.updateTable('responses').set(change).where('key', '=', key).execute();
}

/** Of every response but the synthetic standards, in order of import. */
export function responseOutlines(db: Database): Promise<ResponseOutline[]> {
  const query = db
    .selectFrom('responses')
    .select(['key', 'id', 'speaker_id', 'prompt_id', 'groups', 'use'])
    .where('use', '!=', 'synthetic');
  return selectAllByKey(db, query);
}

/** Of these responses, those that have a recording. */
export async function recordedAmong(db: Database, keys: readonly number[]): Promise<Set<number>> {
  const rows = await inBatches(keys, (batch) =>
    db
      .selectFrom('responses')
      .select('key')
      .where('key', 'in', batch)
      .where('recording', 'is not', null)
      .orderBy('key')
      .execute(),
  );
  return new Set(rows.map(({ key }) => key));
}

/** Each response that has a recording, with that recording's hash. */
export function listRecordedResponses(db: Database): Promise<{ id: string; recording: string }[]> {
  return db
    .selectFrom('responses')
    .select(['id', 'recording'])
    .where('recording', 'is not', null)
    .$narrowType<{ recording: string }>()
    .execute();
}

/** Each text that candidates read aloud, with the ids of their recorded responses. */
export async function readersByText(db: Database): Promise<{ text: string; ids: string[] }[]> {
  const rows = await db
    .selectFrom('responses')
    .select(['reference_text', sql<string>`json_group_array(id)`.as('ids')])
    .where('reference_text', '!=', '')
    .where('recording', 'is not', null)
    .where('use', 'not in', ['standard', 'synthetic'])
    .groupBy('reference_text')
    .execute();
  return rows.map(({ reference_text, ids }) => ({ text: String(reference_text), ids: JSON.parse(ids) }));
}

export async function responseIdsStartingWithZero(db: Database): Promise<string[]> {
  const rows = await db
    .selectFrom('responses')
    .select('id')
    .where('id', '>=', '0')
    .where('id', '<', '1')
    .execute();
  return rows.map(({ id }) => id);
}

export async function speakerIds(db: Database): Promise<string[]> {
  const rows = await db.selectFrom('responses').select('speaker_id').distinct().execute();
  return rows.flatMap(({ speaker_id }) => speaker_id ?? []);
}

/** The different combinations of groups that responses have. */
export function distinctGroups(db: Database, limit: number): Promise<Pick<Response, 'groups'>[]> {
  return db.selectFrom('responses').select('groups').distinct().limit(limit).execute();
}

/** The candidates' responses that have neither a recording nor a transcript, because their import failed. */
export async function keysWithNothingToRate(db: Database): Promise<number[]> {
  const rows = await db
    .selectFrom('responses')
    .select('key')
    .where('use', '=', 'candidate')
    .where('recording', 'is', null)
    .where('revision_id', 'is', null)
    .execute();
  return rows.map(({ key }) => key);
}

export async function nonCandidateKeys(db: Database): Promise<number[]> {
  const rows = await db.selectFrom('responses').select('key').where('use', '!=', 'candidate').execute();
  return rows.map(({ key }) => key);
}
