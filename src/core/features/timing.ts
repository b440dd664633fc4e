/** Features of the rate of speech and its silences. */
import { defineFeatures, meanOf, standardDeviationOrNull, type FeatureDefinitions } from './feature';
import { LEXICAL_FEATURES } from './lexical';
import { disfluencyCount } from './lexical-counts';
import type { SpeechTiming } from './speech-timing';

/**
 * Zechner, Bejar and Hemat (2007), Table 15. It says of `numsil` alone that silences between utterances are left out.
 * Here they are left out of all of these. The paper gives no thresholds, so those are settings.
 */
const TABLE_15_FEATURES: FeatureDefinitions<SpeechTiming> = {
  // With audio, this takes the place of the count of sentences.
  numutt: { ...LEXICAL_FEATURES.numutt, value: ({ utterances }) => utterances },

  ...defineFeatures<SpeechTiming>('length', {
    segdur: {
      label: 'Speaking time',
      definition: 'The total length of the utterances.',
      unit: 's',
      direction: 1,
      value: ({ utteranceSeconds }) => utteranceSeconds,
    },
  }),

  ...defineFeatures<SpeechTiming>('fluency', {
    numsil: {
      label: 'Silences',
      definition: 'Silences within utterances.',
      unit: 'count',
      direction: -1,
      value: ({ withinUtteranceSilences }) => withinUtteranceSilences.length,
    },
    silpwd: {
      label: 'Silences per word',
      definition: 'numsil / numwds.',
      unit: 'ratio',
      direction: -1,
      value: ({ withinUtteranceSilences, counts }) => withinUtteranceSilences.length / counts.words.length,
    },
    silmean: {
      label: 'Silence length',
      definition: 'The mean length of those silences.',
      unit: 's',
      direction: -1,
      value: ({ withinUtteranceSilences }) => meanOf(withinUtteranceSilences, (seconds) => seconds),
    },
    silstdv: {
      label: 'Silence spread',
      definition: 'The standard deviation of their lengths.',
      unit: 's',
      direction: -1,
      value: ({ withinUtteranceSilences }) => standardDeviationOrNull(withinUtteranceSilences),
    },
    wpsec: {
      label: 'Speaking rate',
      definition: 'numwds / segdur.',
      unit: 'per s',
      direction: 1,
      value: ({ counts, utteranceSeconds }) => counts.words.length / utteranceSeconds,
    },
    dpsec: {
      label: 'Disfluency rate',
      definition: 'numdff / segdur.',
      unit: 'per s',
      direction: -1,
      value: ({ counts, utteranceSeconds }) => disfluencyCount(counts) / utteranceSeconds,
    },
    tpsec: {
      label: 'New words per second',
      definition: 'types / segdur.',
      unit: 'per s',
      direction: 1,
      value: ({ counts, utteranceSeconds }) => counts.types.size / utteranceSeconds,
    },
    silpsec: {
      label: 'Silence rate',
      definition: 'numsil / segdur.',
      unit: 'per s',
      direction: -1,
      value: ({ withinUtteranceSilences, utteranceSeconds }) =>
        withinUtteranceSilences.length / utteranceSeconds,
    },
  }),
};

/** The fluency features in the base model of Yoon, Bhat and Zechner (2012), section 5.2. */
const BASE_MODEL_FEATURES = defineFeatures<SpeechTiming>('fluency', {
  wdpchk: {
    label: 'Chunk length',
    definition: 'Mean words between long silences.',
    unit: 'words',
    direction: 1,
    value: ({ counts, chunks }) => counts.words.length / chunks,
  },
  // The paper says only "types per second", which would repeat `tpsec`. It is read as over the whole time.
  tpsecutt: {
    label: 'New words per second overall',
    definition: 'types over the time from the first word to the last.',
    unit: 'per s',
    direction: 1,
    value: ({ counts, totalSeconds }) => counts.types.size / totalSeconds,
  },
});

/**
 * Measures of speed and breakdown fluency that are in neither paper. These count the silences between utterances
 * too.
 */
export const UTTERANCE_FLUENCY_FEATURES = defineFeatures<SpeechTiming>('fluency', {
  syllableRate: {
    label: 'Syllable rate',
    definition: 'Syllables over the time from the first word to the last.',
    unit: 'per s',
    direction: 1,
    value: ({ syllables, totalSeconds }) => syllables / totalSeconds,
  },
  articulationRate: {
    label: 'Articulation rate',
    definition: 'Syllables over that time without silences.',
    unit: 'per s',
    direction: 1,
    value: ({ syllables, phonationSeconds }) => syllables / phonationSeconds,
  },
  runLength: {
    label: 'Run length',
    definition: 'Mean syllables between silences.',
    unit: 'syllables',
    direction: 1,
    value: ({ syllables, silences }) => syllables / (silences.length + 1),
  },
  pauseShare: {
    label: 'Time in silence',
    definition: 'The share of the time that is silence, between utterances too.',
    unit: 'share',
    direction: -1,
    value: ({ phonationSeconds, totalSeconds }) => 1 - phonationSeconds / totalSeconds,
  },
  longestPause: {
    label: 'Longest silence',
    definition: 'The longest silence between two words; 0 if there is none.',
    unit: 's',
    direction: -1,
    value: ({ silences }) => silences.reduce((longest, { seconds }) => Math.max(longest, seconds), 0),
  },
  longPauses: {
    label: 'Long silences',
    definition: 'Long silences for each word.',
    unit: 'ratio',
    direction: -1,
    value: ({ silences, counts }) => silences.filter(({ isLong }) => isLong).length / counts.words.length,
  },
  midClausePauses: {
    label: 'Mid-clause silences',
    definition: 'Silences at neither punctuation nor a conjunction, for each word.',
    unit: 'ratio',
    direction: -1,
    value: ({ silences, counts }) =>
      silences.filter(({ isMidClause }) => isMidClause).length / counts.words.length,
  },
  extraSpeech: {
    label: 'Speech outside the text',
    definition: 'The share of sounding time that belongs to no word of the text.',
    unit: 'share',
    direction: -1,
    value: ({ extraSpeechSeconds, phonationSeconds }) => extraSpeechSeconds / phonationSeconds,
  },
});

export const TIMING_FEATURES = {
  ...TABLE_15_FEATURES,
  ...BASE_MODEL_FEATURES,
  ...UTTERANCE_FLUENCY_FEATURES,
};
