import { chunked } from '../collections';
import { mean, sum } from '../summary';
import { wordForms } from '../text/tokens';
import { countsOf, entryOf, isContentWord, type WordList } from '../text/word-list';
import type { TextSource } from './adaptation';

export interface HeardWord {
  readonly form: string;
  readonly confidence: number;
  readonly seconds: number;
}

export interface Hypothesis {
  readonly prompt: string | null;
  readonly words: readonly HeardWord[];
}

/** Equations 1 and 2 of Chen, Evanini and Sun's paper. */
export const CRITERIA = {
  ConfPerWord: (words) => mean(words.map(({ confidence }) => confidence)),
  ConfPerSec: (words) =>
    sum(words.map(({ confidence, seconds }) => confidence * seconds)) /
    sum(words.map(({ seconds }) => seconds)),
} satisfies Record<string, (words: readonly HeardWord[]) => number>;

export interface Picking {
  readonly criterion: keyof typeof CRITERIA;
  readonly share: number;
  /** Whether responses are first cut into pieces of 10 to 15 words. */
  readonly pieces: boolean;
}

const LONGEST_PIECE = 15;

/** The share of the recogniser's own output of which it is surest. */
export function surest<Unit extends Hypothesis>(
  units: readonly Unit[],
  { criterion, share }: Picking,
): Unit[] {
  const ranked = units
    .flatMap((unit) => (unit.words.length > 0 ? [{ unit, confidence: CRITERIA[criterion](unit.words) }] : []))
    .sort((a, b) => b.confidence - a.confidence);
  return ranked.slice(0, Math.round(share * ranked.length)).map(({ unit }) => unit);
}

/** The same, as text for a language model. */
export function mostConfident(hypotheses: readonly Hypothesis[], picking: Picking): TextSource['sentences'] {
  const piecesOf = ({ prompt, words }: Hypothesis): Hypothesis[] =>
    chunked(words, Math.ceil(words.length / Math.ceil(words.length / LONGEST_PIECE))).map((part) => ({
      prompt,
      words: part,
    }));
  return surest(picking.pieces ? hypotheses.flatMap(piecesOf) : hypotheses, picking).map(
    ({ prompt, words }) => ({
      prompt,
      words: words.map(({ form }) => form).join(' '),
    }),
  );
}

const LONGEST_SENTENCE = 100;

/** Running text as sentences of word forms, each once, without lines that are mostly signs and numbers. */
export function cleanSentences(texts: readonly string[]): string[] {
  const sentences = texts
    .flatMap((text) => text.replace(/\[\d+\]|https?:\/\/\S+/g, '').split(/(?<=[.?!])\s+|(?<=[。？！])|\n/))
    .flatMap((sentence) => chunked(wordForms(sentence), LONGEST_SENTENCE))
    .filter((words) => words.filter((word) => /^[\p{L}'-]+$/u.test(word)).length >= 0.7 * words.length);
  return [...new Set(sentences.map((words) => words.join(' ')))];
}

const QUERY_WORDS = 3;
const MOST_QUERIES = 3;

/** The prompt's most telling words, a few at a time. They are only proposals: nothing is sent until the user says so. */
export function proposeQueries(prompt: string, general: WordList): string[] {
  const weighed = [...countsOf(wordForms(prompt).filter(isContentWord))].map(([word, count]) => ({
    word,
    weight: count * Math.log(1 + (entryOf(general, word)?.rank ?? general.highestRank)),
  }));
  return chunked(
    weighed.sort((a, b) => b.weight - a.weight).map(({ word }) => word),
    QUERY_WORDS,
  )
    .slice(0, MOST_QUERIES)
    .map((words) => words.join(' '));
}

/** The paragraphs that share a content word with the topic. */
export function relevantParagraphs(text: string, topic: string): string[] {
  const stems = new Set(
    wordForms(topic)
      .filter(isContentWord)
      .map((word) => word.slice(0, 5)),
  );
  return text
    .split('\n')
    .filter(
      (paragraph) => stems.size === 0 || wordForms(paragraph).some((word) => stems.has(word.slice(0, 5))),
    );
}
