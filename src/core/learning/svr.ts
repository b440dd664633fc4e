/**
 * Epsilon support vector regression (Vapnik, 1995) with a Gaussian kernel, as in LIBSVM:
 *
 *   f(x) = b + Σ βᵢ K(xᵢ, x),   K(x, y) = exp(−γ |x − y|²)
 *
 * The weights solve the dual problem, in which βᵢ stands for the usual αᵢ − αᵢ*:
 *
 *   minimise ½ βᵀKβ − yᵀβ + ε Σ |βᵢ|   subject to   Σ βᵢ = 0,   −C ≤ βᵢ ≤ C
 *
 * Let rᵢ = yᵢ − (Kβ)ᵢ be a row's residual before the intercept. The optimality (KKT) conditions bound b:
 *
 *   where βᵢ can rise:   b ≥ rᵢ − ε,   or b ≥ rᵢ + ε if βᵢ < 0
 *   where βᵢ can fall:   b ≤ rᵢ + ε,   or b ≤ rᵢ − ε if βᵢ > 0
 *
 * Sequential minimal optimisation takes a pair of rows whose bounds contradict each other, and moves weight from
 * one to the other, until no pair does.
 */
import { rowCount, rowOf, type Rows } from '../matrix';

export interface SvrSettings {
  /** C: the cost of each unit of error beyond epsilon. */
  readonly cost: number;
  /** γ: the larger it is, the narrower the kernel. */
  readonly gamma: number;
  /** ε: errors up to this size are free. It is in the targets' units. */
  readonly epsilon: number;
  /** How far the bounds on the intercept may still contradict each other at the end, in the targets' units. */
  readonly tolerance: number;
}

export interface SvrModel {
  readonly gamma: number;
  readonly intercept: number;
  /** The support vectors: the training rows whose weight is not zero. */
  readonly vectors: Rows;
  readonly weights: Float32Array;
}

/** The dual problem while it is being solved. Each array has an entry for each training row. */
interface DualState {
  readonly weights: Float64Array;
  readonly residuals: Float64Array;
  /** Added to a residual, this gives the row's lower bound on the intercept. It is −∞ where the weight cannot rise. */
  readonly lowerOffsets: Float64Array;
  /** The same for the upper bound. It is +∞ where the weight cannot fall. */
  readonly upperOffsets: Float64Array;
}

/** Stands in for the curvature between two equal rows, which is zero. LIBSVM's τ has the same purpose. */
const MINIMUM_CURVATURE = 1e-9;

export function predictSvr({ gamma, intercept, vectors, weights }: SvrModel, row: ArrayLike<number>): number {
  let total = intercept;
  for (let vector = 0; vector < weights.length; vector++) {
    let squaredDistance = 0;
    for (let index = 0; index < vectors.width; index++) {
      squaredDistance += (vectors.data[vector * vectors.width + index] - row[index]) ** 2;
    }
    total += weights[vector] * Math.exp(-gamma * squaredDistance);
  }
  return total;
}

/**
 * Pairs are chosen by the second-order rule of Fan, Chen and Lin (2005). `gram` holds every row's dot product with
 * every row, and is overwritten.
 */
export function fitSvr(rows: Rows, gram: Rows, targets: Float64Array, settings: SvrSettings): SvrModel {
  const { gamma, epsilon, tolerance } = settings;
  const kernelRow = gaussianKernelRows(gram, gamma);
  const state: DualState = {
    weights: new Float64Array(targets.length),
    residuals: Float64Array.from(targets),
    lowerOffsets: new Float64Array(targets.length).fill(-epsilon),
    upperOffsets: new Float64Array(targets.length).fill(epsilon),
  };

  for (;;) {
    const rising = rowWithHighestLowerBound(state);
    const lowerBound = state.residuals[rising] + state.lowerOffsets[rising];
    const risingKernel = kernelRow(rising);
    const { falling, upperBound } = bestPartner(state, lowerBound, risingKernel);

    if (falling < 0 || lowerBound - upperBound < tolerance) {
      const intercept = (lowerBound + upperBound) / 2;
      return { gamma, intercept, ...supportVectorsOf(rows, state.weights) };
    }

    const violation = lowerBound - state.residuals[falling] - state.upperOffsets[falling];
    const step = Math.min(
      violation / curvatureOf(risingKernel[falling]),
      roomToRise(state.weights[rising], settings.cost),
      roomToRise(-state.weights[falling], settings.cost),
    );
    changeWeight(state, rising, step, settings);
    changeWeight(state, falling, -step, settings);
    updateResiduals(state, step, risingKernel, kernelRow(falling));
  }
}

