/**
 * Words that punctuation joins, as in "town—the", were one word and are now several. A time or a label that was set by
 * hand names its word by number, so those after such a place are numbered again.
 */
import { sql, type Kysely } from 'kysely';

interface Override {
  readonly index: number;
  readonly time?: unknown;
  readonly label?: string;
}

/** What was one word. */
const PIECE =
  /\[[^\s\]]*\]?[\p{Po}]*(?=\s|$)|[\p{Ps}\p{Pi}]*\p{Script=Han}[\p{Po}\p{Pe}\p{Pf}\p{Pd}]*|[^\s\p{Script=Han}]+/gu;
const WORD_JOINT = new RegExp(
  [
    /(?<=[\p{L}\p{N}]\p{P}{0,3}(?:—|―|--|…|\.\.))(?=["“‘(]?[\p{L}\p{N}$€£¥])/u,
    /(?<=\p{L}–)(?=[\p{L}\p{N}])|(?<=\p{N}–)(?=\p{L})/u,
    /(?<=\p{L}[,;:!?，；：！？。、])(?=[\p{L}\p{N}$€£¥])|(?<=\p{N}[,;!?])(?=\p{L})/u,
    /(?<=[\p{L}\p{N}']{2}\.)(?=\p{L}{2}|[IA](?![.\p{L}]))|(?<=\p{L}{2}\/)(?=\p{L}{2})/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'u',
);
const ADDRESS = /@|:\/\/|^www\.|\.(com|org|net|edu|gov|co\.\p{L}{2})\b/u;

/** The times of a word that is now several are left to the aligner. Its label goes to the first of them. */
function renumbered(text: string, overrides: readonly Override[]): Override[] {
  let next = 0;
  const places = (text.match(PIECE) ?? []).map((piece) => {
    const count = piece.startsWith('[') || ADDRESS.test(piece) ? 1 : piece.split(WORD_JOINT).length;
    next += count;
    return { index: next - count, isSplit: count > 1 };
  });
  return overrides.map((override) => {
    const { index, isSplit } = places[override.index] ?? { index: override.index, isSplit: false };
    return isSplit ? { index, label: override.label } : { ...override, index };
  });
}

async function renumberRevisions(db: Kysely<unknown>): Promise<void> {
  const { rows } = await sql<{ id: string; text: string; overrides: string }>`
    SELECT id, text, overrides FROM transcript_revisions WHERE overrides <> '[]'`.execute(db);
  for (const { id, text, overrides } of rows) {
    const changed = JSON.stringify(renumbered(text, JSON.parse(overrides)));
    if (changed === overrides) continue;
    await sql`UPDATE transcript_revisions SET overrides = ${changed} WHERE id = ${id}`.execute(db);
  }
}

async function renumberDrafts(db: Kysely<unknown>): Promise<void> {
  const { rows } = await sql<{ person_id: string; response_key: number; content: string }>`
    SELECT person_id, response_key, content FROM drafts WHERE kind = 'transcript'`.execute(db);
  for (const { person_id, response_key, content } of rows) {
    const draft = JSON.parse(content);
    const changed = JSON.stringify({ ...draft, overrides: renumbered(draft.text, draft.overrides ?? []) });
    await sql`UPDATE drafts SET content = ${changed}
      WHERE kind = 'transcript' AND person_id = ${person_id} AND response_key = ${response_key}`.execute(db);
  }
}

export default async function partJoinedWords(db: Kysely<unknown>): Promise<void> {
  await renumberRevisions(db);
  await renumberDrafts(db);
}
