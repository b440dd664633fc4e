/** Splits a response that answers several prompts. */
import { Refusal } from '../../core/refusal';
import { counted } from '../../core/report/format';
import type { Interval } from '../../core/time';
import type { Actor } from '../app/actor';
import type { Context } from '../app/handler';
import type { Database } from '../database/database';
import { changeRound, type WarnOfLoss } from '../round/change';
import { isPacket } from '../round/packets/is-packet';
import { requireUnlocked } from '../round/results/lock';
import { responseResults } from '../round/results/response-results';
import { requirePermittedResponse } from './access';
import { ensurePrompts, findPrompt, passageOf } from './sql/prompts';
import { addResponses, changeResponse, responsesBy, type Response } from './sql/responses';

/** The answer to one prompt, within a longer response. */
export interface ResponseSegment {
  readonly prompt: string;
  /** In seconds from the start of the longer response. */
  readonly span: Interval;
}

/** Makes each segment a response to its prompt, and returns their ids. The whole stays, but is nobody's result. */
export async function splitResponse(
  context: Context,
  token: string,
  segments: readonly ResponseSegment[],
): Promise<string[]> {
  const whole = await requirePermittedResponse(context, token);
  const ids = segments.map((segment) => segmentId(whole, segment));
  if (await isPacket(context.project.db)) {
    throw new Refusal('A split cannot be sent back from a packet. Ask the coordinator to make it.');
  }

  await changeRound(
    context,
    async (db, warn) => {
      await requireUnlocked(db, [whole], 'it cannot be split');
      await requireNewIds(db, ids);
      await warnOfRatings(db, whole, context.actor, warn);
      for (const segment of segments) await addSegment(db, whole, segment);
      await changeResponse(db, whole.key, { use: 'sample' });
    },
    () => ({
      sentence: `Split "${whole.id}" into ${counted(ids.length, 'response')}`,
      details: { id: whole.id, parts: ids },
      responseKey: whole.key,
    }),
  );
  return ids;
}

/** Ratings are of the whole, and do not pass to its parts. Only staff may give them up. */
async function warnOfRatings(db: Database, whole: Response, actor: Actor, warn: WarnOfLoss): Promise<void> {
  const [result] = await responseResults(db, [whole]);
  if (result.status === 'unrated') return;
  if (actor.role !== 'staff') {
    throw new Refusal('Raters have been given this response, so only staff can split it.');
  }
  warn(
    `The parts of "${whole.id}" would have to be rated afresh. Its ratings would no longer count, and its open work would be withdrawn.`,
  );
}

function segmentId(whole: Response, { prompt }: ResponseSegment): string {
  return `${whole.id}/${prompt}`;
}

async function requireNewIds(db: Database, ids: readonly string[]): Promise<void> {
  const hasRepeats = new Set(ids).size < ids.length;
  const taken = await responsesBy(db, 'id', ids);
  if (hasRepeats || taken.length > 0) {
    throw new Refusal('Each part needs a prompt that this recording has not answered yet.');
  }
}

async function addSegment(db: Database, whole: Response, segment: ResponseSegment): Promise<void> {
  await ensurePrompts(db, [segment.prompt]);
  const prompt = await findPrompt(db, segment.prompt);
  const offset = whole.span_start ?? 0;
  const response = {
    id: segmentId(whole, segment),
    speaker_id: whole.speaker_id,
    groups: whole.groups,
    prompt_id: segment.prompt,
    recording: whole.recording,
    channel: whole.channel,
    span_start: segment.span.start + offset,
    span_end: segment.span.end + offset,
    reference_text: passageOf(prompt),
  };
  await addResponses(db, [response]);
}
