/** Sums up one speaker's responses: which sounds they often say poorly, and in which of their own words. */
import { spokenWords, type TimedPhone, type Timeline } from '../alignment/timeline';
import { groupBy } from '../collections';
import { mean } from '../summary';
import { basePhone } from '../text/phones';
import type { Interval } from '../time';
import { isWeakPhone } from './rated-timeline';

/** A response, as the caller knows it, with the timeline by which its pronunciation is judged. */
export interface JudgedResponse<Response> {
  readonly response: Response;
  readonly timeline: Timeline;
}

export interface SoundToWorkOn<Response> {
  /** A phone without its stress or tone. */
  readonly sound: string;
  /** How often it was to be said, and how often it was weak. */
  readonly count: number;
  readonly weakCount: number;
  /** From 0 to 1. */
  readonly meanScore: number;
  /** The sound that was most often heard in its place, if any was heard more than once. */
  readonly heard: string | null;
  /** Different words, the weakest first. */
  readonly examples: readonly SoundExample<Response>[];
}

interface SoundExample<Response> {
  readonly response: Response;
  readonly word: string;
  /** Of the word. */
  readonly time: Interval;
}

interface Occurrence<Response> extends SoundExample<Response> {
  readonly phone: TimedPhone;
}

// These are judgements.
/** One slip is no habit, and neither are a few among very many. */
const LEAST_WEAK = { count: 2, share: 0.1 };
/** A sound is ranked as if it had also been said well this often, so that 9 of 12 comes before 2 of 2. */
const PRIOR_COUNT = 4;
const MOST_SOUNDS = 6;
const MOST_EXAMPLES = 3;
/** Unstressed, this vowel is the schwa, which learners meet as a sound of its own. */
const SCHWA = 'AH0';

/** The most pressing first. */
export function soundsToWorkOn<Response>(
  responses: readonly JudgedResponse<Response>[],
): SoundToWorkOn<Response>[] {
  const occurrences = responses.flatMap(({ response, timeline }) =>
    spokenWords(timeline).flatMap(({ form, time, phones }) =>
      phones.map((phone) => ({ response, word: form, time, phone })),
    ),
  );
  const urgency = ({ weakCount, count }: SoundToWorkOn<Response>): number =>
    weakCount / (count + PRIOR_COUNT);
  return [...groupBy(occurrences, ({ phone }) => soundOf(phone.phone))]
    .map(([sound, own]) => summarizeSound(sound, own))
    .filter(({ weakCount, count }) => weakCount >= Math.max(LEAST_WEAK.count, LEAST_WEAK.share * count))
    .sort((a, b) => urgency(b) - urgency(a))
    .slice(0, MOST_SOUNDS);
}

function summarizeSound<Response>(
  sound: string,
  occurrences: readonly Occurrence<Response>[],
): SoundToWorkOn<Response> {
  const weak = occurrences
    .filter(({ phone }) => isWeakPhone(phone))
    .sort((a, b) => a.phone.score - b.phone.score);
  const weakestOfEachWord = [...groupBy(weak, ({ word }) => word).values()].map(([weakest]) => weakest);
  return {
    sound,
    count: occurrences.length,
    weakCount: weak.length,
    meanScore: mean(occurrences.map(({ phone }) => phone.score)),
    heard: habitualSound(weak.flatMap(({ phone }) => (phone.heard ? soundOf(phone.heard) : []))),
    examples: weakestOfEachWord
      .slice(0, MOST_EXAMPLES)
      .map(({ response, word, time }) => ({ response, word, time })),
  };
}

function soundOf(phone: string): string {
  return phone === SCHWA ? phone : basePhone(phone);
}

function habitualSound(sounds: readonly string[]): string | null {
  const groups = [...groupBy(sounds, (sound) => sound).values()];
  const [commonest = []] = groups.sort((a, b) => b.length - a.length);
  return commonest.length >= LEAST_WEAK.count ? commonest[0] : null;
}
