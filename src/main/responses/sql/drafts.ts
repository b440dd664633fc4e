import type { Database } from '../../database/database';

/** A person has at most one unfinished rating, and one unfinished transcript, of each response. */
export interface DraftKey {
  readonly person: string;
  readonly responseKey: number;
  readonly kind: 'rating' | 'transcript';
}

export async function readDraft<Content>(
  db: Database,
  { person, responseKey, kind }: DraftKey,
): Promise<Content | null> {
  const row = await db
    .selectFrom('drafts')
    .select('content')
    .where((where) => where.and({ person_id: person, response_key: responseKey, kind }))
    .executeTakeFirst();
  return row ? JSON.parse(row.content) : null;
}

/** Null removes it. */
export async function writeDraft(
  db: Database,
  { person, responseKey, kind }: DraftKey,
  draft: object | null,
): Promise<void> {
  const key = { person_id: person, response_key: responseKey, kind };
  if (draft === null) {
    await db
      .deleteFrom('drafts')
      .where((where) => where.and(key))
      .execute();
    return;
  }

  const content = JSON.stringify(draft);
  await db
    .insertInto('drafts')
    .values({ ...key, content })
    .onConflict((conflict) => conflict.doUpdateSet({ content }))
    .execute();
}

export async function countTranscriptDrafts(db: Database): Promise<number> {
  const drafts = await db
    .selectFrom('drafts')
    .select('response_key')
    .where('kind', '=', 'transcript')
    .execute();
  return drafts.length;
}
