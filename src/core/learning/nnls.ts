import { dot } from '../matrix';
import {
  normalEquations,
  withIntercept,
  type FeatureColumns,
  type LinearModel,
  type NormalEquations,
} from './linear';

/** The search ends when no coefficient moves by more than this, or after so many sweeps. Both are judgements. */
const CONVERGED_CHANGE = 1e-11;
const MAXIMUM_SWEEPS = 20_000;

/**
 * Non-negative least squares (Lawson and Hanson, 1974), with a free intercept b:
 *
 *   minimise Σ (y − b − w·x)² + α |w|²   subject to   w ≥ 0
 *
 * It is solved by cyclic coordinate descent from w = 0 (Franc, Hlaváč and Navara, 2005).
 */
export function fitNonNegative(columns: FeatureColumns, targets: Float64Array, alpha = 0): LinearModel {
  const equations = normalEquations(columns, targets);
  for (const [index, row] of equations.gram.entries()) row[index] += alpha;
  const coefficients = columns.map(() => 0);

  let largestChange = Infinity;
  for (let sweep = 0; sweep < MAXIMUM_SWEEPS && largestChange > CONVERGED_CHANGE; sweep++) {
    largestChange = sweepCoordinates(equations, coefficients);
  }
  return withIntercept(equations, coefficients);
}

/**
 * Moves each coefficient in turn to its best value given the others, and returns the largest change:
 *
 *   wⱼ ← max(0, wⱼ + (Xᵀy − XᵀX w)ⱼ / (XᵀX)ⱼⱼ)
 */
function sweepCoordinates({ gram, crossProducts }: NormalEquations, coefficients: number[]): number {
  let largestChange = 0;
  for (let index = 0; index < gram.length; index++) {
    const row = gram[index];
    const isConstantColumn = row[index] === 0;
    if (isConstantColumn) continue;

    const step = (crossProducts[index] - dot(row, coefficients)) / row[index];
    const updated = Math.max(0, coefficients[index] + step);
    largestChange = Math.max(largestChange, Math.abs(updated - coefficients[index]));
    coefficients[index] = updated;
  }
  return largestChange;
}
