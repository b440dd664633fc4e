/** What the pronunciation and scoring models are trained on: sentences alone, in passages, and over a poor line. */
import { chunked, groupBy } from '../../src/core/collections';
import { concatenated } from '../../src/core/matrix';
import { seededRandom, shuffled, type Random } from '../../src/core/random';
import { normalizeLevel } from '../../src/core/signal/levels';
import { SAMPLE_RATE } from '../../src/core/signal/sampling';
import { secondsToSamples } from '../../src/core/time';
import type { Utterance } from './corpora';
import { degrade } from './degrade';
import { readSamples } from './read';

/** One or more of a speaker's sentences, as one recording. */
export interface Reading<Sentence extends Utterance = Utterance> {
  readonly id: string;
  readonly speaker: string;
  readonly sentences: readonly Sentence[];
  readonly text: string;
  /** In seconds: this much is cut from both sides of each join, which shortens the breaks between sentences. */
  readonly trim: number;
  /** Null for a clean recording. */
  readonly degradingSeed: number | null;
}

// These are judgements.
/** A speaker's 20 sentences make one passage of this many, which takes about a minute, and one of the rest. */
const LONG_PASSAGE_SENTENCES = 12;
/** Used in turn. The corpus has about 0.5 s of silence at each end of a sentence. */
const JOIN_TRIMS = [0, 0.3, 0];
/** Models must not mark down a poor line, so one reading in this many also has a degraded copy. */
const DEGRADED_EVERY = 5;

/** Each of a speaker's sentences alone, then all of them in two passages, and degraded copies of some of those. */
export function readingsOf<Sentence extends Utterance>(sentences: readonly Sentence[]): Reading<Sentence>[] {
  const random = seededRandom(1);
  const bySpeaker = [...groupBy(sentences, ({ speaker }) => speaker).values()];
  const alone = sentences.map(sentenceReading);
  const passages = bySpeaker.flatMap((own) => passageGroups(own, random)).map(passageReading);
  return [...alone, ...passages, ...degradedCopies(alone), ...degradedCopies(passages)];
}

export function sentenceReading<Sentence extends Utterance>(sentence: Sentence): Reading<Sentence> {
  const { id, speaker, text } = sentence;
  return { id, speaker, sentences: [sentence], text, trim: 0, degradingSeed: null };
}

/** As the corpus has it, and as the experts rated it. */
export function isCleanSentence({ sentences, degradingSeed }: Reading): boolean {
  return sentences.length === 1 && degradingSeed === null;
}

export function degradedCopy<Sentence extends Utterance>(
  reading: Reading<Sentence>,
  degradingSeed: number,
): Reading<Sentence> {
  return { ...reading, id: `${reading.id}-degraded`, degradingSeed };
}

export async function samplesOf({ sentences, trim, degradingSeed }: Reading): Promise<Float32Array> {
  const cut = secondsToSamples(trim, SAMPLE_RATE);
  const parts: Float32Array[] = [];
  for (const [index, { path }] of sentences.entries()) {
    const samples = await readSamples(path);
    const isLast = index === sentences.length - 1;
    parts.push(samples.subarray(index === 0 ? 0 : cut, isLast ? samples.length : samples.length - cut));
  }
  const clean = concatenated(parts);
  return degradingSeed === null ? clean : degrade(normalizeLevel(clean), seededRandom(degradingSeed));
}

function passageGroups<Sentence>(sentences: readonly Sentence[], random: Random): Sentence[][] {
  return chunked(shuffled(sentences, random), LONG_PASSAGE_SENTENCES);
}

/** Some users' texts have no punctuation, so half of the speakers' passages have no full stops. */
function passageReading<Sentence extends Utterance>(sentences: Sentence[], index: number): Reading<Sentence> {
  const [{ id, speaker }] = sentences;
  const hasFullStops = Math.floor(index / 2) % 2 === 0;
  return {
    id: `passage-${id}`,
    speaker,
    sentences,
    text: sentences.map(({ text }) => (hasFullStops ? `${text}.` : text)).join(' '),
    trim: JOIN_TRIMS[index % JOIN_TRIMS.length],
    degradingSeed: null,
  };
}

function degradedCopies<Sentence extends Utterance>(
  readings: readonly Reading<Sentence>[],
): Reading<Sentence>[] {
  return readings.flatMap((reading, index) =>
    index % DEGRADED_EVERY === 0 ? [degradedCopy(reading, index)] : [],
  );
}
