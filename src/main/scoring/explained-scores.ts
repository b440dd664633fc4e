import type { Scale } from '../../core/rating/scale';
import type { ScoringExample } from '../../core/scoring/example';
import { explainScore, unexplainedPoints, type ScoreReason } from '../../core/scoring/explain';
import { reviewFlags } from '../../core/scoring/flags';
import type { ScoringModel } from '../../core/scoring/model';
import {
  featuresForModel,
  predictScores,
  traitModelsFor,
  type PredictedScore,
} from '../../core/scoring/prediction';

export interface ExplainedScore extends PredictedScore {
  readonly scale: Scale;
  /** The features that most raised or lowered it. */
  readonly reasons: readonly ScoreReason[];
  /** The points that those leave unexplained. Null where that is not known. */
  readonly remainder: number | null;
  /** Why a person should look at the response. */
  readonly flags: readonly string[];
}

/** One for each of the model's traits, or none if the model does not score such a response. */
export function explainedScores(model: ScoringModel, example: ScoringExample): ExplainedScore[] {
  const prediction = predictScores(model, example);
  if (!prediction.isScored) return [];

  return traitModelsFor(model, example).map((part, index) => {
    const features = featuresForModel(model, part, example);
    const score = prediction.scores[index];
    const reasons = explainScore(part, features);
    return {
      ...score,
      scale: part.scale,
      reasons,
      remainder: unexplainedPoints(part, score.value, reasons),
      flags: reviewFlags(part, features, example.recordingSeconds),
    };
  });
}
