/** What is known about each aligned word. Its confidence is learned from this, and its score in part. */
import { mean, sum } from '../summary';
import { basePhone, isNucleus } from '../text/phones';
import { alignWords } from '../text/word-alignment';
import { duration, type Interval } from '../time';
import { lengthening, standardizedCost } from './goodness';
import type { PhoneModel } from './phone-model';
import type { AlignedWord, TimedPhone, Timeline } from './timeline';

/** What Whisper's decoder makes of a word when it is given the text before it. */
export interface DecoderEvidence {
  readonly logProbability: number;
  /** By how much its first choices beat the word's pieces, in log probability. */
  readonly rivalLead: number;
}

/** What the phone model makes of a word. */
export interface PhoneEvidence {
  readonly phoneCount: number;
  /** The mean cost of its phones in nats a frame, weighted by their durations. */
  readonly frameCost: number;

  // Of the phones' standardised costs.
  readonly meanCost: number;
  readonly worstCost: number;
  readonly bestCost: number;
  readonly vowelCost: number;
  readonly consonantCost: number;
  readonly firstCost: number;
  readonly lastCost: number;

  // Of the phones' lengthening.
  readonly meanLength: number;
  readonly shortest: number;
  readonly longest: number;
}

/** What the recogniser wrote at a word's time. */
interface RecognizerEvidence {
  /** 1 if it wrote this word, else 0. */
  readonly heardExactly: number;
  /** The share of this word's phones that it wrote. */
  readonly heardPhones: number;
  /** Its own log probability of the word if it wrote it, else the decoder's. */
  readonly recognizerLogProbability: number;
}

export interface WordEvidence extends DecoderEvidence, PhoneEvidence, RecognizerEvidence {
  /** Seconds since the word before. */
  readonly pauseBefore: number;
  /** Seconds until the next word. */
  readonly pauseAfter: number;
}

/** The recogniser's own text, aligned with the same audio. */
export interface RecognizerAlignment {
  readonly words: readonly (AlignedWord & { readonly logProbability: number | null })[];
}

type TimedRecognizerWord = RecognizerAlignment['words'][number] & { readonly time: Interval };

// Both are judgements.
/** A longer pause counts as this long, since it says no more about the word beside it. */
const LONGEST_PAUSE_SECONDS = 1.5;
/** Two alignments seldom agree exactly, so words that overlap by less than this only adjoin. */
const LEAST_OVERLAP_SECONDS = 0.03;

/** For each word of the timeline. Null for one that was not spoken, has no phones, or that the decoder did not rate. */
export function wordEvidenceOf(
  model: PhoneModel,
  { words }: Timeline,
  decoderEvidence: readonly (DecoderEvidence | undefined)[],
  recognizer: RecognizerAlignment,
): (WordEvidence | null)[] {
  const spoken = words.flatMap(({ time }, index) => (time ? [{ time, index }] : []));
  const recognizedDuring = overlapFinder(recognizer);
  const evidence = words.map((): WordEvidence | null => null);

  spoken.forEach(({ time, index }, order) => {
    const word = words[index];
    const decoded = decoderEvidence[index];
    if (word.phones.length === 0 || !decoded) return;

    const previousEnd = spoken[order - 1]?.time.end ?? time.start;
    const nextStart = spoken[order + 1]?.time.start ?? time.end;
    evidence[index] = {
      ...decoded,
      ...phoneEvidence(model, word.phones),
      ...recognizerEvidence(word, recognizedDuring(time), decoded),
      pauseBefore: Math.min(LONGEST_PAUSE_SECONDS, time.start - previousEnd),
      pauseAfter: Math.min(LONGEST_PAUSE_SECONDS, nextStart - time.end),
    };
  });
  return evidence;
}

/** Gives the recogniser's words that overlap an interval, else the next one. Intervals must be asked for in time order. */
function overlapFinder({ words }: RecognizerAlignment): (interval: Interval) => TimedRecognizerWord[] {
  const timed = words.filter((word): word is TimedRecognizerWord => word.time !== null);
  let first = 0;
  return ({ start, end }) => {
    while (first < timed.length && timed[first].time.end < start + LEAST_OVERLAP_SECONDS) first++;
    let after = first;
    while (after < timed.length && timed[after].time.start < end - LEAST_OVERLAP_SECONDS) after++;
    return timed.slice(first, Math.max(after, first + 1));
  };
}

export function phoneEvidence(model: PhoneModel, phones: readonly TimedPhone[]): PhoneEvidence {
  const costs = phones.map(({ phone, cost }) => standardizedCost(model, phone, cost));
  const vowelCosts = costs.filter((_, index) => isNucleus(phones[index].phone));
  const consonantCosts = costs.filter((_, index) => !isNucleus(phones[index].phone));
  const weightedCosts = phones.map((phone) => phone.cost * duration(phone));
  const lengthenings = phones.map((phone) => lengthening(model, phone));
  return {
    phoneCount: phones.length,
    frameCost: sum(weightedCosts) / sum(phones.map(duration)),
    meanCost: mean(costs),
    worstCost: Math.max(...costs),
    bestCost: Math.min(...costs),
    vowelCost: mean(vowelCosts.length > 0 ? vowelCosts : costs),
    consonantCost: mean(consonantCosts.length > 0 ? consonantCosts : costs),
    firstCost: costs[0],
    lastCost: costs[costs.length - 1],
    meanLength: mean(lengthenings),
    shortest: Math.min(...lengthenings),
    longest: Math.max(...lengthenings),
  };
}

function recognizerEvidence(
  word: AlignedWord,
  recognized: readonly TimedRecognizerWord[],
  { logProbability }: DecoderEvidence,
): RecognizerEvidence {
  const sameWord = recognized.find(({ form }) => form === word.form);
  return {
    heardExactly: sameWord ? 1 : 0,
    heardPhones: sameWord ? 1 : sharedPhoneShare(word, recognized),
    recognizerLogProbability: sameWord?.logProbability ?? logProbability,
  };
}

/** The share of a word's phones that the others have in the same order, whatever their stress or tone. */
function sharedPhoneShare(word: AlignedWord, others: readonly AlignedWord[]): number {
  const pairings = alignWords(basePhonesOf(word), others.flatMap(basePhonesOf));
  const shared = pairings.filter(({ kind }) => kind === 'correct');
  return shared.length / word.phones.length;
}

function basePhonesOf({ phones }: AlignedWord): string[] {
  return phones.map(({ phone }) => basePhone(phone));
}
