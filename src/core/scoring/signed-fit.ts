/** Linear fits in which no feature counts against the direction that the catalogue gives it. */
import { FEATURES } from '../features/catalogue';
import type { FeatureColumns, LinearModel } from '../learning/linear';
import { fitNonNegative } from '../learning/nnls';
import { correlation } from '../summary';
import type { ModelInput } from './inputs';

/** A feature that has no direction takes the sign of its correlation. `penalty` is that of ridge regression. */
export function fitWithSigns(
  inputs: readonly ModelInput[],
  columns: FeatureColumns,
  targets: Float64Array,
  penalty = 0,
): LinearModel {
  const signs = inputs.map(({ name }, index) => {
    const { direction } = FEATURES[name];
    if (direction !== 0) return direction;
    return correlation(columns[index], targets) < 0 ? -1 : 1;
  });

  const oriented = columns.map((column, index) => column.map((value) => value * signs[index]));
  const { intercept, coefficients } = fitNonNegative(oriented, targets, penalty);
  return { intercept, coefficients: coefficients.map((value, index) => value * signs[index]) };
}
