import { expect, test } from 'vitest';
import { prmse, spearmanBrown, trueScoreStatistics } from '../../../src/core/agreement/true-scores';
import { normal, seededRandom } from '../../../src/core/random';
import { independentRows } from '../../support/simulation';

/** True scores of variance 1, with one to three ratings. The machine's error variance is 0.25. */
function simulatedRows(raterDeviation) {
  const random = seededRandom(1);
  return Array.from({ length: 20_000 }, (_, index) => {
    const trueScore = normal(random);
    const scores = Array.from({ length: 1 + (index % 3) }, () => trueScore + raterDeviation * normal(random));
    return { block: index % 50, scores, machine: trueScore + 0.5 * normal(random) };
  });
}

test.each([0.3, 1])(
  'PRMSE does not blame the machine for raters whose errors have deviation %f',
  (deviation) => {
    const rows = simulatedRows(deviation);
    const { trueVariance, errorVariance } = trueScoreStatistics(rows, '');
    expect(trueVariance.value).toBeCloseTo(1, 1);
    expect(errorVariance.value).toBeCloseTo(deviation ** 2, 1);
    expect(prmse(rows, '').value).toBeCloseTo(0.75, 1);
  },
);

test('the number of ratings needed brings the reliability to 0.8', () => {
  const { reliability, needed } = trueScoreStatistics(simulatedRows(1), '');
  expect(spearmanBrown(reliability.value, needed.value)).toBeCloseTo(0.8, 10);
});

test('without a second score of anything, every figure gives the reason', () => {
  const statistics = trueScoreStatistics(independentRows([[1], [2], [3]]), 'No repeats.');
  for (const statistic of Object.values(statistics)) {
    expect(statistic).toEqual({ value: null, reason: 'No repeats.' });
  }
});
