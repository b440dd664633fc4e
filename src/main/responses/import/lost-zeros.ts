/** A spreadsheet saves `007` as `7`. Ids are text, so a table that has been through one would bring its responses in twice. */
import { groupBy } from '../../../core/collections';
import { Refusal } from '../../../core/refusal';
import type { Database } from '../../database/database';
import { revisionsOf } from '../../transcripts/sql/revisions';
import { responseIdsStartingWithZero, responsesBy, speakerIds, type Response } from '../sql/responses';
import type { CopyOutcome } from './copy-recordings';
import type { IncomingResponse } from './records';

const DIGITS = /^\d+$/;
const ADVICE =
  'A spreadsheet may have dropped its zeros: format the column as text, and write the ids as the project has them.';

/** Refuses a new response that is a stored one but for the zeros before its id, and a speaker who is renamed in that way. */
export async function requireNoLostZeros(
  db: Database,
  responses: readonly IncomingResponse[],
  copies: ReadonlyMap<string, CopyOutcome>,
  existing: ReadonlyMap<string, Response>,
): Promise<void> {
  const numbered = responses.filter(({ id }) => DIGITS.test(id) && !existing.has(id));
  const twins = numbered.length > 0 ? await storedTwins(db, numbered) : new Map<string, Response[]>();
  for (const response of numbered) {
    for (const twin of twins.get(withoutZeros(response.id)) ?? []) {
      if (existing.has(twin.id) || !(await hasSameContent(db, response, twin, copies))) continue;
      throw new Refusal(
        `${response.place}: the project already has "${response.id}" as "${twin.id}". ${ADVICE}`,
      );
    }
  }
  await requireSameSpeakers(db, responses, existing);
}

function withoutZeros(id: string): string {
  return id.replace(/^0+(?=\d+$)/, '');
}

/** The stored responses whose ids are those of `responses`, with more zeros or none. They are keyed by the bare number. */
async function storedTwins(
  db: Database,
  responses: readonly IncomingResponse[],
): Promise<Map<string, Response[]>> {
  const numbers = new Set(responses.map(({ id }) => withoutZeros(id)));
  const padded = await responseIdsStartingWithZero(db);
  const bare = responses.filter(({ id }) => id.startsWith('0')).map(({ id }) => withoutZeros(id));
  const twins = await responsesBy(db, 'id', [
    ...bare,
    ...padded.filter((id) => numbers.has(withoutZeros(id))),
  ]);
  return groupBy(twins, ({ id }) => withoutZeros(id));
}

async function hasSameContent(
  db: Database,
  { audio, span, transcript }: IncomingResponse,
  stored: Response,
  copies: ReadonlyMap<string, CopyOutcome>,
): Promise<boolean> {
  const copy = copies.get(audio ?? '');
  if (copy && 'hash' in copy && stored.recording) {
    return copy.hash === stored.recording && (span?.start ?? null) === stored.span_start;
  }
  const revisions = await revisionsOf(db, [stored.key]);
  return revisions.some(({ text }) => text === transcript);
}

/** Where the project has a speaker `007`, a `7` would split their total, unless the two are known to be different people. */
async function requireSameSpeakers(
  db: Database,
  responses: readonly IncomingResponse[],
  existing: ReadonlyMap<string, Response>,
): Promise<void> {
  const stored = new Set(await speakerIds(db));
  const padded = [...stored].filter((speaker) => withoutZeros(speaker) !== speaker);
  const paddedByNumber = new Map(padded.map((speaker) => [withoutZeros(speaker), speaker]));
  const incoming = new Set(responses.map(({ speaker }) => speaker));

  for (const { id, speaker = '', place } of responses) {
    const twin = paddedByNumber.get(speaker);
    if (twin === undefined) continue;
    const isRenamed = existing.get(id)?.speaker_id === twin;
    const isToldApart = stored.has(speaker) || incoming.has(twin);
    if (isRenamed || !isToldApart) {
      throw new Refusal(`${place}: the speaker is "${speaker}", but the project has "${twin}". ${ADVICE}`);
    }
  }
}
