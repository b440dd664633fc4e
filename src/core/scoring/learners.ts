/** The learners that a user can choose, each with its settings. The algorithms are in `core/learning`. */
import { sortedDistinct } from '../collections';
import { FOLD_COUNT, speakerFolds } from '../learning/folds';
import { predictLinear, type FeatureColumns, type LinearModel } from '../learning/linear';
import { fitLeastSquares, fitRidge } from '../learning/ridge';
import { fitSvr, predictSvr, type SvrModel } from '../learning/svr';
import { leafFor, majorityClass, type ClassificationTree } from '../learning/tree';
import { treeData } from '../learning/tree-growing';
import { fitPrunedTree } from '../learning/tree-pruning';
import type { Products, Rows } from '../matrix';
import { roundToScale, type Scale } from '../rating/scale';
import { standardDeviation } from '../summary';
import type { ModelInput } from './inputs';
import { fitWithSigns } from './signed-fit';

export interface FittedTree {
  readonly kind: 'tree';
  readonly tree: ClassificationTree;
  /** The score that each class stands for. */
  readonly points: readonly number[];
}

/** A learner's result, as a model file holds it. */
export type FittedLearner =
  ({ readonly kind: 'linear' } & LinearModel) | ({ readonly kind: 'svr' } & SvrModel) | FittedTree;

interface LearnerData {
  readonly inputs: readonly ModelInput[];
  /** Standardised, one for each input. */
  readonly columns: FeatureColumns;
  /** In the scale's points. */
  readonly targets: Float64Array;
  readonly speakers: readonly string[];
  readonly scale: Scale;
  readonly products: Products;
}

interface Learner {
  fit(data: LearnerData): FittedLearner | Promise<FittedLearner>;
  /** Its result is for people to read, so it is given no logarithms, and no features learned from embeddings. */
  readonly needsPlainFeatures: boolean;
}

/**
 * The penalties that generalised cross-validation chooses from: a conventional grid, in steps of about half a
 * decade.
 */
const RIDGE_ALPHAS = [1, 3, 10, 30, 100, 300, 1000];

/** These are judgements, and no search over them is recorded. They are relative, so that they suit any scale. */
const SVR_SETTINGS = {
  /** In standard deviations of the targets. */
  cost: 1,
  epsilon: 0.15,
  tolerance: 0.01,
  /** To be divided by the number of inputs. */
  gamma: 0.3,
};
/** The kernel matrix of this many rows takes 400 MB. */
const MAXIMUM_SVR_ROWS = 10_000;

/** In responses. They are rpart's defaults. */
const TREE_SETTINGS = { minimumSplitSize: 20, minimumLeafSize: 7 };
/** A large training set gets larger leaves, so that the tree grows no more than this many. It is a judgement. */
const MAXIMUM_LEAVES = 500;

export const LEARNERS = {
  linear: { fit: fitLinearLearner, needsPlainFeatures: false },
  nonnegative: { fit: fitSignConstrainedLearner, needsPlainFeatures: false },
  ridge: { fit: fitRidgeLearner, needsPlainFeatures: false },
  svr: { fit: fitSvrLearner, needsPlainFeatures: false },
  tree: { fit: fitTreeLearner, needsPlainFeatures: true },
} satisfies Record<string, Learner>;

export type LearnerName = keyof typeof LEARNERS;
export const LEARNER_NAMES = Object.keys(LEARNERS) as [LearnerName, ...LearnerName[]];

/** `row` holds the standardised inputs. The result may lie outside the scale. */
export function predictFitted(fitted: FittedLearner, row: readonly number[]): number {
  switch (fitted.kind) {
    case 'linear':
      return predictLinear(fitted, row);
    case 'svr':
      return predictSvr(fitted, row);
    case 'tree':
      return fitted.points[majorityClass(leafFor(fitted.tree, row))];
  }
}

function fitLinearLearner({ columns, targets }: LearnerData): FittedLearner {
  return { kind: 'linear', ...fitLeastSquares(columns, targets) };
}

function fitRidgeLearner({ columns, targets }: LearnerData): FittedLearner {
  return { kind: 'linear', ...fitRidge(columns, targets, RIDGE_ALPHAS) };
}

function fitSignConstrainedLearner({ inputs, columns, targets }: LearnerData): FittedLearner {
  return { kind: 'linear', ...fitWithSigns(inputs, columns, targets) };
}

async function fitSvrLearner({ columns, targets, products }: LearnerData): Promise<FittedLearner> {
  const targetDeviation = standardDeviation(targets) || 1;
  const settings = {
    cost: SVR_SETTINGS.cost * targetDeviation,
    epsilon: SVR_SETTINGS.epsilon * targetDeviation,
    tolerance: SVR_SETTINGS.tolerance * targetDeviation,
    gamma: SVR_SETTINGS.gamma / columns.length,
  };

  const sample = systematicSample(targets.length, MAXIMUM_SVR_ROWS);
  const rows = rowMatrix(columns, sample);
  const sampledTargets = Float64Array.from(sample, (row) => targets[row]);
  const gram = await products.ofRows(rows, rows);
  return { kind: 'svr', ...fitSvr(rows, gram, sampledTargets, settings) };
}

/** Evenly spaced indices below `total`, or all of them if there are no more than `limit`. */
function systematicSample(total: number, limit: number): number[] {
  const size = Math.min(total, limit);
  return Array.from({ length: size }, (_, position) => Math.floor((position * total) / size));
}

function rowMatrix(columns: FeatureColumns, rows: readonly number[]): Rows {
  const width = columns.length;
  const data = new Float32Array(rows.length * width);
  rows.forEach((row, position) => {
    for (let column = 0; column < width; column++) data[position * width + column] = columns[column][row];
  });
  return { data, width };
}

/** Each point of the scale is a class, as in Zechner, Bejar and Hemat (2007). The folds for pruning are by speaker. */
function fitTreeLearner({ columns, targets, speakers, scale }: LearnerData): FittedLearner {
  const rounded = targets.map((target) => roundToScale(target, scale));
  const points = sortedDistinct(rounded);
  const labels = Int32Array.from(rounded, (point) => points.indexOf(point));

  const minimumLeafSize = Math.max(TREE_SETTINGS.minimumLeafSize, Math.ceil(targets.length / MAXIMUM_LEAVES));
  const data = treeData(columns, labels, points.length);
  const folds = speakerFolds(speakers, FOLD_COUNT);
  const tree = fitPrunedTree(data, { ...TREE_SETTINGS, minimumLeafSize }, folds);
  return { kind: 'tree', points, tree };
}
