/** Every feature by name, and the sets of them that a model can be trained on. */
import { CORPUS_FEATURES } from './corpus';
import { ENGLISH_FEATURES } from './english';
import type { FeatureInfo } from './feature';
import { IMPRESSION_FEATURES } from './impressions';
import { LEXICAL_FEATURES } from './lexical';
import { PROMPT_FEATURES } from './prompt-overlap';
import { PRONUNCIATION_FEATURES } from './pronunciation';
import { PROSODY_FEATURES } from './prosody';
import { READING_FEATURES } from './reading';
import { TIMING_FEATURES, UTTERANCE_FLUENCY_FEATURES } from './timing';
import { IMPORTED_PROFILE, SPOKEN_PROFILE, WRITTEN_PROFILE } from './vocabulary';

/** Means over a reading's utterances, against the standard reading of its text. `core/passages` computes them. */
export const COMPARISON_FEATURES = {
  duration_distance: {
    construct: 'comparison',
    label: 'Duration distance',
    definition: 'The root mean square difference of standardised syllable lengths.',
    unit: 'z',
    direction: -1,
  },
  f0_distance: {
    construct: 'comparison',
    label: 'Pitch distance',
    definition: 'The root mean square difference of standardised pitch contours.',
    unit: 'z',
    direction: -1,
  },
  spectral_distance: {
    construct: 'comparison',
    label: 'Spectral distance',
    definition: 'The mean distance of PLP frames along the best time warp.',
    unit: 'distance',
    direction: -1,
  },
  pauses: {
    construct: 'comparison',
    label: 'Pauses per utterance',
    definition: 'Silences within an utterance.',
    unit: 'ratio',
    direction: -1,
  },
} satisfies Record<string, FeatureInfo>;

/** A scoring model learns each of these from a whole embedding, and then uses it as one feature among the others. */
const EMBEDDING_FEATURES = {
  soundProfile: {
    construct: 'pronunciation',
    label: 'Overall sound',
    definition:
      "A ridge regression on the encoder's frames, freed of their place in the recording and averaged over the speech, for what the named features leave unexplained.",
    unit: 'points',
    direction: 1,
  },
  wordProfile: {
    construct: 'vocabulary',
    label: 'Word choice',
    definition:
      'A ridge regression on how often each word and word pair is used, for what the named features leave unexplained.',
    unit: 'points',
    direction: 1,
  },
} satisfies Record<string, FeatureInfo>;

export type EmbeddingFeatureName = keyof typeof EMBEDDING_FEATURES;
export const EMBEDDING_FEATURE_NAMES = Object.keys(EMBEDDING_FEATURES) as EmbeddingFeatureName[];

/** These depend on the response and its task alone. */
const STANDARD_FEATURES = {
  ...LEXICAL_FEATURES,
  ...TIMING_FEATURES,
  ...ENGLISH_FEATURES,
  ...SPOKEN_PROFILE,
  ...PRONUNCIATION_FEATURES,
  ...PROSODY_FEATURES,
  ...READING_FEATURES,
  ...PROMPT_FEATURES,
  ...IMPRESSION_FEATURES,
};

/** The columns of the features table, in order. */
export const MEASURED_FEATURES: Readonly<Record<string, FeatureInfo>> = {
  ...STANDARD_FEATURES,
  ...COMPARISON_FEATURES,
  ...CORPUS_FEATURES,
  ...WRITTEN_PROFILE,
  ...IMPORTED_PROFILE,
};

export const FEATURES: Readonly<Record<string, FeatureInfo>> = {
  ...MEASURED_FEATURES,
  ...EMBEDDING_FEATURES,
};

/** In a read-aloud response, these are measured on the text that was asked for, even where there is a transcript. */
export function isJudgedByReference(name: string): boolean {
  const isOfSound = ['pronunciation', 'prosody'].includes(FEATURES[name].construct);
  return isOfSound || name in UTTERANCE_FLUENCY_FEATURES || name in IMPRESSION_FEATURES;
}

/** Such a feature may add to a score, but it names nothing that a speaker could work on, so it explains none. */
export function isHolistic(name: string): boolean {
  return name === 'soundProfile' || name in IMPRESSION_FEATURES;
}

/** Zechner, Bejar and Hemat (2007), Table 15. */
const TOEFL_VARIABLES = [
  'numutt',
  'numwds',
  'numdff',
  'numtok',
  'types',
  'ttratio',
  'numsil',
  'silpwd',
  'silmean',
  'silstdv',
  'segdur',
  'wpsec',
  'dpsec',
  'tpsec',
  'silpsec',
  'cvfull',
  'cospword',
];

/** Yoon, Bhat and Zechner (2012), section 5.2: their base model, and the features that they add to it. */
const BASE_MODEL = ['wdpchk', 'tpsecutt', 'normAM', 'phn_shift', 'stretimdev', 'lmscore'];
const VOCABULARY_PROFILE = Object.keys(SPOKEN_PROFILE).filter((name) => name !== 'coverage');

export const FEATURE_SETS = {
  /** It has no corpus feature, so a model of it holds nobody's transcript. */
  standard: [...Object.keys(STANDARD_FEATURES), ...EMBEDDING_FEATURE_NAMES],
  toefl: TOEFL_VARIABLES,
  base: BASE_MODEL,
  'base+ttr': [...BASE_MODEL, 'TTR'],
  'base+vocabulary': [...BASE_MODEL, 'TTR', ...VOCABULARY_PROFILE],
  all: Object.keys(FEATURES),
} satisfies Record<string, readonly string[]>;

export type FeatureSetName = keyof typeof FEATURE_SETS;
export const FEATURE_SET_NAMES = Object.keys(FEATURE_SETS) as [FeatureSetName, ...FeatureSetName[]];
