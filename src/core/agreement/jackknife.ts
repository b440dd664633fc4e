/**
 * The delete-a-group jackknife (Kott, 2001), which gives nearly every interval in Earmark. A statistic is computed
 * again without each block of speakers in turn, and how much it moves gives its standard error. Whole speakers are
 * left out, because the responses of one speaker are not independent.
 *
 * Statistics are written as functions of sums over the rows. Leaving a block out is then a subtraction, and the rows
 * are read only once.
 */
import { mapValues } from '../collections';
import { seededRandom, shuffled } from '../random';
import { defined, undefinedBecause, type Statistic } from '../statistic';
import { admissible, jackknifeInterval, type StatisticRange } from './intervals';

/** Named sums over rows. To fit this, declare a record of sums as a `type`, not as an `interface`. */
export interface NamedSums {
  [name: string]: number | Float64Array | NamedSums;
}

export interface Estimator<Row, Sums extends NamedSums, Name extends string> {
  emptySums(): Sums;
  add(sums: Sums, row: Row): void;
  /** A formula need not guard against every division by zero: a value that is not finite counts as undefined. */
  statistics(sums: Sums): Record<Name, Statistic>;
  /** One range for all the statistics, or one for each. */
  readonly range: StatisticRange | Readonly<Record<Name, StatisticRange>>;
}

export interface JackknifeRow {
  /** Rows of one block are left out together. Blocks are numbered from 0. */
  readonly block: number;
}

/** A judgement: it bounds the time, and with 199 degrees of freedom Student's t is within 1% of its limit. */
const MOST_BLOCKS = 200;
const BLOCK_SEED = 1;

/** Each speaker is a block. Past 200, speakers are dealt at random into 200 blocks, which are as independent. */
export function speakerBlocks(speakers: readonly string[]): (speaker: string) => number {
  const distinct = [...new Set(speakers)].sort();
  const order = shuffled(distinct, seededRandom(BLOCK_SEED));
  const blocks = new Map(order.map((speaker, index) => [speaker, index % MOST_BLOCKS]));
  return (speaker) => blocks.get(speaker) ?? 0;
}

/** Each of the estimator's statistics over all the rows, with its 95% interval. */
export function jackknife<Row extends JackknifeRow, Sums extends NamedSums, Name extends string>(
  rows: readonly Row[],
  estimator: Estimator<Row, Sums, Name>,
): Record<Name, Statistic> {
  const blocks = sumsByBlock(rows, estimator);
  const total = estimator.emptySums();
  for (const block of blocks) combineSums(total, total, 1, block);

  const replicates: Record<Name, Statistic>[] = [];
  if (blocks.length > 1) {
    const remainder = estimator.emptySums();
    for (const block of blocks) {
      combineSums(remainder, total, -1, block);
      replicates.push(estimator.statistics(remainder));
    }
  }

  return mapValues(estimator.statistics(total), (statistic, name): Statistic => {
    if (statistic.value === null) return statistic;
    const range = typeof estimator.range === 'string' ? estimator.range : estimator.range[name];
    const values = replicates.map((replicate) => replicate[name].value);
    // A figure that vanishes with one block rests on that block, and the others say nothing of its error.
    const usable = values.every(isFiniteNumber) ? values : [];
    return admissible(statistic.value, range, jackknifeInterval(statistic.value, usable, range, rows.length));
  });
}

/** The mean of a value over the rows, with its 95% interval. */
export function jackknifeMean<Row extends JackknifeRow>(
  rows: readonly Row[],
  valueOf: (row: Row) => number,
): Statistic {
  const { mean } = jackknife(rows, {
    emptySums: () => ({ count: 0, total: 0 }),
    add(sums, row) {
      sums.count++;
      sums.total += valueOf(row);
    },
    statistics: ({ count, total }) => ({
      mean: count > 0 ? defined(total / count) : undefinedBecause('There are no responses.'),
    }),
    range: 'any',
  });
  return mean;
}

/** The sums of each block that has rows, in the order of the blocks' numbers. */
function sumsByBlock<Row extends JackknifeRow, Sums extends NamedSums, Name extends string>(
  rows: readonly Row[],
  estimator: Estimator<Row, Sums, Name>,
): Sums[] {
  const byBlock: Sums[] = [];
  for (const row of rows) {
    byBlock[row.block] ??= estimator.emptySums();
    estimator.add(byBlock[row.block], row);
  }
  return Object.values(byBlock);
}

/** Sets every sum of `target` to that of `first` plus or minus that of `second`. All three have one shape. */
function combineSums(target: NamedSums, first: NamedSums, sign: 1 | -1, second: NamedSums): void {
  for (const name in first) {
    const own = first[name];
    if (typeof own === 'number') {
      target[name] = own + sign * (second[name] as number);
    } else if (own instanceof Float64Array) {
      const results = target[name] as Float64Array;
      const others = second[name] as Float64Array;
      for (let index = 0; index < own.length; index++) results[index] = own[index] + sign * others[index];
    } else {
      combineSums(target[name] as NamedSums, own, sign, second[name] as NamedSums);
    }
  }
}

function isFiniteNumber(value: number | null): value is number {
  return Number.isFinite(value);
}
