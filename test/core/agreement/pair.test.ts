import { describe, expect, test } from 'vitest';
import { jackknifeInterval } from '../../../src/core/agreement/intervals';
import { association, pairStatistics } from '../../../src/core/agreement/pair';
import { seededRandom } from '../../../src/core/random';
import { mean } from '../../../src/core/summary';
import { DATA, expectNumbers, reference } from '../../support/earmark';

/** One rater uses halves from 0 to 2, and the other whole points from 0 to 6. */
function randomPairs(random) {
  return Array.from({ length: 30 }, (_, block) => ({
    block,
    a: Math.floor(random() * 5) / 2,
    b: Math.floor(random() * 7),
  }));
}

/** The definition: 1 − the mean weight of the pairs / the mean weight of every score of a with every score of b. */
function kappaByDefinition(pairs, weightOf) {
  const observed = mean(pairs.map(({ a, b }) => weightOf(a - b)));
  const byChance = mean(pairs.flatMap(({ a }) => pairs.map(({ b }) => weightOf(a - b))));
  return 1 - observed / byChance;
}

test.each([
  ['kappa', (difference) => Number(difference !== 0)],
  ['linearKappa', Math.abs],
  ['quadraticKappa', (difference) => difference ** 2],
])('%s follows its definition, on unevenly spaced scores', (name, weightOf) => {
  const random = seededRandom(1);
  for (let run = 0; run < 10; run++) {
    const pairs = randomPairs(random);
    expect(pairStatistics(pairs)[name].value).toBeCloseTo(kappaByDefinition(pairs, weightOf), 10);
  }
});

test('swapping the raters changes only the sign of the mean difference', () => {
  const random = seededRandom(2);
  for (let run = 0; run < 20; run++) {
    const pairs = randomPairs(random);
    const forward = pairStatistics(pairs);
    const swapped = pairStatistics(pairs.map(({ a, b, block }) => ({ a: b, b: a, block })));
    for (const name in forward) {
      const sign = name === 'smd' ? -1 : 1;
      expect(swapped[name].value).toBeCloseTo(sign * forward[name].value, 10);
    }
  }
});

test('raters who give everyone the same score agree exactly, but have no kappa or correlation', () => {
  const statistics = pairStatistics([0, 1, 2].map((block) => ({ block, a: 0.1, b: 0.1 })));
  expect(statistics.exact.value).toBe(1);
  for (const name of ['kappa', 'linearKappa', 'quadraticKappa', 'r', 'spearman', 'smd']) {
    expect(statistics[name], name).toEqual({ value: null, reason: expect.any(String) });
  }
});

describe.skipIf(!DATA)('against R and scikit-learn', () => {
  test.each(reference('cross-tables') ?? [])('table $table of the paper', ({ scale, counts, recomputed }) => {
    const pairs = counts.flatMap((row, a) =>
      row.flatMap((count, b) => Array(count).fill({ a: scale[a], b: scale[b], block: 0 })),
    );
    expectNumbers(pairStatistics(pairs), recomputed, 1e-6);
  });
});

test("Spearman's interval comes from ranking each jackknife sample afresh", () => {
  const a = [1, 2, 2, 3, 4, 4, 5, 6, 6, 3];
  const b = [2, 1, 3, 3, 6, 4, 4, 5, 6, 1];
  const pairs = a.map((_, block) => ({ block, a: a[block], b: b[block] }));
  const replicates = pairs.map((_, left) => pairStatistics(pairs.toSpliced(left, 1)).spearman.value);
  const { value, interval } = pairStatistics(pairs).spearman;
  expectNumbers(interval, jackknifeInterval(value, replicates, 'coefficient', 10), 1e-9);
});

test('with no pairs, the reason is that there are none, not that every score is the same', () => {
  expect(association([], 'One rater.').quadraticKappa).toEqual({ value: null, reason: 'One rater.' });
});
