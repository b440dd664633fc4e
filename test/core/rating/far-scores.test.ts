import fc from 'fast-check';
import { expect, test } from 'vitest';
import { farScores } from '../../../src/core/rating/far-scores';

function farAmong(scores) {
  const counts = new Map();
  for (const score of scores) counts.set(score, (counts.get(score) ?? 0) + 1);
  return farScores(counts);
}

const TWENTY = Array.from({ length: 20 }, (_, index) => 1 + (index % 5));

test.each([
  [[4, 2, 44], [44]],
  [[1, 2, 3, 4, 5, 11], [11]],
  [[...TWENTY, 9], [9]],
  [
    [...TWENTY, 44, 99, 99],
    [44, 99],
  ],
  [[...TWENTY, -1], [-1]],
  [[62, 70, 81, 95, 999], [999]],
  [[0, 1, 2, 3, -99], [-99]],
])('among %j, %j lie far off', (scores, far) => {
  expect(farAmong(scores)).toEqual(far);
});

test.each([[[0, 0, 72, 85, 90]], [[4, 18, 20]], [[...TWENTY, 10]], [[-2, -1, 0, 1, 2]], [[12, 35, 60, 88]]])(
  'none of %j does',
  (scores) => {
    expect(farAmong(scores)).toEqual([]);
  },
);

test('scores on a scale of up to eight points are never far off', () => {
  const scores = fc.array(fc.integer({ min: 0, max: 8 }), { maxLength: 60 });
  fc.assert(
    fc.property(scores, (given) => farAmong(given).length === 0),
    { seed: 1 },
  );
});
