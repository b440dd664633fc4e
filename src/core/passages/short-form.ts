/** Proposes a shorter form of each passage from its best sentences, and says how reliable that would be. */
import { admissible } from '../agreement/intervals';
import { spearmanBrown } from '../agreement/true-scores';
import { groupBy } from '../collections';
import { undefinedBecause, type Statistic } from '../statistic';
import { correlation, mean } from '../summary';
import { rankSentences, sizeOfShare, type SentenceGoodness } from './goodness';
import { sentenceKey, type PassageSentence, type RatedReader } from './sentences';
import { endsSentence, joinTexts } from './utterances';
import { ACOUSTIC_DISTANCES, DEFAULT_VARIANTS } from './variants';

export interface ShortForm {
  readonly passage: string;
  /** The texts of whole sentences, in the order of the passage. */
  readonly sentences: readonly string[];
  /** How many the passage has. */
  readonly sentenceCount: number;
  /** Of the duration distances of these sentences' utterances, and of all the passage's. */
  readonly reliability: Statistic;
  readonly wholeReliability: Statistic;
}

/** Distances are measured between any two punctuation marks, but a reader must be given whole sentences. */
interface WholeSentence {
  readonly text: string;
  /** Those of its utterances that have enough readers to be ranked. */
  readonly ranked: readonly SentenceGoodness[];
}

/** One reader's distances, by sentence key. */
type ReaderDistances = ReadonlyMap<string, number | undefined>;

/** A passage has a form if any of its utterances has enough readers to be ranked. `texts` is by sentence key. */
export function shortForms(
  readers: readonly RatedReader[],
  share: number,
  texts: Readonly<Record<string, string>>,
): ShortForm[] {
  const durations = readers.map((reader) => distancesOf(reader, DEFAULT_VARIANTS.duration_distance));
  const byPassage = groupBy(combinedGoodness(readers), ({ passage }) => passage);
  return [...byPassage].map(([passage, utterances]) => {
    const sentences = wholeSentences(passage, utterances, texts);
    const chosen = bestWholeSentences(sentences, share);
    const chosenUtterances = chosen.flatMap(({ ranked }) => ranked);
    return {
      passage,
      sentences: chosen.map(({ text }) => text),
      sentenceCount: sentences.length,
      reliability: standardizedAlpha(durations, chosenUtterances),
      wholeReliability: standardizedAlpha(durations, utterances),
    };
  });
}

/** Each utterance's mean goodness over the acoustic distances. */
function combinedGoodness(readers: readonly RatedReader[]): SentenceGoodness[] {
  const rankings = ACOUSTIC_DISTANCES.flatMap((name) => rankSentences(readers, DEFAULT_VARIANTS[name]));
  const byUtterance = groupBy(rankings, sentenceKey);
  return [...byUtterance.values()].map((own) => ({
    ...own[0],
    shrunk: mean(own.map(({ shrunk }) => shrunk)),
  }));
}

function wholeSentences(
  passage: string,
  utterances: readonly SentenceGoodness[],
  texts: Readonly<Record<string, string>>,
): WholeSentence[] {
  const textAt = (index: number): string | undefined => texts[sentenceKey({ passage, index })];
  const sentences: WholeSentence[] = [];
  let parts: string[] = [];
  for (let last = 0; textAt(last) !== undefined; last++) {
    const text = String(textAt(last));
    parts.push(text);
    if (!endsSentence(text) && textAt(last + 1) !== undefined) continue;
    const first = last + 1 - parts.length;
    const ranked = utterances.filter(({ index }) => index >= first && index <= last);
    sentences.push({ text: joinTexts(parts), ranked });
    parts = [];
  }
  return sentences;
}

/** By the mean goodness of their utterances, which is the better the lower. They keep the passage's order. */
function bestWholeSentences(sentences: readonly WholeSentence[], share: number): WholeSentence[] {
  const goodnessOf = ({ ranked }: WholeSentence): number => mean(ranked.map(({ shrunk }) => shrunk));
  const judged = sentences.filter(({ ranked }) => ranked.length > 0);
  const bestFirst = judged.toSorted((a, b) => goodnessOf(a) - goodnessOf(b));
  const best = new Set(bestFirst.slice(0, sizeOfShare(share, sentences.length)));
  return sentences.filter((sentence) => best.has(sentence));
}

function distancesOf({ sentences }: RatedReader, variant: string): ReaderDistances {
  return new Map(sentences.map((sentence) => [sentenceKey(sentence), sentence.distances[variant]]));
}

/**
 * Cronbach's (1951) alpha in its standardised form: k r / (1 + (k − 1) r), for k sentences whose mean
 * correlation is r.
 */
function standardizedAlpha(
  readers: readonly ReaderDistances[],
  sentences: readonly PassageSentence[],
): Statistic {
  const keys = sentences.map(sentenceKey);
  const correlations = keys.flatMap((key, position) =>
    keys.slice(0, position).map((earlier) => correlationBetween(readers, key, earlier)),
  );
  const known = correlations.filter(Number.isFinite);
  if (known.length === 0) return undefinedBecause('It needs two utterances with readers in common.');
  if (mean(known) <= 0) return undefinedBecause("The utterances' distances do not rise and fall together.");
  return admissible(spearmanBrown(mean(known), keys.length), 'varianceRatio');
}

/** Over the readers who read both sentences. */
function correlationBetween(
  readers: readonly ReaderDistances[],
  firstKey: string,
  secondKey: string,
): number {
  const firsts: number[] = [];
  const seconds: number[] = [];
  for (const distances of readers) {
    const first = distances.get(firstKey);
    const second = distances.get(secondKey);
    if (first === undefined || second === undefined) continue;
    firsts.push(first);
    seconds.push(second);
  }
  return correlation(firsts, seconds);
}
