import type { PhoneModel } from '../alignment/phone-model';
import type { Timeline } from '../alignment/timeline';
import type { WordEvidence } from '../alignment/word-evidence';
import type { WordRatings } from '../pronunciation/ratings';
import type { PitchTrack } from '../signal/pitch';
import type { Language } from '../text/language';
import type { WordList } from '../text/word-list';

/** All that one response's features are computed from. */
export interface FeatureInput {
  /** With no times, for a response that is only text. */
  readonly timeline: Timeline;
  readonly language: Language;
  readonly pauses: PauseSettings;
  /** The words of the prompt and its stimulus. */
  readonly prompt: readonly string[];
  /** Null for any language but English. */
  readonly lists: FrequencyLists | null;
  /** Null for a response that is only text. */
  readonly sound: AcousticEvidence | null;
}

export interface FrequencyLists {
  readonly spoken: WordList;
  readonly written: WordList;
}

export interface AcousticEvidence {
  readonly model: PhoneModel;
  readonly pitch: PitchTrack;
  /** Decibels every 10 ms. */
  readonly levels: Float32Array;
  /** For each word of the timeline; null where it has no phones. */
  readonly evidence: readonly (WordEvidence | null)[];
  /** Absent in a language that the pronunciation network does not know. */
  readonly ratings?: WordRatings;
}

/** The shortest gap, in seconds, that counts as each of these. */
export interface PauseSettings {
  readonly silence: number;
  readonly longSilence: number;
  readonly utteranceBreak: number;
}

/** Zechner, Bejar and Hemat (2007) give no thresholds. These are conventions, which a project can change. */
export const DEFAULT_PAUSES: PauseSettings = { silence: 0.15, longSilence: 0.5, utteranceBreak: 1 };
