/** Features of intonation, rhythm and stress. All are measured on vowels. */
import { spokenWords, type TimedPhone, type Timeline } from '../alignment/timeline';
import { LEVEL_STEP } from '../signal/levels';
import { PITCH_STEP, type PitchTrack } from '../signal/pitch';
import { mean, quantile } from '../summary';
import type { Language } from '../text/language';
import { isNucleus } from '../text/phones';
import { duration, type Interval } from '../time';
import { defineFeatures, meanOf, standardDeviationOrNull } from './feature';
import type { AcousticEvidence } from './input';

export interface ProsodicEvidence {
  readonly vowels: readonly MeasuredVowel[];
  /** Those with primary stress in the dictionary, and those with none. Both are empty in a language without stress. */
  readonly stressed: readonly MeasuredVowel[];
  readonly unstressed: readonly MeasuredVowel[];
}

interface MeasuredVowel extends TimedPhone {
  /** The pitch of each voiced frame, in semitones above 1 Hz. */
  readonly semitones: readonly number[];
  /** In decibels. */
  readonly peakLevel: number;
}

/** The digits that end a vowel's name in ARPAbet. */
const STRESS_DIGIT = { primary: '1', none: '0' };
/** The ends of the pitch range. They are a convention, which keeps a few octave errors from setting it. */
const PITCH_RANGE_QUANTILES = { low: 0.1, high: 0.9 };

export function prosodicEvidenceOf(
  timeline: Timeline,
  { pitch, levels }: AcousticEvidence,
  language: Language,
): ProsodicEvidence {
  const phones = spokenWords(timeline).flatMap((word) => word.phones);
  const vowels = phones
    .filter(({ phone }) => isNucleus(phone))
    .map((vowel) => ({
      ...vowel,
      semitones: semitonesIn(pitch, vowel),
      peakLevel: peakLevelIn(levels, vowel),
    }));

  const stressMarked = language.digit === 'stress' ? vowels : [];
  return {
    vowels,
    stressed: stressMarked.filter(({ phone }) => phone.endsWith(STRESS_DIGIT.primary)),
    unstressed: stressMarked.filter(({ phone }) => phone.endsWith(STRESS_DIGIT.none)),
  };
}

export function semitonesIn(pitch: PitchTrack, { start, end }: Interval): number[] {
  const frameAt = (time: number): number => Math.max(0, Math.round((time - pitch.start) / PITCH_STEP));
  const frames = [...pitch.hertz.subarray(frameAt(start), frameAt(end))];
  return frames.filter((hertz) => hertz > 0).map((hertz) => 12 * Math.log2(hertz));
}

export function peakLevelIn(levels: Float32Array, { start, end }: Interval): number {
  return Math.max(...levels.subarray(Math.floor(start / LEVEL_STEP), Math.ceil(end / LEVEL_STEP)));
}

export const PROSODY_FEATURES = defineFeatures<ProsodicEvidence>('prosody', {
  stretimdev: {
    label: 'Stress timing',
    definition: 'The mean deviation of the time between stressed syllables.',
    unit: 's',
    direction: -1,
    value: stressIntervalDeviation,
  },
  pitchRange: {
    label: 'Pitch range',
    definition: 'From the 10th to the 90th percentile of pitch in vowels.',
    unit: 'semitones',
    direction: 1,
    value: pitchRange,
  },
  pitchSteps: {
    label: 'Pitch movement',
    definition: 'The median change of pitch from one vowel to the next.',
    unit: 'semitones',
    direction: 0,
    value: medianPitchStep,
  },
  npvi: {
    label: 'Rhythm',
    definition: 'The normalised pairwise variability of vowel lengths.',
    unit: 'index',
    direction: 1,
    value: ({ vowels }) => normalizedPairwiseVariability(vowels.map(duration)),
  },
  stressLength: {
    label: 'Stress by length',
    definition: 'The log ratio of stressed to unstressed vowel lengths.',
    unit: 'log',
    direction: 1,
    value: (prosody) => stressContrast(prosody, (vowel) => Math.log(duration(vowel))),
  },
  stressLoudness: {
    label: 'Stress by loudness',
    definition: 'How much louder stressed vowels are than unstressed ones.',
    unit: 'dB',
    direction: 1,
    value: (prosody) => stressContrast(prosody, ({ peakLevel }) => peakLevel),
  },
  loudnessSpread: {
    label: 'Loudness variation',
    definition: "The standard deviation of the vowels' peak levels.",
    unit: 'dB',
    direction: 0,
    value: ({ vowels }) => standardDeviationOrNull(vowels.map(({ peakLevel }) => peakLevel)),
  },
});

/**
 * From the base model of Yoon, Bhat and Zechner (2012), section 5.2. Their "mean deviation" is read as the mean
 * absolute deviation, and a stressed syllable's time as the middle of its vowel.
 */
function stressIntervalDeviation({ stressed }: ProsodicEvidence): number | null {
  const intervals = successiveDifferences(stressed.map(({ start, end }) => (start + end) / 2));
  if (intervals.length < 2) return null;
  const meanInterval = mean(intervals);
  return meanOf(intervals, (interval) => Math.abs(interval - meanInterval));
}

function pitchRange({ vowels }: ProsodicEvidence): number {
  const pitches = vowels.flatMap(({ semitones }) => semitones);
  return quantile(pitches, PITCH_RANGE_QUANTILES.high) - quantile(pitches, PITCH_RANGE_QUANTILES.low);
}

function medianPitchStep({ vowels }: ProsodicEvidence): number {
  const voiced = vowels.filter(({ semitones }) => semitones.length > 0);
  const medianPitches = voiced.map(({ semitones }) => quantile(semitones, 0.5));
  const stepSizes = successiveDifferences(medianPitches).map(Math.abs);
  return quantile(stepSizes, 0.5);
}

/** nPVI (Grabe and Low, 2002): the mean, over neighbouring durations a and b, of 100 |a − b| / ((a + b) / 2). */
function normalizedPairwiseVariability(durations: readonly number[]): number | null {
  const contrasts = durations.slice(1).map((current, index) => {
    const previous = durations[index];
    return (200 * Math.abs(current - previous)) / (current + previous);
  });
  return contrasts.length > 0 ? mean(contrasts) : null;
}

function stressContrast(
  { stressed, unstressed }: ProsodicEvidence,
  valueOf: (vowel: MeasuredVowel) => number,
): number {
  return mean(stressed.map(valueOf)) - mean(unstressed.map(valueOf));
}

function successiveDifferences(values: readonly number[]): number[] {
  return values.slice(1).map((value, index) => value - values[index]);
}
