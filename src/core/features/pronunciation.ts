/**
 * Features of how well the phones and words were pronounced. `normAM` and `phn_shift` are from the base model of
 * Yoon, Bhat and Zechner (2012), section 5.2. Their acoustic model is an HMM recogniser, and the phone model stands
 * in for it.
 */
import { lengthening, standardizedCost } from '../alignment/goodness';
import type { PhoneModel } from '../alignment/phone-model';
import type { AlignedWord, TimedPhone, Timeline } from '../alignment/timeline';
import type { WordEvidence } from '../alignment/word-evidence';
import { FRAME_STEP } from '../signal/sampling';
import { mean, quantile } from '../summary';
import { isNucleus } from '../text/phones';
import { duration } from '../time';
import { defineFeatures, meanOf, shareWhere, standardDeviationOrNull } from './feature';
import type { AcousticEvidence } from './input';

/** The candidate's own words that were found in the audio, and their phones. There is at least one. */
export interface PronunciationEvidence {
  readonly words: readonly (AlignedWord & { readonly evidence: WordEvidence })[];
  readonly phones: readonly MeasuredPhone[];
}

interface MeasuredPhone extends TimedPhone {
  readonly isVowel: boolean;
  /** Goodness of pronunciation (Witt and Young, 2000), as a z-score among good speakers. Higher is better. */
  readonly goodness: number;
  /** The logarithm of its length over the usual length of this phone. */
  readonly logLengthRatio: number;
}

const FRAMES_PER_SECOND = 1 / FRAME_STEP;
/** A phone is poor when its goodness is this many standard deviations below good speakers'. It is a convention. */
const POOR_PHONE_DEVIATIONS = 3;
/** The quantile that stands for the weakest words. It is a judgement: the very weakest may be an error of alignment. */
const WEAK_WORD_QUANTILE = 0.1;

export function pronunciationEvidenceOf(
  timeline: Timeline,
  { model, evidence }: AcousticEvidence,
): PronunciationEvidence | null {
  const words = timeline.words.flatMap((word, index) =>
    word.kind === 'word' && evidence[index] ? [{ ...word, evidence: evidence[index] }] : [],
  );
  const phones = words.flatMap((word) => word.phones).map((phone) => measurePhone(model, phone));
  return phones.length > 0 ? { words, phones } : null;
}

function measurePhone(model: PhoneModel, timed: TimedPhone): MeasuredPhone {
  return {
    ...timed,
    isVowel: isNucleus(timed.phone),
    goodness: -standardizedCost(model, timed.phone, timed.cost),
    logLengthRatio: lengthening(model, timed),
  };
}

