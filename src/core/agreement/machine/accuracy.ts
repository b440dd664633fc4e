/**
 * How well machine scores M follow the first rater's scores H, by RSMTool's definitions. Exact and adjacent agreement
 * use machine scores rounded to the scale; the rest do not. In the moments here, a is H and b is M.
 */
import { roundToScale, type Scale } from '../../rating/scale';
import { defined, undefinedBecause, type Statistic } from '../../statistic';
import type { StatisticRange } from '../intervals';
import { jackknife } from '../jackknife';
import { quadraticWeightedKappa } from '../kappa';
import {
  addMoments,
  emptyMomentSums,
  momentsOf,
  pearsonCorrelation,
  sampleDeviation,
  type Moments,
  type MomentSums,
} from '../moments';
import { isAdjacentAgreement, isExactAgreement } from '../pair';
import type { RepeatedScores } from '../study';
import { prmse } from '../true-scores';

/** Its `scores` are those of all the raters, which PRMSE uses. */
export interface MachineRow extends RepeatedScores {
  /** The first rater's score. */
  readonly human: number;
  /** The second rater's score. */
  readonly second: number | null;
  readonly machine: number;
}

const RANGES = {
  r: 'coefficient',
  quadraticKappa: 'coefficient',
  exact: 'share',
  adjacent: 'share',
  smd: 'any',
  mse: 'positive',
  r2: 'reduction',
  humanR: 'coefficient',
  rDegradation: 'difference',
  kappaDegradation: 'difference',
  disattenuatedR: 'coefficient',
} as const satisfies Record<string, StatisticRange>;

type ObservedScoreStatistics = Record<keyof typeof RANGES, Statistic>;
export type MachineStatistics = ObservedScoreStatistics & { readonly prmse: Statistic };
export type ModelDifference = Record<'r' | 'quadraticKappa', Statistic>;

type AccuracySums = {
  humanAndMachine: MomentSums;
  /** Over the responses that have a second rating. */
  humanAndHuman: MomentSums;
  exactCount: number;
  adjacentCount: number;
};

const NO_SECOND_RATINGS = 'No response has both a machine score and two ratings.';
const NO_HUMAN_VARIATION = 'The first rater gave every response the same score.';

export function machineStatistics(rows: readonly MachineRow[], scale: Scale): MachineStatistics {
  const observed = jackknife(rows, {
    emptySums: (): AccuracySums => ({
      humanAndMachine: emptyMomentSums(),
      humanAndHuman: emptyMomentSums(),
      exactCount: 0,
      adjacentCount: 0,
    }),
    add(sums, { human, second, machine }) {
      addMoments(sums.humanAndMachine, human, machine);
      if (second !== null) addMoments(sums.humanAndHuman, human, second);
      const distance = Math.abs(roundToScale(machine, scale) - human);
      if (isExactAgreement(distance)) sums.exactCount++;
      if (isAdjacentAgreement(distance)) sums.adjacentCount++;
    },
    statistics: statisticsFrom,
    range: RANGES,
  });
  return { ...observed, prmse: prmse(rows, NO_SECOND_RATINGS) };
}

/**
 * How much better one model follows the first rater than its rival does. Both are on the same responses, so
 * the interval is paired.
 */
export function modelDifference(rows: readonly (MachineRow & { readonly rival: number })[]): ModelDifference {
  return jackknife(rows, {
    emptySums: () => ({ humanAndMachine: emptyMomentSums(), humanAndRival: emptyMomentSums() }),
    add(sums, { human, machine, rival }) {
      addMoments(sums.humanAndMachine, human, machine);
      addMoments(sums.humanAndRival, human, rival);
    },
    statistics(sums) {
      const machine = momentsOf(sums.humanAndMachine);
      const rival = momentsOf(sums.humanAndRival);
      return {
        r: difference(pearsonCorrelation(machine), pearsonCorrelation(rival)),
        quadraticKappa: difference(quadraticWeightedKappa(machine), quadraticWeightedKappa(rival)),
      };
    },
    range: 'difference',
  });
}

function statisticsFrom(sums: AccuracySums): ObservedScoreStatistics {
  const moments = momentsOf(sums.humanAndMachine);
  const r = pearsonCorrelation(moments);
  const quadraticKappa = quadraticWeightedKappa(moments);

  const humans = momentsOf(sums.humanAndHuman);
  const humanR = humans.n > 0 ? pearsonCorrelation(humans) : undefinedBecause(NO_SECOND_RATINGS);
  const humanKappa = humans.n > 0 ? quadraticWeightedKappa(humans) : undefinedBecause(NO_SECOND_RATINGS);

  return {
    r,
    quadraticKappa,
    exact: defined(sums.exactCount / moments.n),
    adjacent: defined(sums.adjacentCount / moments.n),
    smd: unpooledSmd(moments),
    mse: defined(meanSquaredError(moments)),
    r2: rSquared(moments),
    humanR,
    // Degradation is what is lost when the machine takes the second rater's place (Williamson, Xi and Breyer, 2012).
    rDegradation: difference(humanR, r),
    kappaDegradation: difference(humanKappa, quadraticKappa),
    disattenuatedR: disattenuatedCorrelation(r, humanR),
  };
}

/** The standardised mean difference, RSMTool's "unpooled": (mean(M) − mean(H)) / s(H), with n − 1 in s. */
function unpooledSmd({ n, meanA, meanB, varianceA }: Moments): Statistic {
  if (varianceA === 0) return undefinedBecause(NO_HUMAN_VARIATION);
  return defined((meanB - meanA) / sampleDeviation(varianceA, n));
}

/** MSE = Σ (H − M)² / n = var(H) + var(M) − 2 cov(H, M) + (mean(H) − mean(M))². */
function meanSquaredError({ meanA, meanB, varianceA, varianceB, covariance }: Moments): number {
  return varianceA + varianceB - 2 * covariance + (meanA - meanB) ** 2;
}

/** R² = 1 − MSE / var(H), where both divide by n. It is negative for a machine that does worse than the mean would. */
function rSquared(moments: Moments): Statistic {
  if (moments.varianceA === 0) return undefinedBecause(NO_HUMAN_VARIATION);
  return defined(1 - meanSquaredError(moments) / moments.varianceA);
}

/** Spearman's (1904) correction for attenuation, r(H, M) / √r(H, H₂). Two raters' correlation is their reliability. */
function disattenuatedCorrelation(r: Statistic, humanR: Statistic): Statistic {
  if (humanR.value === null) return humanR;
  if (r.value === null) return r;
  return humanR.value > 0
    ? defined(r.value / Math.sqrt(humanR.value))
    : undefinedBecause('The raters do not correlate.');
}

function difference(first: Statistic, second: Statistic): Statistic {
  if (first.value === null) return first;
  if (second.value === null) return second;
  return defined(first.value - second.value);
}
