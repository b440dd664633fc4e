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

/** In the coincidence matrix o, each ordered pair of a response's m ratings adds 1 / (m − 1), so that each rating adds 1 in all. */
type CoincidenceSums = {
  ratedTwice: number;
  /** The margins n(c), for each score in use. */
  margins: Float64Array;
  /** The cells o(c, k) below the diagonal that are not empty. A fine scale has few of all that it could have. */
  coincidences: Float64Array;
};

/** Two different scores, as their positions among the scores in use. */
interface Cell {
  readonly row: number;
  readonly column: number;
}

export function krippendorffAlphas(responses: readonly RepeatedScores[]): KrippendorffAlphas {
  const points = sortedDistinct(responses.flatMap(({ scores }) => scores));
  const positions = positionsOf(points);
  const size = points.length;

  /** Each pair of different scores, as row × size + column. */
  function disagreementsIn(scores: readonly number[]): number[] {
    const found: number[] = [];
    for (const higher of scores) {
      for (const lower of scores) {
        if (higher > lower) found.push(Number(positions.get(higher)) * size + Number(positions.get(lower)));
      }
    }
    return found;
  }

  const occupied = new Set<number>();
  for (const { scores } of responses) {
    for (const key of disagreementsIn(scores)) occupied.add(key);
  }
  const cellIndices = positionsOf([...occupied]);
  const cells = [...occupied].map((key) => ({ row: Math.floor(key / size), column: key % size }));

  return jackknife(responses, {
    emptySums: (): CoincidenceSums => ({
      ratedTwice: 0,
      margins: new Float64Array(size),
      coincidences: new Float64Array(cells.length),
    }),
    add(sums, { scores }) {
      if (scores.length < 2) return;
      sums.ratedTwice++;
      for (const score of scores) sums.margins[Number(positions.get(score))] += 1;
      for (const key of disagreementsIn(scores)) {
        sums.coincidences[Number(cellIndices.get(key))] += 1 / (scores.length - 1);
      }
    },
    statistics: (sums) => ({
      alphaNominal: nominalAlpha(sums),
      // The ordinal δ = Σ n(g) − (n(c) + n(k)) / 2, over the scores g from k to c, is the difference of their mid-ranks.
      alphaOrdinal: intervalAlpha(sums, cells, midRanks(sums.margins)),
      alphaInterval: intervalAlpha(sums, cells, points),
    }),
    range: 'coefficient',
  });
}

/**
 * With n the total of the margins, δ the difference of two scores, and both sums over the pairs of scores c > k:
 *
 *   α = 1 − Σ o(c, k) δ²(c, k) / (Σ n(c) n(k) δ²(c, k) / (n − 1))
 */
function alphaFrom({ ratedTwice, margins }: CoincidenceSums, observed: number, byChance: number): Statistic {
  if (ratedTwice === 0) return undefinedBecause(NEEDS_TWO_RATINGS);
  const expected = byChance / (sum(margins) - 1);
  return expected > LEAST_CHANCE_DISAGREEMENT
    ? defined(1 - observed / expected)
    : undefinedBecause(NO_VARIATION);
}

/** Any two different scores have δ = 1, so Σ n(c) n(k) δ² = (n² − Σ n(c)²) / 2. */
function nominalAlpha(sums: CoincidenceSums): Statistic {
  const squaredMargins = sum(sums.margins.map((count) => count ** 2));
  return alphaFrom(sums, sum(sums.coincidences), (sum(sums.margins) ** 2 - squaredMargins) / 2);
}

/** δ is the difference of two `values` v, so Σ n(c) n(k) δ² = n Σ n(c) (v(c) − the mean of v)². */
function intervalAlpha(sums: CoincidenceSums, cells: readonly Cell[], values: readonly number[]): Statistic {
  const { margins, coincidences } = sums;
  let observed = 0;
  for (let index = 0; index < cells.length; index++) {
    const { row, column } = cells[index];
    observed += coincidences[index] * (values[row] - values[column]) ** 2;
  }

  const total = sum(margins);
  const mean = sum(margins.map((count, position) => count * values[position])) / total;
  const squaredDeviations = sum(margins.map((count, position) => count * (values[position] - mean) ** 2));
  return alphaFrom(sums, observed, total * squaredDeviations);
}
