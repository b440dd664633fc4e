import { inEarmarkMarks } from '../text/foreign-marks';
import type { Interval } from '../time';

export interface Label extends Interval {
  readonly text: string;
  /** Where the file names who says it. */
  readonly speaker?: string;
}

/** One layer of labels over a recording, as in Praat and ELAN. */
export interface Tier extends Interval {
  readonly name: string;
  /** A point is a label that ends where it starts. */
  readonly kind: 'intervals' | 'points';
  readonly labels: readonly Label[];
  /** ELAN's participant. */
  readonly speaker?: string;
}

/** What any transcript file says about one recording. */
export interface Annotation extends Interval {
  readonly tiers: readonly Tier[];
  /** False where the file gave no times. */
  readonly isTimed: boolean;
  /** The id of the response's speaker. */
  readonly speaker?: string;
  /** The name under which the candidate speaks, where several do. */
  readonly candidate?: string;
  /** The name of the tier that holds the transcript, where that is known and need not be guessed. */
  readonly transcriptTier?: string;
  /** For the formats that link to it. */
  readonly recording?: RecordingLink;
  /** The ELAN document that it was read from, which holds more than tiers do. */
  readonly eaf?: string;
}

export interface RecordingLink {
  readonly url: string;
  /** From the folder of the transcript's file, so that the two can be moved together. */
  readonly relativeUrl: string;
}

/** An annotation with the id of its response. */
export type AnnotationEntry = readonly [id: string, annotation: Annotation];

export const TRANSCRIPT_TIER = 'transcript';
export const WORD_TIER = 'words';
export const PHONE_TIER = 'phones';
export const OTHER_SPEAKER_TIER = 'other speaker';
/** Added to the name of a tier of Earmark's, where an ELAN file has its own of that name. */
export const OWN_TIER_SUFFIX = ' (Earmark)';

/** The names of tiers that may hold a transcript, the likeliest first. The last is any name but that of phones. */
const TRANSCRIPT_TIER_NAMES = [
  /^(transcript|transcription|text|ort|utterances?|sentences?|phrase)$/i,
  /\bwords?\b/i,
  /^(?!.*phon)/i,
];

/** Praat's "To TextGrid (silences)" labels every interval with one of these words. */
function isFoundByLoudness({ text }: Label): boolean {
  return text === 'silent' || text === 'sounding';
}

export function singleTierAnnotation(name: string, labels: readonly Label[], isTimed = true): Annotation {
  const span = { start: 0, end: latestEnd(labels) };
  return { ...span, isTimed, tiers: [{ ...span, name, kind: 'intervals', labels }] };
}

export function untimedAnnotation(text: string): Annotation {
  return singleTierAnnotation(TRANSCRIPT_TIER, [{ start: 0, end: 0, text }], false);
}

/** 0 if there are no intervals. */
export function latestEnd(intervals: readonly Interval[]): number {
  return intervals.reduce((latest, { end }) => Math.max(latest, end), 0);
}

export function labelsWithText({ labels }: Tier): Label[] {
  return labels.filter(({ text }) => text.trim() !== '');
}

/** In time order and in Earmark's conventions, without the labels that only mark a pause. */
export function wordLabels(tier: Tier): Label[] {
  const converted = tier.labels.map((label) => ({ ...label, text: inEarmarkMarks(label.text) }));
  return labelsWithText({ ...tier, labels: converted }).sort((a, b) => a.start - b.start);
}

/** The tiers that could hold a transcript. */
export function speechTiers({ tiers }: Annotation): Tier[] {
  return tiers.filter((tier) => tier.kind === 'intervals' && !labelsWithText(tier).every(isFoundByLoudness));
}

/** One that is named as transcripts usually are, else the first. */
export function likeliestTier(tiers: readonly Tier[]): Tier | undefined {
  for (const pattern of TRANSCRIPT_TIER_NAMES) {
    const likely = tiers.find(({ name }) => pattern.test(name));
    if (likely) return likely;
  }
  return tiers[0];
}

export function joinLabels(labels: readonly Label[]): string {
  return oneLine(labels.map(({ text }) => text).join(' '));
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}
