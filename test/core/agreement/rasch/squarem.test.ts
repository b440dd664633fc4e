import { expect, test } from 'vitest';
import { findFixedPoint } from '../../../../src/core/agreement/rasch/squarem';
import { expectNumbers } from '../../../support/earmark';

const LIMITS = { tolerance: 1e-9, mostSteps: 150 };

test('an iteration that would take thousands of steps converges in few', () => {
  const { point, hasConverged } = findFixedPoint(([x, y]) => [0.995 * x + 0.01, 0.5 * y + 1], [0, 0], LIMITS);
  expect(hasConverged).toBe(true);
  expectNumbers(point, [2, 2], 1e-6);
});

test('one that has no fixed point says so, and how far it still went', () => {
  const { point, halfwayPoint, hasConverged } = findFixedPoint(([x]) => [x + 1], [0], LIMITS);
  expect(hasConverged).toBe(false);
  expect(point[0]).toBeGreaterThan(halfwayPoint[0] + 1);
});
