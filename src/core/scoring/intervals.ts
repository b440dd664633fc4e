/**
 * 90% prediction intervals by the conformal method (Vovk, Gammerman and Shafer, 2005). A score's interval is the
 * score ± the k-th smallest of n absolute errors on responses that the model did not see, with
 *
 *   k = ⌈0.9 (n + 1)⌉
 *
 * as in split conformal prediction (Lei and others, 2018). The errors here come from cross-validation, and the final
 * model is then trained on all folds. So the coverage is approximate, and the training report measures it.
 *
 * Each error is first divided by its response's uncertainty, and an interval is multiplied by that of its own response
 * (Papadopoulos, Gammerman and Vovk, 2008). So intervals widen as speech gets shorter or less clear.
 */
import { groupBy } from '../collections';
import type { FeatureValues } from '../features/feature';
import type { Scale } from '../rating/scale';
import { clamp, quantile } from '../summary';

/** For one band of scores. A model's bands are in ascending order. */
export interface IntervalMargin {
  /** The highest machine score in the band. */
  readonly upTo: number;
  /** Half the interval's width, in points. */
  readonly reach: number;
  /** Whether that is for an uncertainty of 1. If not, it is the same for every response. */
  readonly isRelative?: boolean;
}

export interface PredictionInterval {
  readonly low: number;
  readonly high: number;
}

export interface HumanAndMachineScore {
  readonly human: number;
  readonly machine: number;
  /** Absent where responses are not told apart by it. */
  readonly uncertainty?: number;
}

const COVERAGE = 0.9;
/** Both are judgements. A band of 150 responses leaves about 15 errors beyond its margin to place it by. */
const MINIMUM_BAND_SIZE = 150;
const MAXIMUM_BANDS = 4;

/** Both were chosen on the built-in models' errors, over speechocean762's sentences and passages made of them. */
const SHORT_RESPONSE_WORDS = 20;
const UNCLARITY_WEIGHT = 0.5;

/**
 * How large a score's error is expected to be, against that for a long and clear response. Part of an error's variance
 * falls as 1 / words, as that of any mean does:
 *
 *   √(1 + 20 / words) × (1 + 0.5 (1 − mean word confidence))
 */
export function uncertaintyOf({ numwds = Infinity, confidence = 1 }: FeatureValues): number {
  const fromLength = Math.sqrt(1 + SHORT_RESPONSE_WORDS / Math.max(1, numwds));
  return fromLength * (1 + UNCLARITY_WEIGHT * (1 - confidence));
}

/** Errors are larger at some levels than at others, so each band of machine scores gets its own margin. */
export function conformalMargins(results: readonly HumanAndMachineScore[]): IntervalMargin[] {
  const edges = bandEdges(results.map(({ machine }) => machine));
  const highestEdge = edges[edges.length - 1];
  const bands = groupBy(results, ({ machine }) => edges.find((edge) => machine <= edge) ?? highestEdge);

  const isRelative = results.every(({ uncertainty }) => uncertainty !== undefined);
  const margins = [...bands].map(([upTo, members]) => ({
    upTo,
    reach: conformalQuantile(members),
    isRelative,
  }));
  return margins.sort((a, b) => a.upTo - b.upTo);
}

/** A score above every band takes the last one's margin. The interval is cut off at the ends of the scale. */
export function predictionInterval(
  score: number,
  margins: readonly IntervalMargin[],
  scale: Scale,
  uncertainty = 1,
): PredictionInterval {
  const margin = margins.find(({ upTo }) => score <= upTo) ?? margins[margins.length - 1];
  const reach = margin.isRelative ? margin.reach * uncertainty : margin.reach;
  return { low: Math.max(scale.min, score - reach), high: Math.min(scale.max, score + reach) };
}

/** The upper ends of bands that hold equally many scores, as far as ties allow. */
function bandEdges(scores: readonly number[]): number[] {
  const bandCount = clamp(Math.floor(scores.length / MINIMUM_BAND_SIZE), 1, MAXIMUM_BANDS);
  return Array.from({ length: bandCount }, (_, band) => quantile(scores, (band + 1) / bandCount));
}

/**
 * With fewer than nine errors k is past n, and the method's interval would be infinite. The largest error stands
 * in.
 */
function conformalQuantile(results: readonly HumanAndMachineScore[]): number {
  const errors = results
    .map(({ human, machine, uncertainty = 1 }) => Math.abs(human - machine) / uncertainty)
    .sort((a, b) => a - b);
  const rank = Math.ceil(COVERAGE * (errors.length + 1));
  return errors[Math.min(rank, errors.length) - 1];
}
