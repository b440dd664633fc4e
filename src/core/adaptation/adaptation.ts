import type { LanguageCode } from '../text/language';
import type { Dictionary } from '../text/pronunciation';
import type { AdapterWeights } from './adapter';

export const ADAPTATION_FORMAT = 'earmark-adaptation';
export const ADAPTATION_VERSION = 2;

export interface Weights {
  /** Of the language model's log probabilities. */
  readonly languageModel: number;
  /** Added for each word. Below zero, it is the paper's word penalty. */
  readonly wordBonus: number;
  readonly beam: number;
  /** The share of the first source where there are two. */
  readonly interpolation: number;
}

/** The middle of the grid that each adaptation searches on its own development speakers. */
export const DEFAULT_WEIGHTS: Weights = { languageModel: 0.3, wordBonus: 0, beam: 10, interpolation: 0.5 };

/** An adapter has learned the same text. If there is little of it, a language model at full weight only adds errors. */
export const LITTLE_TEXT = { words: 3000, languageModel: 0.15 };

/** Text for a language model. It is kept as text, so that a model can be built without any one sentence. */
export interface TextSource {
  readonly name: string;
  readonly sentences: readonly { readonly words: string; readonly prompt: string | null }[];
  /** A ready model, in place of the sentences. */
  readonly arpa?: string;
}

export interface Adapter extends AdapterWeights {
  /** The model that it was trained inside. It fits no other. */
  readonly recognizer: string;
  /** The words of all that it was trained on, and of the texts that those responses were asked to read. */
  readonly texts: readonly string[];
}

export interface Adaptation {
  readonly format: typeof ADAPTATION_FORMAT;
  readonly version: number;
  readonly language: LanguageCode;
  readonly description: string;
  readonly order: number;
  readonly smoothing: 'kneser-ney' | 'absolute';
  readonly cutoffs: readonly number[];
  /** Whether a response is recognised with the text of its own prompt only. */
  readonly perPrompt: boolean;
  /** One or two. */
  readonly sources: readonly TextSource[];
  readonly weights: Weights;
  /** Re-estimated means for the phone model. They choose among the recogniser's texts, and judge nobody's pronunciation. */
  readonly means: Float32Array | null;
  readonly adapter: Adapter | null;
  readonly dictionary: Dictionary;
}
