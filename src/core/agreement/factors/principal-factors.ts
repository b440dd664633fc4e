/** Exploratory factor analysis by iterated principal factors (Harman, 1976), as R's `psych::fa` with `fm = "pa"`. */
import { EigenvalueDecomposition, inverse, Matrix } from 'ml-matrix';
import { clamp } from '../../summary';
import { inConventionalOrder, promax, sumOfSquares, varimax, type ObliqueRotation } from './rotation';

export interface FactorSolution {
  /** Of the correlation matrix, largest first. */
  readonly eigenvalues: readonly number[];
  /** The share of each variable's variance that the factors explain. */
  readonly communalities: readonly number[];
  /** Loadings: a row for each variable, a column for each factor. */
  readonly unrotated: number[][];
  readonly varimax: number[][];
  readonly promax: ObliqueRotation;
}

// Numerical limits, set by judgement far below the three decimals that a report prints.
const MOST_ITERATIONS = 5000;
const CONVERGED_CHANGE = 1e-9;
/** Added to the diagonal, so that the matrix has an inverse even if one variable is a sum of others. */
const RIDGE = 1e-9;
/** A reduced correlation matrix can have negative eigenvalues, which have no square root. */
const LEAST_EIGENVALUE = 1e-12;

/** Largest first. */
export function eigenvaluesOf(correlations: number[][]): number[] {
  return decomposed(correlations).realEigenvalues.toReversed();
}

/** Null in a Heywood case, where the factors would explain more than all of some variable's variance. */
export function principalFactors(correlations: number[][], factorCount: number): FactorSolution | null {
  let communalities = squaredMultipleCorrelations(correlations);
  let loadings = Matrix.zeros(correlations.length, factorCount);
  let change = Infinity;
  for (let iteration = 0; change > CONVERGED_CHANGE && iteration < MOST_ITERATIONS; iteration++) {
    loadings = principalAxes(correlations, communalities, factorCount);
    const next = loadings.to2DArray().map(sumOfSquares);
    change = Math.max(...next.map((value, variable) => Math.abs(value - communalities[variable])));
    communalities = next;
  }

  if (communalities.some((communality) => communality >= 1)) return null;

  const rotated = varimax(loadings);
  return {
    eigenvalues: eigenvaluesOf(correlations),
    communalities,
    unrotated: inConventionalOrder(loadings),
    varimax: inConventionalOrder(rotated),
    promax: promax(rotated),
  };
}

/** Each variable's R² on all the others, 1 − 1 / (R⁻¹)ᵢᵢ, which is the first guess at its communality. */
function squaredMultipleCorrelations(correlations: number[][]): number[] {
  const ridge = Matrix.eye(correlations.length).mul(RIDGE);
  const precision = inverse(new Matrix(correlations).add(ridge));
  return precision.diag().map((value) => clamp(1 - 1 / value, 0, 1));
}

/** With the communalities on the diagonal, a factor's loadings are an eigenvector times the root of its eigenvalue. */
function principalAxes(
  correlations: number[][],
  communalities: readonly number[],
  factorCount: number,
): Matrix {
  const reduced = correlations.map((row, variable) =>
    row.with(variable, Math.min(1, communalities[variable])),
  );
  const { realEigenvalues, eigenvectorMatrix } = decomposed(reduced);
  const largest = Array.from({ length: factorCount }, (_, factor) => correlations.length - 1 - factor);
  const roots = largest.map((index) => Math.sqrt(Math.max(LEAST_EIGENVALUE, realEigenvalues[index])));
  return eigenvectorMatrix.subMatrixColumn(largest).mulRowVector(roots);
}

/** Its eigenvalues are in ascending order. */
function decomposed(symmetric: number[][]): EigenvalueDecomposition {
  return new EigenvalueDecomposition(new Matrix(symmetric), { assumeSymmetric: true });
}