/** Turns a row of dot products into a row of the kernel when it is first needed, by |x − y|² = |x|² + |y|² − 2 x·y. */
function gaussianKernelRows(gram: Rows, gamma: number): (index: number) => Float32Array {
  const count = rowCount(gram);
  const squaredNorms = Float32Array.from({ length: count }, (_, index) => gram.data[index * count + index]);
  const isConverted = new Uint8Array(count);

  return (index) => {
    const row = rowOf(gram, index);
    if (isConverted[index]) return row;
    for (let other = 0; other < count; other++) {
      row[other] = Math.exp(-gamma * (squaredNorms[index] + squaredNorms[other] - 2 * row[other]));
    }
    isConverted[index] = 1;
    return row;
  };
}

function rowWithHighestLowerBound({ residuals, lowerOffsets }: DualState): number {
  let best = 0;
  let highest = -Infinity;
  for (let index = 0; index < residuals.length; index++) {
    const bound = residuals[index] + lowerOffsets[index];
    if (bound <= highest) continue;
    highest = bound;
    best = index;
  }
  return best;
}

/**
 * Looks at the rows whose upper bound is below `lowerBound`. `falling` is the one whose pairing lowers the objective
 * most, which goes by violation² / curvature, or −1 if there is none. `upperBound` is the lowest bound of all rows.
 */
function bestPartner(
  { residuals, upperOffsets }: DualState,
  lowerBound: number,
  risingKernel: Float32Array,
): { falling: number; upperBound: number } {
  let falling = -1;
  let upperBound = Infinity;
  let bestGain = 0;

  for (let index = 0; index < residuals.length; index++) {
    const bound = residuals[index] + upperOffsets[index];
    if (bound < upperBound) upperBound = bound;
    if (bound >= lowerBound) continue;

    const violation = lowerBound - bound;
    const gain = (violation * violation) / curvatureOf(risingKernel[index]);
    if (gain <= bestGain) continue;
    bestGain = gain;
    falling = index;
  }
  return { falling, upperBound };
}

/** The objective's second derivative along a pair's step: Kᵢᵢ + Kⱼⱼ − 2 Kᵢⱼ, where the kernel's diagonal is 1. */
function curvatureOf(kernelValue: number): number {
  return Math.max(MINIMUM_CURVATURE, 2 - 2 * kernelValue);
}

/** A step stops at C, and also at zero, where the slope of ε |β| changes. */
function roomToRise(weight: number, cost: number): number {
  return weight < 0 ? -weight : cost - weight;
}

function changeWeight(state: DualState, index: number, change: number, { cost, epsilon }: SvrSettings): void {
  const weight = state.weights[index] + change;
  state.weights[index] = weight;

  const lowerOffset = weight < 0 ? epsilon : -epsilon;
  const upperOffset = weight > 0 ? -epsilon : epsilon;
  state.lowerOffsets[index] = weight >= cost ? -Infinity : lowerOffset;
  state.upperOffsets[index] = weight <= -cost ? Infinity : upperOffset;
}

function updateResiduals(
  { residuals }: DualState,
  step: number,
  risingKernel: Float32Array,
  fallingKernel: Float32Array,
): void {
  for (let index = 0; index < residuals.length; index++) {
    residuals[index] -= step * (risingKernel[index] - fallingKernel[index]);
  }
}

function supportVectorsOf(rows: Rows, weights: Float64Array): Pick<SvrModel, 'vectors' | 'weights'> {
  const supportRows = [...weights.keys()].filter((row) => weights[row] !== 0);
  const vectors = { data: new Float32Array(supportRows.length * rows.width), width: rows.width };
  supportRows.forEach((row, position) => vectors.data.set(rowOf(rows, row), position * rows.width));
  return { vectors, weights: Float32Array.from(supportRows, (row) => weights[row]) };
}
