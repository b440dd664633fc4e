/**
 * Whether the machine scores M depart from the first rater's scores H more in some groups of speakers than in others,
 * by RSMTool's definitions. Standard deviations s are the whole table's, and divide by n − 1.
 */
import { groupBy, positionsOf } from '../../collections';
import { defined, undefinedBecause, type Statistic } from '../../statistic';
import { admissible } from '../intervals';
import { jackknife } from '../jackknife';
import {
  addMoments,
  emptyMomentSums,
  momentsOf,
  sampleDeviation,
  withoutRoundingError,
  type MomentSums,
} from '../moments';
import type { MachineRow } from './accuracy';

export interface GroupFairness {
  readonly group: string;
  readonly n: number;
  readonly smd: Statistic;
  readonly dsm: Statistic;
}

export interface Fairness {
  readonly groups: readonly GroupFairness[];
  /** The "overall score difference" of Loukina, Madnani and Zechner (2019): the group's adjusted R² in M − H. */
  readonly errorExplained: Statistic;
  /** Their "overall score accuracy": the group's adjusted R² in (M − H)². */
  readonly squaredErrorExplained: Statistic;
}

type FairnessSums = {
  /** Over the whole table, with H as a and M as b. */
  scores: MomentSums;
  /** Σ (M − H)⁴, over the whole table. */
  fourthPowerErrors: number;
  // The rest have an entry for each group.
  counts: Float64Array;
  humanTotals: Float64Array;
  machineTotals: Float64Array;
  /** Σ (M − H)² */
  squaredErrors: Float64Array;
};

/** What a one-way analysis of variance needs to know of an outcome y. */
interface OutcomeSums {
  /** Σ y */
  readonly total: number;
  /** Σ y² */
  readonly squares: number;
  /** Σ (a group's total of y)² / the group's size */
  readonly squaredGroupTotals: number;
}

export function fairness(rows: readonly (MachineRow & { readonly group: string })[]): Fairness {
  const members = groupBy(rows, ({ group }) => group);
  const names = [...members.keys()].sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
  const positions = positionsOf(names);

  const statistics = jackknife(rows, {
    emptySums: () => emptyFairnessSums(names.length),
    add(sums, { human, machine, group }) {
      const position = Number(positions.get(group));
      addMoments(sums.scores, human, machine);
      sums.fourthPowerErrors += (machine - human) ** 4;
      sums.counts[position]++;
      sums.humanTotals[position] += human;
      sums.machineTotals[position] += machine;
      sums.squaredErrors[position] += (machine - human) ** 2;
    },
    statistics: statisticsFrom,
    range: 'any',
  });

  return {
    groups: names.map((group, position) => ({
      group,
      n: members.get(group)?.length ?? 0,
      smd: statistics[`smd${position}`],
      dsm: statistics[`dsm${position}`],
    })),
    errorExplained: explainedShare(statistics.errorExplained),
    squaredErrorExplained: explainedShare(statistics.squaredErrorExplained),
  };
}

/** An adjusted R² falls below 0 where the groups are more alike than chance would make them. That is no share. */
function explainedShare(adjusted: Statistic): Statistic {
  if (adjusted.value === null) return adjusted;
  if (adjusted.value < 0) return undefinedBecause('The groups differ no more than they would by chance.');
  return admissible(adjusted.value, 'varianceRatio', adjusted.interval);
}

function emptyFairnessSums(groupCount: number): FairnessSums {
  return {
    scores: emptyMomentSums(),
    fourthPowerErrors: 0,
    counts: new Float64Array(groupCount),
    humanTotals: new Float64Array(groupCount),
    machineTotals: new Float64Array(groupCount),
    squaredErrors: new Float64Array(groupCount),
  };
}

/** The jackknife takes one flat record, so a group's statistics carry its position in their names. */
function statisticsFrom(sums: FairnessSums): Record<string, Statistic> {
  const statistics: Record<string, Statistic> = explainedByGroup(sums);
  for (const group of sums.counts.keys()) {
    statistics[`smd${group}`] = groupSmd(sums, group);
    statistics[`dsm${group}`] = differenceOfStandardizedMeans(sums, group);
  }
  return statistics;
}

/** The standardised mean difference, RSMTool's "johnson": the group's mean of M − H, over s(H). */
function groupSmd({ scores, counts, humanTotals, machineTotals }: FairnessSums, group: number): Statistic {
  const { n, varianceA } = momentsOf(scores);
  const meanError = (machineTotals[group] - humanTotals[group]) / counts[group];
  return defined(meanError / sampleDeviation(varianceA, n));
}

/** DSM: the group's mean of (M − mean(M)) / s(M), minus its mean of (H − mean(H)) / s(H). */
function differenceOfStandardizedMeans(sums: FairnessSums, group: number): Statistic {
  const { n, meanA, meanB, varianceA, varianceB } = momentsOf(sums.scores);
  const count = sums.counts[group];
  const machineZ = (sums.machineTotals[group] / count - meanB) / sampleDeviation(varianceB, n);
  const humanZ = (sums.humanTotals[group] / count - meanA) / sampleDeviation(varianceA, n);
  return defined(machineZ - humanZ);
}

function explainedByGroup(sums: FairnessSums): Omit<Fairness, 'groups'> {
  const { n, meanA, meanB } = momentsOf(sums.scores);
  const error = { total: n * (meanB - meanA), squares: 0, squaredGroupTotals: 0 };
  const squaredError = { total: 0, squares: sums.fourthPowerErrors, squaredGroupTotals: 0 };
  sums.counts.forEach((count, group) => {
    // Leaving out a block can empty a group.
    if (count === 0) return;
    error.squares += sums.squaredErrors[group];
    error.squaredGroupTotals += (sums.machineTotals[group] - sums.humanTotals[group]) ** 2 / count;
    squaredError.total += sums.squaredErrors[group];
    squaredError.squaredGroupTotals += sums.squaredErrors[group] ** 2 / count;
  });
  return {
    errorExplained: adjustedRSquared(error, n, sums.counts.length),
    squaredErrorExplained: adjustedRSquared(squaredError, n, sums.counts.length),
  };
}

/**
 * For n rows in g groups: 1 − (the sum of squares within groups / that in all) × (n − 1) / (n − g). It can be
 * negative.
 */
function adjustedRSquared(outcome: OutcomeSums, n: number, groupCount: number): Statistic {
  if (groupCount < 2) return undefinedBecause('There is only one group.');
  const withinGroups = outcome.squares - outcome.squaredGroupTotals;
  const inAll = withoutRoundingError(outcome.squares - outcome.total ** 2 / n, outcome.squares);
  if (inAll === 0) return undefinedBecause("The machine's error is the same for every response.");
  return defined(1 - ((withinGroups / inAll) * (n - 1)) / (n - groupCount));
}
