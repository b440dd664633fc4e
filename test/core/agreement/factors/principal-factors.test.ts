import { describe, expect, test } from 'vitest';
import { principalFactors } from '../../../../src/core/agreement/factors/principal-factors';
import { dot } from '../../../../src/core/matrix';
import { DATA, expectNumbers, reference } from '../../../support/earmark';

test('two planted factors are recovered from the correlations that they imply', () => {
  const planted = [
    [0.9, 0],
    [0.8, 0],
    [0.7, 0],
    [0, 0.7],
    [0, 0.6],
    [0, 0.5],
  ];
  const correlations = planted.map((first) =>
    planted.map((second) => (first === second ? 1 : dot(first, second))),
  );
  const { varimax, promax } = principalFactors(correlations, 2);
  expectNumbers(varimax, planted, 1e-6);
  expectNumbers(promax.pattern, planted, 1e-6);
  expect(promax.factorCorrelations[0][1]).toBeCloseTo(0, 6);
});

describe.skipIf(!DATA)("against R's psych and stats", () => {
  test.each(reference('factors') ?? [])('$name', (referenceCase) => {
    const { correlations, factors, eigenvalues, communalities, unrotated, varimax, promax } = referenceCase;
    const expected = { eigenvalues, communalities, unrotated, varimax, promax };
    expectNumbers(principalFactors(correlations, factors), expected, 1e-3);
  });
});

test('a variable that would need a loading above 1 gives no solution', () => {
  // With one factor, the first variable's communality is 0.8 × 0.8 / 0.5.
  const correlations = [
    [1, 0.8, 0.8],
    [0.8, 1, 0.5],
    [0.8, 0.5, 1],
  ];
  expect(principalFactors(correlations, 1)).toBeNull();
});
