/** Cuts a reading of a passage into utterances, and pairs its words, syllables and phones with a standard reading's. */
import type { AlignedWord, SpokenWord, TimedPhone, Timeline } from '../alignment/timeline';
import { mean } from '../summary';
import { basePhone, isNucleus } from '../text/phones';
import { wordForms } from '../text/tokens';
import { alignWords } from '../text/word-alignment';
import type { Interval } from '../time';

export type ComparisonSide = 'reading' | 'standard';
export type BothSides<Value> = Readonly<Record<ComparisonSide, Value>>;

/** When a word, syllable or phone was said in the reading, and when in the standard. */
export interface PairedSegment extends BothSides<Interval> {
  readonly label: string;
}

export const SEGMENT_UNITS = ['syllable', 'phone', 'word'] as const;
export type SegmentUnit = (typeof SEGMENT_UNITS)[number];

export interface PairedUtterance {
  readonly text: string;
  /** Why it is left out, if it is. */
  readonly fault: 'skipped' | 'misread' | null;
  readonly units: Readonly<Record<SegmentUnit, readonly PairedSegment[]>>;
}

const ENDS_UTTERANCE = /[.,;:?!…—。，、；：？！]["'”’」』)）]*$/;
const ENDS_SENTENCE = /[.?!…。？！]["'”’」』)）]*$/;
const ABBREVIATION = /^(mr|mrs|ms|dr|st|prof|[a-z](\.[a-z])+)$/;
const SPACE_BETWEEN_HANZI = /(?<=[\p{Script=Han}。，、；：？！]) (?=\p{Script=Han})/gu;
/** The label of a syllable that is not its word's first. */
const LATER_SYLLABLE = '·';

// These limits are judgements, not fitted values.
/** An utterance with a smaller share of its words found in the reading was skipped. */
const SKIPPED_BELOW_SHARE = 0.4;
/** One with more found than that, but less than this, was misread. */
const MISREAD_BELOW_SHARE = 0.7;
/** An utterance was also misread if its phones have a lower mean pronunciation score, which runs from 0 to 1. */
const MISREAD_BELOW_PHONE_SCORE = 0.35;

/** Readings of one passage have one key, whatever its case and punctuation. */
export function passageKey(text: string): string {
  return wordForms(text).join(' ');
}

/**
 * Cuts the standard at its punctuation, and pairs each word with the reader's. A gap in one utterance shifts
 * no other.
 */
export function pairUtterances(reading: Timeline, standard: Timeline): PairedUtterance[] {
  const isWord = ({ kind }: AlignedWord): boolean => kind === 'word';
  const words = { reading: reading.words.filter(isWord), standard: standard.words.filter(isWord) };
  const matches = alignedPairs(words, ({ form }) => form).filter((pair) => pair.isSame);
  const partners = new Map(matches.map((pair) => [pair.standard, pair.reading]));
  return splitAtPunctuation(standard.words).map((utterance) => pairUtterance(utterance, partners));
}

/** Whether an utterance ends at a full stop, and not at a comma or the like. */
export function endsSentence(utteranceText: string): boolean {
  return ENDS_SENTENCE.test(utteranceText);
}

/** With spaces between them, except in Chinese. */
export function joinTexts(texts: readonly string[]): string {
  return texts.join(' ').replace(SPACE_BETWEEN_HANZI, '');
}

/** From the start of the first segment to the end of the last, on one side. */
export function spanOfSegments(segments: readonly PairedSegment[], side: ComparisonSide): Interval {
  return { start: segments[0][side].start, end: segments[segments.length - 1][side].end };
}

function splitAtPunctuation(words: readonly AlignedWord[]): AlignedWord[][] {
  const utterances: AlignedWord[][] = [[]];
  for (const word of words) {
    if (word.kind === 'word') utterances[utterances.length - 1].push(word);
    if (ENDS_UTTERANCE.test(word.text) && !ABBREVIATION.test(word.form)) utterances.push([]);
  }
  return utterances.filter((utterance) => utterance.length > 0);
}

function pairUtterance(
  standardWords: readonly AlignedWord[],
  partners: ReadonlyMap<AlignedWord, AlignedWord>,
): PairedUtterance {
  const pairs = standardWords.flatMap((standard) => {
    const reading = partners.get(standard);
    return isSpoken(standard) && isSpoken(reading) ? [{ standard, reading }] : [];
  });
  return {
    text: joinTexts(standardWords.map(({ text }) => text)),
    fault: faultOf(pairs, standardWords.length),
    units: {
      word: pairs.map(wordSegment),
      syllable: pairs.flatMap(syllableSegments),
      phone: pairs.flatMap(phoneSegments),
    },
  };
}

function isSpoken(word: AlignedWord | undefined): word is SpokenWord {
  return Boolean(word?.time);
}

function faultOf(pairs: readonly BothSides<SpokenWord>[], wordCount: number): PairedUtterance['fault'] {
  const shareFound = pairs.length / wordCount;
  if (shareFound < SKIPPED_BELOW_SHARE) return 'skipped';
  const phoneScores = pairs.flatMap(({ reading }) => reading.phones.map(({ score }) => score));
  const isGarbled = mean(phoneScores) < MISREAD_BELOW_PHONE_SCORE;
  return shareFound < MISREAD_BELOW_SHARE || isGarbled ? 'misread' : null;
}

function wordSegment({ standard, reading }: BothSides<SpokenWord>): PairedSegment {
  return { label: standard.form, standard: standard.time, reading: reading.time };
}

/** A word that was said with another number of syllables is paired whole. */
function syllableSegments(word: BothSides<SpokenWord>): PairedSegment[] {
  const standard = syllableSpans(word.standard.phones);
  const reading = syllableSpans(word.reading.phones);
  if (standard.length !== reading.length || standard.length < 2) return [wordSegment(word)];
  return standard.map((span, index) => ({
    label: index === 0 ? word.standard.form : LATER_SYLLABLE,
    standard: span,
    reading: reading[index],
  }));
}

/** Each syllable after the first begins with the consonant before its nucleus, if there is one. */
function syllableSpans(phones: readonly TimedPhone[]): Interval[] {
  const nuclei = [...phones.keys()].filter((index) => isNucleus(phones[index].phone));
  const starts = nuclei.map((nucleus, syllable) => {
    if (syllable === 0) return 0;
    return isNucleus(phones[nucleus - 1].phone) ? nucleus : nucleus - 1;
  });
  return starts.map((first, syllable) => {
    const last = (starts[syllable + 1] ?? phones.length) - 1;
    return { start: phones[first].start, end: phones[last].end };
  });
}

/** A phone is paired with whatever was said in its place. */
function phoneSegments(word: BothSides<SpokenWord>): PairedSegment[] {
  const phones = { standard: word.standard.phones, reading: word.reading.phones };
  const pairs = alignedPairs(phones, ({ phone }) => basePhone(phone));
  return pairs.map(({ standard, reading }) => ({ label: standard.phone, standard, reading }));
}

/**
 * The items that the cheapest alignment of their keys sets against each other. Insertions and deletions are
 * left out.
 */
function alignedPairs<Item>(
  { standard, reading }: BothSides<readonly Item[]>,
  keyOf: (item: Item) => string,
): (BothSides<Item> & { readonly isSame: boolean })[] {
  const pairs = [];
  let standardIndex = 0;
  let readingIndex = 0;
  for (const { kind } of alignWords(standard.map(keyOf), reading.map(keyOf))) {
    if (kind === 'correct' || kind === 'substitution') {
      pairs.push({
        standard: standard[standardIndex],
        reading: reading[readingIndex],
        isSame: kind === 'correct',
      });
    }
    if (kind !== 'insertion') standardIndex++;
    if (kind !== 'deletion') readingIndex++;
  }
  return pairs;
}
