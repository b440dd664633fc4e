/** What the pronunciation network is given: a row for each phone of an aligned text. */
import { lengthening, standardizedCost } from '../alignment/goodness';
import { unitIndex, type PhoneModel } from '../alignment/phone-model';
import type { AlignedWord, TimedPhone, Timeline } from '../alignment/timeline';
import type { WordEvidence } from '../alignment/word-evidence';
import type { AcousticEvidence } from '../features/input';
import { peakLevelIn, semitonesIn } from '../features/prosody';
import { FRAME_STEP } from '../signal/sampling';
import { clamp, mean, quantile, sum } from '../summary';
import { duration } from '../time';
import type { PhoneSound } from './phone-sounds';

/** An aligned text, with all that was measured of its recording. */
export interface MeasuredAlignment extends AcousticEvidence {
  readonly timeline: Timeline;
  /** For each word of the timeline, one for each of its phones. */
  readonly sounds: readonly (readonly PhoneSound[])[];
}

export interface PhoneRow {
  /** The place of its word in the timeline, and its own place in that word. */
  readonly word: number;
  readonly phone: number;
  /** The unit of the phone model that was expected, or −1. */
  readonly unit: number;
  readonly sound: Float32Array;
  /** The network in `models/` was trained on exactly these, so a change means training again. */
  readonly measures: readonly number[];
}

const WORD_MEASURES: readonly (keyof WordEvidence)[] = [
  'frameCost',
  'heardExactly',
  'heardPhones',
  'logProbability',
  'meanCost',
  'meanLength',
  'phoneCount',
  'recognizerLogProbability',
  'rivalLead',
  'worstCost',
];
const STRESS_DIGITS = ['0', '1', '2'];
/** A pitch is set against those of the phones within this many words. It is a judgement: about a short sentence. */
const PITCH_CONTEXT_WORDS = 4;
/** A wider step is more likely an octave error of the pitch tracker. */
const LARGEST_PITCH_STEP = 6;

/** A word that was not spoken, or has no phones, has no rows. */
export function phoneTableOf(alignment: MeasuredAlignment): PhoneRow[] {
  const { timeline, evidence, sounds, model, pitch, levels } = alignment;
  const pitches = timeline.words.map(({ phones }) => phones.map((phone) => semitonesIn(pitch, phone)));
  const extraSpeechBefore = extraSpeechFinder(timeline);

  return timeline.words.flatMap((word, index) => {
    const wordEvidence = evidence[index];
    if (!wordEvidence) return [];
    const around = pitches.slice(Math.max(0, index - PITCH_CONTEXT_WORDS), index + PITCH_CONTEXT_WORDS + 1);
    const usualPitch = quantile(around.flat(2), 0.5);
    const ofWord = [...WORD_MEASURES.map((name) => wordEvidence[name]), Math.log1p(extraSpeechBefore(word))];

    return word.phones.map((timed, phone) => ({
      word: index,
      phone,
      unit: unitIndex(model, timed.phone),
      sound: sounds[index][phone].vector,
      measures: [
        ...ofWord,
        ...placeMeasures(word, wordEvidence, phone),
        ...costMeasures(model, timed, sounds[index][phone]),
        ...pitchMeasures(pitches[index][phone], usualPitch),
        peakLevelIn(levels, timed),
      ],
    }));
  });
}

/** Gives the seconds of speech outside the text since the word before. Words must be asked for in order. */
function extraSpeechFinder({ gaps }: Timeline): (word: AlignedWord) => number {
  const extraSpeech = gaps.filter(({ kind }) => kind !== 'pause');
  let next = 0;
  return ({ time }) => {
    const first = next;
    while (time && next < extraSpeech.length && extraSpeech[next].start < time.start) next++;
    return sum(extraSpeech.slice(first, next).map(duration));
  };
}

function placeMeasures({ phones }: AlignedWord, evidence: WordEvidence, index: number): number[] {
  const isFirst = index === 0;
  const isLast = index === phones.length - 1;
  return [
    Number(isFirst),
    Number(isLast),
    isFirst ? Math.sqrt(Math.max(0, evidence.pauseBefore)) : 0,
    isLast ? Math.sqrt(Math.max(0, evidence.pauseAfter)) : 0,
    ...STRESS_DIGITS.map((digit) => Number(phones[index].phone.endsWith(digit))),
  ];
}

function costMeasures(model: PhoneModel, timed: TimedPhone, { unitCosts }: PhoneSound): number[] {
  const unit = unitIndex(model, timed.phone);
  return [
    timed.cost,
    standardizedCost(model, timed.phone, timed.cost),
    unitCosts[unit] ?? timed.cost,
    Math.min(...unitCosts.filter((_, rival) => rival !== unit)),
    lengthening(model, timed),
    Math.log(Math.max(duration(timed), FRAME_STEP)),
    ...unitCosts,
  ];
}

/** Whether the phone is voiced, how high it lies, and how far it rises, in semitones. */
function pitchMeasures(semitones: readonly number[], usualPitch: number): number[] {
  if (semitones.length === 0) return [0, 0, 0];
  const steps = [mean(semitones) - usualPitch, semitones[semitones.length - 1] - semitones[0]];
  return [1, ...steps.map((step) => clamp(step, -LARGEST_PITCH_STEP, LARGEST_PITCH_STEP))];
}
