/** Feedback on pronunciation, for one response and for its speaker. */
import { spokenWords, type SpokenWord } from '../../core/alignment/timeline';
import { isWeakPhone } from '../../core/pronunciation/rated-timeline';
import {
  soundsToWorkOn,
  type JudgedResponse,
  type SoundToWorkOn,
} from '../../core/pronunciation/sounds-to-work-on';
import { Refusal } from '../../core/refusal';
import { hasEarlierEngine } from '../analysis/settings';
import { timelinesOf } from '../analysis/sql/analyses';
import type { Database } from '../database/database';
import { requireResponse, responsesBy } from '../responses/sql/responses';
import { summariesByKey, type ResponseSummary } from '../responses/sql/summaries';

/** Enough to name a response and to play it. */
type PlayableResponse = Pick<ResponseSummary, 'id' | 'token' | 'channel'>;

interface PronunciationFeedback {
  /** This response's words that are mispronounced, have a weak sound, or have the wrong stress. */
  readonly words: readonly SpokenWord[];
  /** Over all of the speaker's responses. */
  readonly sounds: readonly SoundToWorkOn<PlayableResponse>[];
  /** How many of those have a say. */
  readonly responseCount: number;
}

export async function pronunciationFeedback(db: Database, id: string): Promise<PronunciationFeedback> {
  await requireRatedSounds(db);
  const response = await requireResponse(db, 'id', id);
  const ofSpeaker =
    response.speaker_id === null ? [response] : await responsesBy(db, 'speaker_id', [response.speaker_id]);
  const keys = ofSpeaker.map(({ key }) => key);
  const judged = await judgedResponses(db, keys);

  const own = judged.find((entry) => entry.response.id === id);
  return {
    words: own ? spokenWords(own.timeline).filter(needsAttention) : [],
    sounds: soundsToWorkOn(judged),
    responseCount: judged.length,
  };
}

/** An earlier engine scored sounds on another scale, on which many that were said well would pass for weak. */
export async function requireRatedSounds(db: Database): Promise<void> {
  if (await hasEarlierEngine(db)) {
    throw new Refusal(
      'An earlier version of Earmark analysed this project, and judged sounds differently. Analyse it again for feedback on pronunciation.',
    );
  }
}

/** A response that cannot be scored, such as one of another text, says nothing of its speaker's sounds. */
export async function judgedResponses(
  db: Database,
  responseKeys: readonly number[],
): Promise<JudgedResponse<PlayableResponse>[]> {
  const summaries = await summariesByKey(db, responseKeys);
  const analyzed = [...summaries.values()].filter(
    ({ status, recording }) => status === 'analyzed' && recording !== null,
  );
  const analysisKeys = analyzed.map(({ analysis_key }) => analysis_key);
  const timelines = await timelinesOf(db, analysisKeys);
  return analyzed.flatMap(({ id, token, channel, analysis_key }) => {
    const timeline = timelines.get(analysis_key)?.judged;
    return timeline ? [{ response: { id, token, channel }, timeline }] : [];
  });
}

function needsAttention({ label, hasWrongStress, phones }: SpokenWord): boolean {
  return label === 'mispronounced' || Boolean(hasWrongStress) || phones.some(isWeakPhone);
}
