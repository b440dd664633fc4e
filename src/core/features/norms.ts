/** Where a response's features stand among those of its cohort. */
import { quantile } from '../summary';
import type { FeatureValues } from './feature';

export interface FeatureNorm {
  /** How many of the cohort have the feature. */
  readonly count: number;
  /** The 5th, 25th, 50th, 75th and 95th percentiles. */
  readonly percentiles: readonly number[];
  /** The percentile rank, from 0 to 1: (those below + half of those equal) / count. */
  readonly rank: number;
}

/** Fewer others than this give no norm. It is a judgement. */
export const LEAST_COHORT = 5;
const SHARES = [0.05, 0.25, 0.5, 0.75, 0.95];

/** By feature. `cohort` does not hold the response itself. */
export function featureNorms(
  own: FeatureValues,
  cohort: readonly FeatureValues[],
): Record<string, FeatureNorm> {
  const norms: Record<string, FeatureNorm> = {};
  for (const [name, value] of Object.entries(own)) {
    const others = cohort.flatMap((features) => features[name] ?? []);
    if (others.length < LEAST_COHORT) continue;

    const below = others.filter((other) => other < value).length;
    const equal = others.filter((other) => other === value).length;
    norms[name] = {
      count: others.length,
      percentiles: SHARES.map((share) => quantile(others, share)),
      rank: (below + equal / 2) / others.length,
    };
  }
  return norms;
}
