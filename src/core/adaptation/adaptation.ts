import type { FeatureStamp } from '../features/stamp';
import type { LanguageCode } from '../text/language';
import type { Dictionary } from '../text/pronunciation';
import type { AdapterWeights } from './adapter';

export const ADAPTATION_FORMAT = 'earmark-adaptation';
export const ADAPTATION_VERSION = 2;

/** The settings of the search that an adaptation tunes. */
export interface DecodingWeights {
  /** Multiplies the language model's log probabilities. */
  readonly languageModel: number;
  /** In nats, added for each word. Below zero, it is a word insertion penalty. */
  readonly wordBonus: number;
  readonly beam: number;
  /** Where there are two corpora, the first one's share of the mixed language model. */
  readonly interpolation: number;
}

/** The middle of the grid that each adaptation searches on its own tuning speakers. */
export const DEFAULT_DECODING_WEIGHTS: DecodingWeights = {
  languageModel: 0.3,
  wordBonus: 0,
  beam: 10,
  interpolation: 0.5,
};

/**
 * Beside an adapter, a language model from fewer words than this gets this lower weight. The adapter has
 * learned the same text, and a small model at full weight only adds errors. Both numbers are judgements.
 */
export const SMALL_CORPUS = { words: 3000, languageModel: 0.15 };

export interface CorpusSentence {
  /** Word forms, joined by spaces. */
  readonly words: string;
  /** The id of the prompt that it answers. Null for text that serves every prompt. */
  readonly prompt: string | null;
}

/** Text for a language model. It is kept as text, so that a model can be built without any one sentence. */
export interface AdaptationCorpus {
  readonly name: string;
  readonly sentences: readonly CorpusSentence[];
  /** A ready model in the ARPA format, in place of the sentences. */
  readonly arpa?: string;
}

export interface Adapter extends AdapterWeights {
  /** The model that it was trained inside. It fits no other. */
  readonly recognizer: string;
  /** The words of all that it was trained on, and of the texts that those responses were asked to read. */
  readonly texts: readonly string[];
}

/** What an adaptation file holds: text for n-gram models, means for the phone model, and an adapter. */
export interface Adaptation {
  readonly format: typeof ADAPTATION_FORMAT;
  readonly version: number;
  /** Its phone means fit the frames of this encoder alone. */
  readonly measuredWith: FeatureStamp;
  readonly language: LanguageCode;
  readonly description: string;
  readonly order: number;
  readonly smoothing: 'kneser-ney' | 'absolute';
  readonly cutoffs: readonly number[];
  /** Whether a response is recognised with the text of its own prompt only. */
  readonly perPrompt: boolean;
  /** One or two. */
  readonly sources: readonly AdaptationCorpus[];
  readonly weights: DecodingWeights;
  /** Re-estimated means for the phone model. They rescore hypotheses, and judge nobody's pronunciation. */
  readonly means: Float32Array | null;
  readonly adapter: Adapter | null;
  readonly dictionary: Dictionary;
}
