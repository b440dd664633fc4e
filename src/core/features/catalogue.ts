import { CORPUS_FEATURES, IMPORTED_PROFILE } from './corpus';
import { COUNT_FEATURES, ENGLISH_FEATURES } from './counts';
import type { FeatureInfo } from './feature';
import { PRONUNCIATION_FEATURES, READING_FEATURES } from './pronunciation';
import { PROSODY_FEATURES } from './prosody';
import { TIMING_FEATURES } from './timing';
import { PROMPT_FEATURES, SPOKEN_PROFILE, WRITTEN_PROFILE } from './vocabulary';

const compared = (label: string, definition: string, unit: string): FeatureInfo => ({
  construct: 'comparison',
  label,
  definition,
  unit,
  direction: -1,
});

/** Means over a reading's utterances, against the standard reading of its text. */
export const COMPARISON_FEATURES = {
  duration_distance: compared(
    'Duration distance',
    'The root mean square difference of standardised syllable lengths.',
    'z',
  ),
  f0_distance: compared(
    'Pitch distance',
    'The root mean square difference of standardised pitch contours.',
    'z',
  ),
  spectral_distance: compared(
    'Spectral distance',
    'The mean distance of PLP frames along the best time warp.',
    'distance',
  ),
  pauses: compared('Pauses per utterance', 'Silences within an utterance.', 'ratio'),
};

/** Scores that a model learns from a whole vector, and then uses as one feature among the others. */
export const PROFILE_FEATURES = {
  soundProfile: {
    construct: 'pronunciation',
    label: 'Overall sound',
    definition:
      "A ridge regression on the encoder's frames, averaged over the speech, for what the named features leave unexplained.",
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

const OWN_FEATURES = {
  ...COUNT_FEATURES,
  ...TIMING_FEATURES,
  ...ENGLISH_FEATURES,
  ...SPOKEN_PROFILE,
  ...PRONUNCIATION_FEATURES,
  ...PROSODY_FEATURES,
  ...READING_FEATURES,
  ...PROMPT_FEATURES,
};

/** The columns of the features table, in order. */
export const MEASURED_FEATURES: Readonly<Record<string, FeatureInfo>> = {
  ...OWN_FEATURES,
  ...COMPARISON_FEATURES,
  ...CORPUS_FEATURES,
  ...WRITTEN_PROFILE,
  ...IMPORTED_PROFILE,
};

export const FEATURES: Readonly<Record<string, FeatureInfo>> = { ...MEASURED_FEATURES, ...PROFILE_FEATURES };

const BASE = ['wdpchk', 'tpsecutt', 'normAM', 'phn_shift', 'stretimdev', 'lmscore'];
const TABLE_15 =
  'numutt numwds numdff numtok types ttratio numsil silpwd silmean silstdv segdur wpsec dpsec tpsec silpsec cvfull cospword';

export const FEATURE_SETS = {
  /** All that depends on the response alone, and the profiles. A model of these holds nobody's words. */
  standard: [...Object.keys(OWN_FEATURES), ...Object.keys(PROFILE_FEATURES)],
  /** Zechner, Bejar and Hemat (2007), Table 15. */
  toefl: TABLE_15.split(' '),
  /** Yoon, Bhat and Zechner (2012). */
  base: BASE,
  'base+ttr': [...BASE, 'TTR'],
  'base+vocabulary': [...BASE, 'TTR', ...Object.keys(SPOKEN_PROFILE).filter((name) => name !== 'coverage')],
  all: Object.keys(FEATURES),
} satisfies Record<string, readonly string[]>;

export type FeatureSetName = keyof typeof FEATURE_SETS;
export const FEATURE_SET_NAMES = Object.keys(FEATURE_SETS) as [FeatureSetName, ...FeatureSetName[]];
