import { sql, type Expression, type SelectQueryBuilder, type SqlBool } from 'kysely';
import type { Database } from '../../database/database';
import { containsText } from '../../responses/sql/search';

/** Tokens are random, so their order is a shuffle that stays the same from one call to the next. */
const ORDER_COLUMNS = { confidence: 'confidence', prompt: 'prompt_id', random: 'token' } as const;
/** In characters. Enough to know a transcript again. */
const OPENING_LENGTH = 80;

export type QueueOrder = keyof typeof ORDER_COLUMNS;

export interface TranscriptListEntry {
  readonly key: number;
  readonly token: string;
  readonly id: string;
  readonly prompt_id: string | null;
  /** The recogniser's mean word confidence. */
  readonly confidence: number | null;
  /** How the transcript begins. */
  readonly opening: string | null;
  /** Of the revision in force. */
  readonly author_id: string | null;
  readonly has_draft: SqlBool;
  readonly is_finished: SqlBool | null;
  readonly is_signed_off: SqlBool;
}

export interface ListRequest {
  readonly person: string;
  readonly limit: number;
  /** Any part of the response's id, or of its transcript. */
  readonly search?: string;
  /** Leaves out what a protected project keeps from this person. */
  readonly ownOnly?: boolean;
}

/**
 * The person's assigned recordings, their drafts, and what they have saved and not finished. Then the recordings that are
 * assigned to nobody and have no finished transcript, those that someone has begun last.
 */
export function transcriptionQueue(
  db: Database,
  order: QueueOrder,
  request: ListRequest,
): Promise<TranscriptListEntry[]> {
  const { person, ownOnly } = request;
  const isReachable = ownOnly ? hasAssignment('done') : sql`true`;
  const hasBegun = sql`revision.is_finished IS 0 AND revision.author_id = ${person} AND NOT ${hasAssignment('open')}`;
  const isOwn = sql`${hasAssignment('open', person)} OR (${hasBegun}) OR (${hasDraft(person)} AND ${isReachable})`;
  const isFree = sql`recording IS NOT NULL AND revision.is_finished IS NOT 1 AND use = 'candidate'
    AND status IS NOT 'failed' AND NOT ${hasAssignment('open')}`;
  return listWhere(db, ownOnly ? isOwn : sql`${isOwn} OR (${isFree})`, request)
    .orderBy(isOwn, 'desc')
    .orderBy(sql`revision_id IS NOT NULL AND NOT (${isOwn})`)
    .orderBy(sql.ref(ORDER_COLUMNS[order]), (by) => by.asc().nullsLast())
    .orderBy(sql.ref('responses.key'))
    .execute();
}

/** The transcripts that the person has saved or signed off, the latest first. */
export function ownTranscripts(db: Database, request: ListRequest): Promise<TranscriptListEntry[]> {
  const { person } = request;
  const isOwn = sql`responses.key IN (
    SELECT response_key FROM transcript_revisions
    WHERE author_id = ${person} OR id IN (SELECT revision_id FROM sign_offs WHERE person_id = ${person}))`;
  return listWhere(db, isOwn, request).orderBy(sql.ref('revision.created_at'), 'desc').execute();
}

/** The transcripts that others have finished and nobody has signed off, the oldest first. */
export function transcriptsToCheck(db: Database, request: ListRequest): Promise<TranscriptListEntry[]> {
  const isUnchecked = sql`revision.author_id != ${request.person} AND revision.is_finished AND NOT ${IS_SIGNED_OFF}`;
  const condition = request.ownOnly ? sql`${isUnchecked} AND ${hasAssignment('done')}` : isUnchecked;
  return listWhere(db, condition, request).orderBy(sql.ref('revision.created_at')).execute();
}

/** The responses whose transcript in force is only as far as its annotator has come. */
export async function partlyCorrectedKeys(db: Database): Promise<Set<number>> {
  const rows = await db
    .selectFrom('responses')
    .innerJoin('transcript_revisions as revision', 'revision.id', 'responses.revision_id')
    .select('responses.key')
    .where('is_finished', '=', 0)
    .execute();
  return new Set(rows.map(({ key }) => key));
}

const IS_SIGNED_OFF = sql<SqlBool>`EXISTS (SELECT 1 FROM sign_offs WHERE sign_offs.revision_id = responses.revision_id)`;

/** Without `person`, anyone's. */
function hasAssignment(state: 'open' | 'done', person?: string): Expression<SqlBool> {
  const ofPerson = person === undefined ? sql`` : sql`AND person_id = ${person}`;
  return sql`responses.key IN (
    SELECT response_key FROM assignments WHERE state = ${state} AND purpose = 'transcription' ${ofPerson})`;
}

function hasDraft(person: string): Expression<SqlBool> {
  return sql`responses.key IN (SELECT response_key FROM drafts WHERE person_id = ${person} AND kind = 'transcript')`;
}

function listWhere(
  db: Database,
  condition: Expression<unknown>,
  { person, limit, search = '' }: ListRequest,
): SelectQueryBuilder<object, never, TranscriptListEntry> {
  const text = sql<string | null>`coalesce(revision.text, analyses.recognized)`;
  const query = db
    .selectFrom('responses')
    .leftJoin('analyses', 'analyses.response_key', 'responses.key')
    .leftJoin('transcript_revisions as revision', 'revision.id', 'responses.revision_id')
    .select(['responses.key', 'token', 'responses.id', 'prompt_id', 'confidence', 'revision.author_id'])
    .select([
      sql<string | null>`substr(${text}, 1, ${OPENING_LENGTH})`.as('opening'),
      sql<SqlBool>`${hasDraft(person)}`.as('has_draft'),
      'revision.is_finished',
      IS_SIGNED_OFF.as('is_signed_off'),
    ])
    .where(sql<SqlBool>`(${condition})`)
    .limit(limit);
  return search
    ? query.where(containsText(['responses.id', 'revision.text', 'analyses.recognized'], search))
    : query;
}
