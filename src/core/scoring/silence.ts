import type { FeatureValues } from '../features/feature';
import type { TraitModel } from './model';

/**
 * A model that was trained on read sentences has never met a long silence. So where silence takes more of a response
 * than the part's limit, the score keeps only a share of its points above the bottom of the scale:
 *
 *   (1 − pauseShare) / (1 − limit)
 */
export function withSilenceRule(
  score: number,
  { silenceLimit, scale }: Pick<TraitModel, 'silenceLimit' | 'scale'>,
  { pauseShare }: FeatureValues,
): number {
  if (silenceLimit === undefined || !(pauseShare > silenceLimit)) return score;
  return scale.min + ((score - scale.min) * (1 - pauseShare)) / (1 - silenceLimit);
}
