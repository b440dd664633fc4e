import type { TokenKind } from '../text/tokens';
import type { Interval } from '../time';

export interface TimedPhone extends Interval {
  readonly phone: string;
  /** How much worse it fits than the best phone, in nats a frame. */
  readonly cost: number;
  /** Pronunciation goodness from 0 to 1. */
  readonly score: number;
  /** The sound that was heard in its place, if it scores low and another fits clearly better. */
  readonly heard?: string;
}

export type WordLabel = 'read' | 'mispronounced' | 'omitted';

/** One space-separated word of the text that was aligned. */
export interface AlignedWord {
  readonly text: string;
  readonly kind: TokenKind;
  readonly form: string;
  /** Null when the word was not spoken. */
  readonly time: Interval | null;
  readonly label: WordLabel;
  /** The chance that this word is what was said, from 0 to 1. */
  readonly confidence: number | null;
  /** Pronunciation goodness from 0 to 1; 0 for an omitted word, null where there are no phones to judge. */
  readonly score: number | null;
  readonly phones: readonly TimedPhone[];
  readonly hasWrongStress?: boolean;
  /** For a word that was to be read, the other word that the transcript has in its place. */
  readonly saidInstead?: string;
}

/**
 * What lies between the words: silence, or speech that the text lacks.
 * Speech that is not a filler, repetition or cut-off is `inserted` in a read-aloud task, and `untranscribed` elsewhere.
 */
export interface Gap extends Interval {
  readonly kind: 'pause' | 'filler' | 'repetition' | 'cutoff' | 'inserted' | 'untranscribed';
  /** What was heard, where that is known. */
  readonly text: string | null;
}

export interface Timeline {
  /** Which text was aligned: a person's transcript, else the text asked for, else the recogniser's. */
  readonly source: 'corrected' | 'reference' | 'recognized';
  readonly words: readonly AlignedWord[];
  /** In time order. */
  readonly gaps: readonly Gap[];
}

export type SpokenWord = AlignedWord & { readonly time: Interval };

/** The candidate's own words that were found in the audio, without fillers, repetitions or cut-offs. */
export function spokenWords({ words }: Pick<Timeline, 'words'>): SpokenWord[] {
  return words.filter((word): word is SpokenWord => word.kind === 'word' && word.time !== null);
}

/** A word's times and label as an annotator set them. They last until the word itself is edited. */
export interface WordOverride {
  /** The place of the word in the timeline. */
  readonly index: number;
  readonly time?: Interval;
  readonly label?: 'read' | 'mispronounced';
}
