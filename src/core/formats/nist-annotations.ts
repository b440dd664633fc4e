/** NIST's trn, stm and ctm files as transcripts to import and export. */
import { byCodePoints, groupBy } from '../collections';
import { Refusal } from '../refusal';
import type { Phrase } from '../text/word-alignment';
import {
  joinLabels,
  oneLine,
  singleTierAnnotation,
  TRANSCRIPT_TIER,
  WORD_TIER,
  OWN_TIER_SUFFIX,
  type Annotation,
  type AnnotationEntry,
  type Label,
} from './annotation';
import { IGNORED_SEGMENT_TEXT, parseCtm, parseStm, parseTrn, type NistSegment } from './nist';
import { nistWordsOfEach } from './nist-words';
import { candidateText, transcriptLabels } from './transcript';

/** Each response is written as a recording of one channel. */
const CHANNEL = 1;
/** sclite's label for the overall set. Without one, a first word such as `<unk>` would be taken for the label. */
const STM_LABEL = '<o>';

export function readTrn(file: string, text: string): AnnotationEntry[] {
  return entriesOf(parseTrn(file, text), (labels) => singleTierAnnotation(TRANSCRIPT_TIER, labels, false));
}

export function readStm(file: string, text: string): AnnotationEntry[] {
  return entriesOf(parseStm(file, text), (labels) => singleTierAnnotation(TRANSCRIPT_TIER, labels));
}

export function readCtm(file: string, text: string): AnnotationEntry[] {
  return entriesOf(parseCtm(file, text), (labels) => singleTierAnnotation(WORD_TIER, labels));
}

export function writeTrn(entries: readonly AnnotationEntry[]): string {
  return writeLines(entries, trnLines);
}

export function writeStm(entries: readonly AnnotationEntry[]): string {
  return writeLines(entries, stmLines);
}

export function writeCtm(entries: readonly AnnotationEntry[]): string {
  return writeLines(entries, ctmLines);
}

/** The id itself, if a NIST file can hold it. */
export function checkedNistId(id: string): string {
  if (/[\s()]/.test(id)) {
    throw new Refusal(`This format cannot hold the id "${id}", which has a space or a bracket.`);
  }
  return id;
}

/** A recording with several channels gives a response for each. */
function entriesOf(
  segments: readonly NistSegment[],
  annotationOf: (labels: readonly Label[]) => Annotation,
): AnnotationEntry[] {
  const entries: AnnotationEntry[] = [];
  for (const [recording, recordingSegments] of groupBy(segments, ({ id }) => id)) {
    const channels = groupBy(recordingSegments, ({ channel }) => channel.toLowerCase());
    for (const [channel, channelSegments] of channels) {
      const id = channels.size > 1 ? `${recording}-${channel}` : recording;
      entries.push([id, annotationOf(channelSegments.map(labelOf))]);
    }
  }
  return entries;
}

function labelOf({ start, end, speaker, phrases }: NistSegment): Label {
  const words = firstChoices(phrases).filter((word) => word.toLowerCase() !== IGNORED_SEGMENT_TEXT);
  return { start, end, speaker, text: words.join(' ') };
}

function firstChoices(phrases: readonly Phrase[]): string[] {
  return phrases.flatMap((phrase) =>
    typeof phrase === 'string' ? [phrase] : firstChoices(phrase.choices[0]),
  );
}

/** sclite wants its files sorted by id, and then by time. */
function writeLines(
  entries: readonly AnnotationEntry[],
  linesOf: (id: string, annotation: Annotation) => string[],
): string {
  const sorted = entries.toSorted(([first], [second]) => byCodePoints(first, second));
  const lines = sorted.flatMap(([id, annotation]) => linesOf(checkedNistId(id), annotation));
  return lines.map((line) => `${line}\n`).join('');
}

function trnLines(id: string, annotation: Annotation): string[] {
  const text = candidateText(joinLabels(transcriptLabels(annotation)));
  return [`${withoutSyntax(text)} (${id})`];
}

/** A stretch in which only someone else speaks is marked as not to be scored. */
function stmLines(id: string, annotation: Annotation): string[] {
  const labels = transcriptLabels(annotation);
  const wordsByLabel = nistWordsOfEach(labels.map(({ text }) => text));
  return labels.map(({ start, end, text, speaker = annotation.speaker ?? id }, index) => {
    const words = wordsByLabel[index].join(' ');
    const isOthers = words === '' && /\[other\b/i.test(text);
    const fields = [
      id,
      CHANNEL,
      oneLine(speaker).replaceAll(' ', '_'),
      start.toFixed(3),
      end.toFixed(3),
      STM_LABEL,
    ];
    return [...fields, isOthers ? IGNORED_SEGMENT_TEXT : words].join(' ').trimEnd();
  });
}

/** The words of a label share its time evenly. */
function ctmLines(id: string, annotation: Annotation): string[] {
  const labels = transcriptLabels(annotation, WORD_TIER + OWN_TIER_SUFFIX, WORD_TIER);
  const wordsByLabel = nistWordsOfEach(labels.map(({ text }) => text));
  const timedWords = labels.flatMap(({ start, end }, labelIndex) => {
    const words = wordsByLabel[labelIndex];
    const seconds = (end - start) / words.length;
    return words.map((word, index) => ({ word, start: start + index * seconds, seconds }));
  });
  return timedWords
    .sort((a, b) => a.start - b.start)
    .map(({ word, start, seconds }) => `${id} ${CHANNEL} ${start.toFixed(3)} ${seconds.toFixed(3)} ${word}`);
}

/** Drops or escapes the signs that sclite reads as alternatives and tags. */
function withoutSyntax(text: string): string {
  return oneLine(text.replace(/[{}@]/g, ' ')).replaceAll(';', '\\;');
}
