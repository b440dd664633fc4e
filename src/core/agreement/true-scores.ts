/**
 * Classical test theory for responses with any numbers of scores: each score is the response's true score plus an
 * independent error. The estimates are those of a one-way random analysis of variance, as in Loukina and others
 * (2020), "Using PRMSE to evaluate automated scoring systems in the presence of label noise", and in RSMTool.
 *
 * There are N responses. Response i has cᵢ scores Hᵢⱼ with the mean H̄ᵢ, and the machine score Mᵢ. In all there are
 * c = Σ cᵢ scores, with the mean H̄.
 */
import { defined, undefinedBecause, type Statistic } from '../statistic';
import { mean } from '../summary';
import type { StatisticRange } from './intervals';
import { jackknife } from './jackknife';
import type { RepeatedScores } from './study';

const RANGES = {
  trueVariance: 'positive',
  errorVariance: 'positive',
  reliability: 'varianceRatio',
  needed: 'positive',
} as const satisfies Record<string, StatisticRange>;

export type TrueScoreStatistics = Record<keyof typeof RANGES, Statistic>;

type TrueScoreSums = {
  /** N */
  responses: number;
  /** c */
  scoreCount: number;
  /** Σ cᵢ² */
  squaredCounts: number;
  /** Σ Hᵢⱼ */
  scoreTotal: number;
  /** Σ Hᵢⱼ² */
  squaredScores: number;
  /** Σ cᵢ H̄ᵢ² */
  squaredMeans: number;
};

type PrmseSums = TrueScoreSums & {
  /** Σ cᵢ (H̄ᵢ − Mᵢ)² */
  squaredMachineErrors: number;
};

/** A convention in testing, not a fitted value. */
export const TARGET_RELIABILITY = 0.8;
/** In squared points. A smaller variance is rounding error. */
const LEAST_TRUE_VARIANCE = 1e-12;

/** `whyNoRepeats` is the reason given where nothing has two scores, so that their error cannot be estimated. */
export function trueScoreStatistics(
  rows: readonly RepeatedScores[],
  whyNoRepeats: string,
): TrueScoreStatistics {
  return jackknife(rows, {
    emptySums: emptyTrueScoreSums,
    add: addResponse,
    statistics: (sums) => statisticsFrom(sums, whyNoRepeats),
    range: RANGES,
  });
}

/** The proportional reduction in mean squared error: PRMSE = 1 − MSE(T | M) / σₜ². */
export function prmse(
  rows: readonly (RepeatedScores & { readonly machine: number })[],
  whyNoRepeats: string,
): Statistic {
  const { reduction } = jackknife(rows, {
    emptySums: (): PrmseSums => ({ squaredMachineErrors: 0, ...emptyTrueScoreSums() }),
    add(sums, row) {
      addResponse(sums, row);
      sums.squaredMachineErrors += row.scores.length * (mean(row.scores) - row.machine) ** 2;
    },
    statistics(sums) {
      if (sums.scoreCount === sums.responses) return { reduction: undefinedBecause(whyNoRepeats) };
      return { reduction: ifTrueScoresVary(sums, 1 - trueScoreMse(sums) / trueScoreVariance(sums)) };
    },
    range: 'reduction',
  });
  return reduction;
}

/** The reliability of the mean of k parallel scores, from that of one (Spearman, 1910; Brown, 1910). */
export function spearmanBrown(reliability: number, k: number): number {
  return (k * reliability) / (1 + (k - 1) * reliability);
}

function emptyTrueScoreSums(): TrueScoreSums {
  return {
    responses: 0,
    scoreCount: 0,
    squaredCounts: 0,
    scoreTotal: 0,
    squaredScores: 0,
    squaredMeans: 0,
  };
}

function addResponse(sums: TrueScoreSums, { scores }: RepeatedScores): void {
  const count = scores.length;
  let total = 0;
  for (const score of scores) {
    total += score;
    sums.squaredScores += score ** 2;
  }
  sums.responses++;
  sums.scoreCount += count;
  sums.squaredCounts += count ** 2;
  sums.scoreTotal += total;
  sums.squaredMeans += total ** 2 / count;
}

function statisticsFrom(sums: TrueScoreSums, whyNoRepeats: string): TrueScoreStatistics {
  if (sums.scoreCount === sums.responses) {
    const none = undefinedBecause(whyNoRepeats);
    return { trueVariance: none, errorVariance: none, reliability: none, needed: none };
  }
  const trueVariance = trueScoreVariance(sums);
  return {
    trueVariance: defined(Math.max(0, trueVariance)),
    errorVariance: defined(errorVariance(sums)),
    reliability: ifTrueScoresVary(sums, reliabilityOfOneScore(sums)),
    needed: ifTrueScoresVary(sums, scoresNeeded(sums)),
  };
}

function ifTrueScoresVary(sums: TrueScoreSums, value: number): Statistic {
  return trueScoreVariance(sums) > LEAST_TRUE_VARIANCE
    ? defined(value)
    : undefinedBecause('The scores differ no more than their errors do.');
}

/** The variance of the raters' errors: σₑ² = Σ (Hᵢⱼ − H̄ᵢ)² / (c − N). */
function errorVariance({ responses, scoreCount, squaredScores, squaredMeans }: TrueScoreSums): number {
  const withinResponses = Math.max(0, squaredScores - squaredMeans);
  return withinResponses / (scoreCount - responses);
}

/** σₜ² = (Σ cᵢ (H̄ᵢ − H̄)² − (N − 1) σₑ²) / (c − Σ cᵢ² / c). The estimate can be negative. */
function trueScoreVariance(sums: TrueScoreSums): number {
  const { responses, scoreCount, squaredCounts, scoreTotal, squaredMeans } = sums;
  const betweenResponses = squaredMeans - scoreTotal ** 2 / scoreCount;
  return (
    (betweenResponses - (responses - 1) * errorVariance(sums)) / (scoreCount - squaredCounts / scoreCount)
  );
}

/** The machine's mean squared error against the true scores: MSE(T | M) = (Σ cᵢ (H̄ᵢ − Mᵢ)² − N σₑ²) / c. */
function trueScoreMse(sums: PrmseSums): number {
  return (sums.squaredMachineErrors - sums.responses * errorVariance(sums)) / sums.scoreCount;
}

/** ρ = σₜ² / (σₜ² + σₑ²). */
function reliabilityOfOneScore(sums: TrueScoreSums): number {
  const trueVariance = trueScoreVariance(sums);
  return trueVariance / (trueVariance + errorVariance(sums));
}

/** The Spearman–Brown formula solved for the k that reaches the target R: k = R / (1 − R) × σₑ² / σₜ². */
function scoresNeeded(sums: TrueScoreSums): number {
  const targetOdds = TARGET_RELIABILITY / (1 - TARGET_RELIABILITY);
  return (targetOdds * errorVariance(sums)) / trueScoreVariance(sums);
}
