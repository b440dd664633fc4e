import { describe, expect, test } from 'vitest';
import { fitSvr, predictSvr } from '../../../src/core/learning/svr';
import { sum } from '../../../src/core/summary';
import { PRODUCTS } from '../../../src/main/speech/onnx/products';
import { DATA, expectNumbers } from '../../support/earmark';
import { referenceData, rowsOf, simulatedRegression } from '../../support/learning';

const SETTINGS = { cost: 1, gamma: 0.5, epsilon: 0.25, tolerance: 1e-5 };

async function fit(columns, targets, settings) {
  const rows = { data: Float32Array.from(rowsOf(columns).flat()), width: columns.length };
  const gram = await PRODUCTS.ofRows(rows, rows);
  return fitSvr(rows, gram, targets, settings);
}

test('the solution meets the optimality conditions', async () => {
  const { columns, targets } = simulatedRegression({ rows: 80, coefficients: [1, -0.5], noise: 0.4 });
  const model = await fit(columns, targets, SETTINGS);
  const errors = rowsOf(columns).map((row, index) => Math.abs(targets[index] - predictSvr(model, row)));
  const sizes = [...model.weights].map(Math.abs);

  expect(sum(model.weights)).toBeCloseTo(0, 5);
  expect(Math.max(...sizes)).toBe(SETTINGS.cost);

  // Rows outside the tube have the full weight, rows on its edge have less, and rows inside have none.
  const outside = errors.filter((error) => error > SETTINGS.epsilon + 1e-4);
  const inside = errors.filter((error) => error < SETTINGS.epsilon - 1e-4);
  expect(sizes.filter((size) => size === SETTINGS.cost)).toHaveLength(outside.length);
  expect(sizes).toHaveLength(targets.length - inside.length);
});

test('equal targets need no support vector', async () => {
  const model = await fit([Float64Array.of(1, 2, 3)], Float64Array.of(4, 4, 4), SETTINGS);
  expect(model.weights).toHaveLength(0);
  expect(predictSvr(model, [9])).toBe(4);
});

test('where every weight is at its limit, the intercept lies among the middle targets', async () => {
  const settings = { ...SETTINGS, cost: 0.01, epsilon: 0.1 };
  const model = await fit([Float64Array.of(0, 1, 2, 3)], Float64Array.of(0, 1, 2, 100), settings);
  expect(model.intercept).toBeCloseTo(1.5, 2);
});

describe.skipIf(!DATA)('against scikit-learn', () => {
  test('the intercept and the predictions', async () => {
    const { standardized, standardizedTestRows, targets, expected } = await referenceData();
    const { C: cost, gamma, epsilon, intercept, testPredictions } = expected.svr;
    const model = await fit(standardized, targets, { cost, gamma, epsilon, tolerance: 1e-5 });
    const predictions = standardizedTestRows.map((row) => predictSvr(model, row));
    expectNumbers(model.intercept, intercept, 0.002);
    expectNumbers(predictions, testPredictions, 0.002);
  });
});
