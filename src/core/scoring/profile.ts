import { groupBy } from '../collections';
import { choleskySolver } from '../learning/linear';
import { concatenated, dot } from '../matrix';
import { entryOf, type WordList } from '../text/word-list';
import type { Products } from './example';

/** A linear score from a long vector. */
export interface Profile {
  readonly intercept: number;
  readonly weights: Float32Array;
}

/** The ridge penalty for each dimension, on standardised dimensions. The learner rescales what it shrinks. */
const PENALTY = 3;
/** The same for a named feature beside them. */
const COVARIATE_PENALTY = 50;
const LISTED_WORDS = 600;
const PAIRED_WORDS = 120;
const PAIR_BUCKETS = 300;

export function applyProfile({ intercept, weights }: Profile, vector: Float32Array): number {
  return intercept + dot(weights, vector);
}

/** The square roots of how often each common word, and each pair of very common words, is used. */
export function wordVector(words: readonly string[], list: WordList): Float32Array {
  const vector = new Float32Array(LISTED_WORDS + PAIR_BUCKETS);
  let before = Infinity;
  for (const word of words) {
    const rank = entryOf(list, word)?.rank ?? Infinity;
    if (rank <= LISTED_WORDS) vector[rank - 1]++;
    if (rank <= PAIRED_WORDS && before <= PAIRED_WORDS)
      vector[LISTED_WORDS + ((Math.imul(before * PAIRED_WORDS + rank, 0x9e3779b1) >>> 8) % PAIR_BUCKETS)]++;
    before = rank;
  }
  return vector.map((count) => Math.sqrt(count / Math.max(1, words.length)));
}

/**
 * Returns a function that fits a profile for each target without the given folds. Each fold's products are taken
 * once, so a fit costs one factorisation however many responses there are. The covariates are fitted beside the
 * vector and then dropped, so that a profile holds only what they leave unexplained.
 */
export async function prepareProfiles(
  rows: readonly {
    readonly vector: Float32Array;
    readonly covariates: readonly number[];
    readonly targets: readonly number[];
    readonly fold: number;
  }[],
  products: Products,
): Promise<(without: readonly number[]) => Profile[]> {
  const own = rows[0].vector.length;
  const size = own + rows[0].covariates.length;
  const width = size + 1 + rows[0].targets.length;
  // Any one row serves as an origin, which keeps 32-bit sums of squares exact enough.
  const origin = rows[0];
  const sums = new Map<number, Float32Array>();
  for (const [fold, members] of groupBy(rows, (row) => row.fold)) {
    const parts = members.flatMap(({ vector, covariates, targets }) => [
      vector.map((value, index) => value - origin.vector[index]),
      Float32Array.of(...covariates.map((value, index) => value - origin.covariates[index]), 1, ...targets),
    ]);
    const joined = { data: concatenated(parts), width };
    sums.set(fold, (await products.ofColumns(joined, joined)).data);
  }
  return (without) => {
    const total = new Float64Array(width * width);
    for (const [fold, part] of sums)
      if (!without.includes(fold))
        for (let index = 0; index < total.length; index++) total[index] += part[index];
    const count = total[size * width + size];
    const means = total.slice(size * width, (size + 1) * width).map((value) => value / count);
    const centred = (row: number, length: number): Float64Array =>
      total
        .slice(row * width, row * width + length)
        .map((value, column) => value - count * means[row] * means[column]);
    const gram = Array.from({ length: size }, (_, row) => centred(row, row + 1));
    // A dimension that hardly varies, such as a rare word, is not scaled up to match the others.
    const floor = gram.slice(0, own).reduce((trace, row, index) => trace + row[index], 0) / own / 4 + 1e-9;
    gram.forEach((row, index) => {
      const penalty =
        index < own
          ? PENALTY * own * Math.max(row[index], floor)
          : COVARIATE_PENALTY * Math.max(row[index], 1e-3);
      row[index] += penalty / count;
    });
    const solve = choleskySolver(gram);
    return rows[0].targets.map((_, target) => {
      const weights = Float32Array.from(solve(centred(size + 1 + target, size)).subarray(0, own));
      return { weights, intercept: -dot(weights, means) - dot(weights, origin.vector) };
    });
  };
}
