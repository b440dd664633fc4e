/** Agreement between two columns of scores, a and b, on the same responses. */
import { positionsOf, sortedDistinct } from '../collections';
import { defined, undefinedBecause, type Statistic } from '../statistic';
import type { StatisticRange } from './intervals';
import { jackknife, type JackknifeRow } from './jackknife';
import { chanceAgreement, cohenKappa, linearWeightedKappa, quadraticWeightedKappa } from './kappa';
import {
  addMoments,
  emptyMomentSums,
  momentsOf,
  pearsonCorrelation,
  sampleDeviation,
  type Moments,
  type MomentSums,
} from './moments';
import { midRanks } from './ranks';

export interface ScorePair extends JackknifeRow {
  readonly a: number;
  readonly b: number;
}

const RANGES = {
  exact: 'share',
  adjacent: 'share',
  chance: 'share',
  kappa: 'coefficient',
  linearKappa: 'coefficient',
  quadraticKappa: 'coefficient',
  r: 'coefficient',
  spearman: 'coefficient',
  smd: 'any',
} as const satisfies Record<string, StatisticRange>;

export type PairStatistics = Record<keyof typeof RANGES, Statistic>;

type PairSums = {
  scores: MomentSums;
  exactCount: number;
  adjacentCount: number;
  /** Σ |a − b| */
  distance: number;
  /** How often each side gave each point. */
  countsA: Float64Array;
  countsB: Float64Array;
  /** How often each of the `CellLayout`'s cells occurs. */
  cellCounts: Float64Array;
};

/** The points that either side gave, and the pairs of them that occur, by the points' positions. */
interface CellLayout {
  readonly points: readonly number[];
  readonly cells: readonly { readonly row: number; readonly column: number }[];
}

/** Scores are adjacent when they are at most this many points apart, whatever the scale's step, as in RSMTool. */
const ADJACENT_POINTS = 1;
/** In points. It allows for rounding error in a scale with steps such as 0.1. */
const SCORE_TOLERANCE = 1e-9;

export function isExactAgreement(distance: number): boolean {
  return distance < SCORE_TOLERANCE;
}

/** Exact agreement is adjacent too. */
export function isAdjacentAgreement(distance: number): boolean {
  return distance < ADJACENT_POINTS + SCORE_TOLERANCE;
}

/** Every figure of agreement between two raters, with its interval. */
export function pairStatistics(pairs: readonly ScorePair[]): PairStatistics {
  const points = sortedDistinct(pairs.flatMap(({ a, b }) => [a, b]));
  const positions = positionsOf(points);
  const cellNumberOf = ({ a, b }: ScorePair): number =>
    Number(positions.get(a)) * points.length + Number(positions.get(b));
  const cellNumbers = sortedDistinct(pairs.map(cellNumberOf));
  const cellPositions = positionsOf(cellNumbers);
  const cells = cellNumbers.map((number) => ({
    row: Math.floor(number / points.length),
    column: number % points.length,
  }));

  return jackknife(pairs, {
    emptySums: () => emptyPairSums({ points, cells }),
    add(sums, pair) {
      const { a, b } = pair;
      const cell = Number(cellPositions.get(cellNumberOf(pair)));
      const distance = Math.abs(a - b);
      addMoments(sums.scores, a, b);
      if (isExactAgreement(distance)) sums.exactCount++;
      if (isAdjacentAgreement(distance)) sums.adjacentCount++;
      sums.distance += distance;
      sums.countsA[cells[cell].row]++;
      sums.countsB[cells[cell].column]++;
      sums.cellCounts[cell]++;
    },
    statistics: (sums) => statisticsFrom(sums, { points, cells }),
    range: RANGES,
  });
}

/** Pearson's r and the quadratic kappa of any two columns of numbers, which need not lie on a scale. */
export function association(
  pairs: readonly ScorePair[],
  whyNoPairs = 'There are no responses.',
): Record<'r' | 'quadraticKappa', Statistic> {
  if (pairs.length === 0) {
    const none = undefinedBecause(whyNoPairs);
    return { r: none, quadraticKappa: none };
  }
  return jackknife(pairs, {
    emptySums: emptyMomentSums,
    add: (sums, { a, b }) => addMoments(sums, a, b),
    statistics(sums) {
      const moments = momentsOf(sums);
      return { r: pearsonCorrelation(moments), quadraticKappa: quadraticWeightedKappa(moments) };
    },
    range: 'coefficient',
  });
}

function emptyPairSums({ points, cells }: CellLayout): PairSums {
  return {
    scores: emptyMomentSums(),
    exactCount: 0,
    adjacentCount: 0,
    distance: 0,
    countsA: new Float64Array(points.length),
    countsB: new Float64Array(points.length),
    cellCounts: new Float64Array(cells.length),
  };
}

function statisticsFrom(sums: PairSums, { points, cells }: CellLayout): PairStatistics {
  const moments = momentsOf(sums.scores);
  const { n } = moments;
  const margins = { n, points, countsA: sums.countsA, countsB: sums.countsB };
  const exact = sums.exactCount / n;
  const chance = chanceAgreement(margins);
  return {
    exact: defined(exact),
    adjacent: defined(sums.adjacentCount / n),
    chance: defined(chance),
    kappa: cohenKappa(exact, chance),
    linearKappa: linearWeightedKappa(sums.distance / n, margins),
    quadraticKappa: quadraticWeightedKappa(moments),
    r: pearsonCorrelation(moments),
    spearman: spearmanCorrelation(sums, cells),
    smd: pooledSmd(moments),
  };
}

/** The standardised mean difference, RSMTool's "pooled": (mean(b) − mean(a)) / √((sₐ² + s_b²) / 2), with n − 1 in s. */
function pooledSmd({ n, meanA, meanB, varianceA, varianceB }: Moments): Statistic {
  if (varianceA + varianceB === 0) return undefinedBecause('Neither rater varied their scores.');
  return defined((meanB - meanA) / sampleDeviation((varianceA + varianceB) / 2, n));
}

/** Spearman's rho is Pearson's r of the ranks. These come from the sums, so each jackknife sample is ranked afresh. */
function spearmanCorrelation(sums: PairSums, cells: CellLayout['cells']): Statistic {
  const ranksA = midRanks(sums.countsA);
  const ranksB = midRanks(sums.countsB);
  const ranks = emptyMomentSums();
  cells.forEach(({ row, column }, cell) => {
    addMoments(ranks, ranksA[row], ranksB[column], sums.cellCounts[cell]);
  });
  return pearsonCorrelation(momentsOf(ranks));
}
