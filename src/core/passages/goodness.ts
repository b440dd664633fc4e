/**
 * A sentence's goodness (the paper's section 3) is the correlation of its readers' distances with their scores. A good
 * sentence has a strongly negative one: the further from the standard, the lower the score.
 */
import { groupBy } from '../collections';
import { NORMAL_95 } from '../distributions';
import type { ConfidenceInterval } from '../statistic';
import { clamp, correlation, mean } from '../summary';
import { sentenceKey, type PassageSentence, type RatedReader } from './sentences';

export interface SentenceGoodness extends PassageSentence {
  readonly r: number;
  readonly interval: ConfidenceInterval;
  /** r drawn toward the mean of all sentences, the more so the fewer its readers. */
  readonly shrunk: number;
}

/** A correlation, with Fisher's (1921) z = atanh(r) and the sampling variance of z, which is 1 / (n − 3). */
interface SentenceCorrelation extends PassageSentence {
  readonly r: number;
  readonly z: number;
  readonly samplingVariance: number;
}

/** The paper's least for a sentence. */
export const LEAST_READERS = 10;
/** Keeps z finite for a perfect correlation. */
const LARGEST_CORRELATION = 0.999;
/** In z². Where sentences differ no more than by chance, this little keeps them in order instead of tying them all. */
const LEAST_TRUE_VARIANCE = 1e-4;

/**
 * The sentences that have enough readers, best first. The paper ranks by r itself, which favours sentences with few
 * readers. This ranks by an empirical Bayes estimate (Efron and Morris, 1975), with v the sampling variance:
 *
 *   shrunk z = mean z + (z − mean z) τ² / (τ² + v),  where τ² is the mean of (z − mean z)² − v, over n sentences.
 */
export function rankSentences(readers: readonly RatedReader[], variant: string): SentenceGoodness[] {
  const correlations = sentenceCorrelations(readers, variant);
  const meanZ = mean(correlations.map(({ z }) => z));
  const excessSquares = correlations.map(({ z, samplingVariance }) => (z - meanZ) ** 2 - samplingVariance);
  const trueVariance = Math.max(LEAST_TRUE_VARIANCE, mean(excessSquares));

  const sentences = correlations.map(({ passage, index, r, z, samplingVariance }): SentenceGoodness => {
    const margin = NORMAL_95 * Math.sqrt(samplingVariance);
    const shrunkZ = meanZ + ((z - meanZ) * trueVariance) / (trueVariance + samplingVariance);
    return {
      passage,
      index,
      r,
      interval: [Math.tanh(z - margin), Math.tanh(z + margin)],
      shrunk: Math.tanh(shrunkZ),
    };
  });
  return sentences.sort((a, b) => a.shrunk - b.shrunk);
}

/** The best share of each passage, and at least one sentence of it, so that no reader is left with none. */
export function bestSentences(ranking: readonly SentenceGoodness[], share: number): SentenceGoodness[] {
  const byPassage = groupBy(ranking, ({ passage }) => passage);
  return [...byPassage.values()].flatMap((sentences) =>
    sentences.slice(0, sizeOfShare(share, sentences.length)),
  );
}

export function sizeOfShare(share: number, sentenceCount: number): number {
  return Math.max(1, Math.round(share * sentenceCount));
}

function sentenceCorrelations(readers: readonly RatedReader[], variant: string): SentenceCorrelation[] {
  const readings = readers.flatMap(({ score, sentences }) =>
    sentences.flatMap((sentence) => (variant in sentence.distances ? [{ score, sentence }] : [])),
  );
  const bySentence = groupBy(readings, ({ sentence }) => sentenceKey(sentence));
  return [...bySentence.values()].flatMap((own) => {
    if (own.length < LEAST_READERS) return [];
    const scores = own.map(({ score }) => score);
    const distances = own.map(({ sentence }) => sentence.distances[variant]);
    const r = correlation(scores, distances);
    if (!Number.isFinite(r)) return [];

    const { passage, index } = own[0].sentence;
    const z = Math.atanh(clamp(r, -LARGEST_CORRELATION, LARGEST_CORRELATION));
    return [{ passage, index, r, z, samplingVariance: 1 / (own.length - 3) }];
  });
}
