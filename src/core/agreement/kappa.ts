/**
 * Cohen's kappa between two raters, a and b. Each form is 1 − observed disagreement / disagreement by chance, where
 * chance pairs the raters' scores at random. Weights follow the scores' values, so an unused scale point is still a
 * gap.
 */
import { defined, undefinedBecause, type Statistic } from '../statistic';
import type { Moments } from './moments';

/** The margins of two raters' cross-table. */
export interface MarginalCounts {
  readonly n: number;
  /** The scores that either rater gave, in ascending order. */
  readonly points: readonly number[];
  /** How often each rater gave each of the points. */
  readonly countsA: Float64Array;
  readonly countsB: Float64Array;
}

export const NO_VARIATION = 'Every score is the same, so agreement by chance is already complete.';

/** Less disagreement by chance than this is rounding error. */
export const LEAST_CHANCE_DISAGREEMENT = 1e-9;
const LEAST_SQUARED_CHANCE_DISAGREEMENT = 1e-18;

/** The exact agreement expected by chance: pₑ = Σₖ pₐ(k) p_b(k), over the points k. */
export function chanceAgreement({ n, countsA, countsB }: MarginalCounts): number {
  let chance = 0;
  for (let point = 0; point < countsA.length; point++) chance += (countsA[point] / n) * (countsB[point] / n);
  return chance;
}

/** Unweighted kappa (Cohen, 1960): κ = 1 − (1 − pₒ) / (1 − pₑ), from the observed and the chance exact agreement. */
export function cohenKappa(exactAgreement: number, chance: number): Statistic {
  return kappaFrom(1 - exactAgreement, 1 - chance);
}

/** Kappa with linear weights (Cohen, 1968): κ = 1 − mean |a − b| / the mean |a − b| expected by chance. */
export function linearWeightedKappa(meanDistance: number, margins: MarginalCounts): Statistic {
  return kappaFrom(meanDistance, chanceDistance(margins));
}

/**
 * Kappa with quadratic weights (Cohen, 1968), in the form that also takes unrounded scores (Haberman, 2019).
 * The variances and the covariance divide by n.
 *
 *   κ = 2 cov(a, b) / (var(a) + var(b) + (mean(a) − mean(b))²)
 */
export function quadraticWeightedKappa({
  n,
  meanA,
  meanB,
  varianceA,
  varianceB,
  covariance,
}: Moments): Statistic {
  if (n === 0) return undefinedBecause('There are no responses.');
  const chanceSquaredDistance = varianceA + varianceB + (meanA - meanB) ** 2;
  return chanceSquaredDistance > LEAST_SQUARED_CHANCE_DISAGREEMENT
    ? defined((2 * covariance) / chanceSquaredDistance)
    : undefinedBecause(NO_VARIATION);
}

function kappaFrom(observedDisagreement: number, chanceDisagreement: number): Statistic {
  return chanceDisagreement > LEAST_CHANCE_DISAGREEMENT
    ? defined(1 - observedDisagreement / chanceDisagreement)
    : undefinedBecause(NO_VARIATION);
}

/**
 * Σⱼ Σₖ pₐ(j) p_b(k) |j − k|, in one pass. A distance is the sum of the gaps between neighbouring points that it spans,
 * so each gap counts as often as two scores drawn by chance lie on either side of it.
 */
function chanceDistance({ n, points, countsA, countsB }: MarginalCounts): number {
  let distance = 0;
  let shareBelowA = 0;
  let shareBelowB = 0;
  for (let above = 1; above < points.length; above++) {
    shareBelowA += countsA[above - 1] / n;
    shareBelowB += countsB[above - 1] / n;
    const gap = points[above] - points[above - 1];
    distance += gap * (shareBelowA * (1 - shareBelowB) + shareBelowB * (1 - shareBelowA));
  }
  return distance;
}