export const PRONUNCIATION_FEATURES = defineFeatures<PronunciationEvidence>('pronunciation', {
  normAM: {
    label: 'Acoustic score',
    definition:
      'The log-likelihood ratio of the words against the best phones, for each second, over the phones per second.',
    unit: 'nats',
    direction: 1,
    value: normalizedAcousticScore,
  },
  phn_shift: {
    label: 'Vowel length shift',
    definition: "The mean distance of log vowel lengths from good speakers', at equal tempo.",
    unit: 'log',
    direction: -1,
    value: vowelLengthShift,
  },
  gop: {
    label: 'Pronunciation goodness',
    definition: "Mean goodness of the phones, in spreads from good speakers'.",
    unit: 'z',
    direction: 1,
    value: ({ phones }) => meanGoodness(phones),
  },
  vowelGop: {
    label: 'Vowel goodness',
    definition: 'The same for vowels.',
    unit: 'z',
    direction: 1,
    value: ({ phones }) => meanGoodness(phones.filter(({ isVowel }) => isVowel)),
  },
  consonantGop: {
    label: 'Consonant goodness',
    definition: 'The same for consonants.',
    unit: 'z',
    direction: 1,
    value: ({ phones }) => meanGoodness(phones.filter(({ isVowel }) => !isVowel)),
  },
  poorPhones: {
    label: 'Poor phones',
    definition: `The share of phones more than ${POOR_PHONE_DEVIATIONS} spreads worse than good speakers'.`,
    unit: 'share',
    direction: -1,
    value: ({ phones }) => shareWhere(phones, ({ goodness }) => goodness < -POOR_PHONE_DEVIATIONS),
  },
  vowelAccuracy: {
    label: 'Vowels said right',
    definition: 'The mean pronunciation score of the vowels.',
    unit: 'share',
    direction: 1,
    value: ({ phones }) => meanScore(phones.filter(({ isVowel }) => isVowel)),
  },
  consonantAccuracy: {
    label: 'Consonants said right',
    definition: 'The mean pronunciation score of the consonants.',
    unit: 'share',
    direction: 1,
    value: ({ phones }) => meanScore(phones.filter(({ isVowel }) => !isVowel)),
  },
  wordGoodness: {
    label: 'Word scores',
    definition: 'The mean pronunciation score of the words.',
    unit: 'share',
    direction: 1,
    value: ({ words }) => mean(wordScores(words)),
  },
  weakWordGoodness: {
    label: 'Weakest words',
    definition: 'The score that a tenth of the words fall below.',
    unit: 'share',
    direction: 1,
    value: ({ words }) => quantile(wordScores(words), WEAK_WORD_QUANTILE),
  },
  mispronounced: {
    label: 'Mispronounced words',
    definition: 'The share of words labelled mispronounced.',
    unit: 'share',
    direction: -1,
    value: ({ words }) => shareWhere(words, ({ label }) => label === 'mispronounced'),
  },
  wrongStress: {
    label: 'Wrong word stress',
    definition: 'The share of words that are marked for stress on the wrong syllable.',
    unit: 'share',
    direction: -1,
    value: ({ words }) => shareWhere(words, ({ hasWrongStress }) => Boolean(hasWrongStress)),
  },
  intelligibility: {
    label: 'Intelligibility',
    definition: "The mean log probability of the words under Whisper's decoder.",
    unit: 'nats',
    direction: 1,
    value: ({ words }) => meanOf(words, ({ evidence }) => evidence.logProbability),
  },
  wordClarity: {
    label: 'Word clarity',
    definition: 'How little the decoder prefers other words, as a mean log ratio.',
    unit: 'nats',
    direction: 1,
    value: ({ words }) => meanOf(words, ({ evidence }) => -evidence.rivalLead),
  },
  confidence: {
    label: 'Word confidence',
    definition: 'The mean chance that a word is what was said.',
    unit: 'share',
    direction: 1,
    value: ({ words }) => meanOf(words, ({ confidence }) => confidence ?? 0),
  },
  phoneTempo: {
    label: 'Phone length',
    definition: 'The mean log ratio of phone lengths to the usual ones.',
    unit: 'log',
    direction: -1,
    value: ({ phones }) => mean(logLengthRatios(phones)),
  },
  phoneTempoSpread: {
    label: 'Uneven phone lengths',
    definition: 'The standard deviation of that ratio.',
    unit: 'log',
    direction: -1,
    value: ({ phones }) => standardDeviationOrNull(logLengthRatios(phones)),
  },
});

/** The score per second over the phones per second. The seconds cancel, which leaves the mean score of a phone. */
function normalizedAcousticScore({ phones }: PronunciationEvidence): number {
  const totalCosts = phones.map((phone) => FRAMES_PER_SECOND * phone.cost * duration(phone));
  return -mean(totalCosts);
}

/** The paper's "normalized vowel durations" are read as log lengths, less the speaker's mean over all phones. */
function vowelLengthShift({ phones }: PronunciationEvidence): number | null {
  const tempo = mean(logLengthRatios(phones));
  const vowels = phones.filter(({ isVowel }) => isVowel);
  return meanOf(vowels, ({ logLengthRatio }) => Math.abs(logLengthRatio - tempo));
}

function meanGoodness(phones: readonly MeasuredPhone[]): number | null {
  return meanOf(phones, ({ goodness }) => goodness);
}

function meanScore(phones: readonly MeasuredPhone[]): number | null {
  return meanOf(phones, ({ score }) => score);
}

function logLengthRatios(phones: readonly MeasuredPhone[]): number[] {
  return phones.map(({ logLengthRatio }) => logLengthRatio);
}

function wordScores(words: readonly AlignedWord[]): number[] {
  return words.map(({ score }) => score ?? 0);
}
