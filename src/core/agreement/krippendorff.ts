/**
 * Krippendorff's alpha for any number of raters and missing ratings, from the coincidence matrix
 * (Krippendorff, 2011).
 */
import { positionsOf, sortedDistinct } from '../collections';
import { defined, undefinedBecause, type Statistic } from '../statistic';
import { sum } from '../summary';
import { jackknife } from './jackknife';
import { LEAST_CHANCE_DISAGREEMENT, NO_VARIATION } from './kappa';
import { midRanks } from './ranks';
import { NEEDS_TWO_RATINGS, type RepeatedScores } from './study';

export type KrippendorffAlphas = Record<'alphaNominal' | 'alphaOrdinal' | 'alphaInterval', Statistic>;

type CoincidenceSums = {
  ratedTwice: number;
  /**
   * The matrix o, row after row, with a row and a column for each score in use. Each ordered pair of a response's
   * m ratings adds 1 / (m − 1) to its cell, so that each rating adds 1 in all.
   */
  coincidences: Float64Array;
};

/** The squared difference δ² between two scores, which are given by their positions among the scores in use. */
type DifferenceFunction = (row: number, column: number) => number;

export function krippendorffAlphas(responses: readonly RepeatedScores[]): KrippendorffAlphas {
  const points = sortedDistinct(responses.flatMap(({ scores }) => scores));
  const positions = positionsOf(points);
  const size = points.length;

  return jackknife(responses, {
    emptySums: (): CoincidenceSums => ({ ratedTwice: 0, coincidences: new Float64Array(size * size) }),
    add(sums, { scores }) {
      if (scores.length > 1) sums.ratedTwice++;
      for (let first = 0; first < scores.length; first++) {
        const row = Number(positions.get(scores[first]));
        for (let second = 0; second < scores.length; second++) {
          if (first === second) continue;
          const column = Number(positions.get(scores[second]));
          sums.coincidences[row * size + column] += 1 / (scores.length - 1);
        }
      }
    },
    statistics(sums) {
      const margins = points.map((_, row) => sum(sums.coincidences.subarray(row * size, (row + 1) * size)));
      return {
        alphaNominal: krippendorffAlpha(sums, margins, nominalDifference),
        alphaOrdinal: krippendorffAlpha(sums, margins, ordinalDifference(margins)),
        alphaInterval: krippendorffAlpha(sums, margins, intervalDifference(points)),
      };
    },
    range: 'coefficient',
  });
}

/**
 * With n(c) the margins of the coincidence matrix, n their total, and both sums over the pairs of scores c > k:
 *
 *   α = 1 − Σ o(c, k) δ²(c, k) / Σ (n(c) n(k) / (n − 1)) δ²(c, k)
 */
function krippendorffAlpha(
  { ratedTwice, coincidences }: CoincidenceSums,
  margins: readonly number[],
  squaredDifference: DifferenceFunction,
): Statistic {
  if (ratedTwice === 0) return undefinedBecause(NEEDS_TWO_RATINGS);
  const size = margins.length;
  const pairableRatings = sum(margins);
  let observed = 0;
  let expected = 0;
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < row; column++) {
      const difference = squaredDifference(row, column);
      observed += coincidences[row * size + column] * difference;
      expected += ((margins[row] * margins[column]) / (pairableRatings - 1)) * difference;
    }
  }
  return expected > LEAST_CHANCE_DISAGREEMENT
    ? defined(1 - observed / expected)
    : undefinedBecause(NO_VARIATION);
}

/** Any two different scores are equally far apart. */
function nominalDifference(): number {
  return 1;
}

/** δ = Σ n(g) − (n(c) + n(k)) / 2, over the scores g from k to c. That is the difference of their mid-ranks. */
function ordinalDifference(margins: readonly number[]): DifferenceFunction {
  return intervalDifference(midRanks(margins));
}

/** δ = c − k. */
function intervalDifference(values: readonly number[]): DifferenceFunction {
  return (row, column) => (values[row] - values[column]) ** 2;
}
