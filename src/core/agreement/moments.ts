/**
 * Means, variances and the covariance of two columns of numbers, a and b, from sums that the jackknife can
 * subtract.
 */
import { defined, undefinedBecause, type Statistic } from '../statistic';
import { clamp } from '../summary';

export type MomentSums = {
  n: number;
  a: number;
  b: number;
  aSquared: number;
  bSquared: number;
  aTimesB: number;
};

/** The variances and the covariance divide by n, not by n − 1. */
export interface Moments {
  readonly n: number;
  readonly meanA: number;
  readonly meanB: number;
  readonly varianceA: number;
  readonly varianceB: number;
  readonly covariance: number;
}

/** A difference below this share of the sums that gave it is rounding error. Doubles hold about 16 digits. */
const RELATIVE_ROUNDING_ERROR = 1e-12;

export function emptyMomentSums(): MomentSums {
  return { n: 0, a: 0, b: 0, aSquared: 0, bSquared: 0, aTimesB: 0 };
}

/** Adds the pair `count` times. */
export function addMoments(sums: MomentSums, a: number, b: number, count = 1): void {
  sums.n += count;
  sums.a += count * a;
  sums.b += count * b;
  sums.aSquared += count * a * a;
  sums.bSquared += count * b * b;
  sums.aTimesB += count * a * b;
}

export function momentsOf({ n, a, b, aSquared, bSquared, aTimesB }: MomentSums): Moments {
  const meanA = a / n;
  const meanB = b / n;
  return {
    n,
    meanA,
    meanB,
    varianceA: varianceFrom(aSquared / n, meanA),
    varianceB: varianceFrom(bSquared / n, meanB),
    covariance: aTimesB / n - meanA * meanB,
  };
}

function varianceFrom(meanSquare: number, mean: number): number {
  return withoutRoundingError(meanSquare - mean ** 2, meanSquare);
}

/** Makes a difference of sums of squares exactly 0 where the scores do not vary. `magnitude` is the sums' size. */
export function withoutRoundingError(difference: number, magnitude: number): number {
  return difference > RELATIVE_ROUNDING_ERROR * magnitude ? difference : 0;
}

/** The standard deviation that divides by n − 1, from a variance that divides by n. */
export function sampleDeviation(variance: number, n: number): number {
  return Math.sqrt((variance * n) / (n - 1));
}

/** Pearson's r = cov(a, b) / √(var(a) var(b)). */
export function pearsonCorrelation({ n, varianceA, varianceB, covariance }: Moments): Statistic {
  if (n < 2) return undefinedBecause('It needs at least two responses.');
  if (varianceA === 0 || varianceB === 0) {
    return undefinedBecause('One side gave every response the same score.');
  }
  return defined(clamp(covariance / Math.sqrt(varianceA * varianceB), -1, 1));
}
