/** Scores a response with a trained model. */
import { corpusFeatures, referenceCorpusOf, type ReferenceCorpus } from '../features/corpus';
import { corpusFromSummary } from '../features/corpus-summary';
import type { FeatureValues } from '../features/feature';
import { changedFeatures, FEATURE_STAMP, type FeatureStamp } from '../features/stamp';
import { comparisonFeatures } from '../passages/sentences';
import { clamp } from '../summary';
import type { ScoringExample } from './example';
import { inputRow } from './inputs';
import { predictionInterval, uncertaintyOf, type PredictionInterval } from './intervals';
import { embeddingFeatures } from './learned-features';
import { predictFitted } from './learners';
import { MODEL_SCOPES, type ScoringModel, type TraitModel } from './model';
import { withSilenceRule } from './silence';

export interface PredictedScore extends PredictionInterval {
  readonly trait: string;
  /** Within the scale, but not rounded to it. */
  readonly value: number;
}

/** A score for each trait, or the reason for none. The reason is worded for a group of responses. */
export type ScorePrediction =
  | { readonly isScored: true; readonly scores: PredictedScore[] }
  | { readonly isScored: false; readonly reason: string };

/**
 * A response is of another kind than the model knows when the usual features that it lacks are more than this share
 * of all inputs. It is a judgement.
 */
const MAXIMUM_MISSING_SHARE = 0.2;
const MAXIMUM_NAMED_FEATURES = 3;

export const STAMP_MISMATCH_REASONS = {
  outdatedModel:
    'The model learned from features that this version of Earmark measures differently. Train it again on the project that it came from, with Train and study (earmark train).',
  outdatedAnalyses:
    'They were analysed by an earlier version of Earmark, which measured features differently. Analyse the project again.',
};

/** A model is plain data, so what is built from its transcripts is kept here, for as long as the model lives. */
const corpusByModel = new WeakMap<ScoringModel, ReferenceCorpus>();

export function predictScores(model: ScoringModel, example: ScoringExample): ScorePrediction {
  const mismatch = stampMismatch(model, example.measuredWith);
  if (mismatch) return { isScored: false, reason: STAMP_MISMATCH_REASONS[mismatch] };

  const parts = traitModelsFor(model, example);
  if (parts.length === 0) {
    const stratumKind = model.scope === 'task' ? 'task type' : 'prompt';
    return { isScored: false, reason: `The model was not trained on their ${stratumKind}.` };
  }

  const scores: PredictedScore[] = [];
  for (const part of parts) {
    const features = featuresForModel(model, part, example);
    const missing = missingUsualFeatures(part, features);
    if (missing.length > MAXIMUM_MISSING_SHARE * part.inputs.length) {
      const names = missing.slice(0, MAXIMUM_NAMED_FEATURES).join(', ');
      return {
        isScored: false,
        reason: `They lack features that the model was trained on, such as ${names}.`,
      };
    }
    scores.push(predictTrait(part, features));
  }
  return { isScored: true, scores };
}

/** Null if each feature of the model means in these analyses what it meant in training. Else, which is to be renewed. */
export function stampMismatch(
  model: ScoringModel,
  analyzedWith: FeatureStamp,
): keyof typeof STAMP_MISMATCH_REASONS | null {
  const differsFrom = (stamp: FeatureStamp): boolean => {
    const names = model.parts.flatMap(({ inputs }) => inputs.map(({ name }) => name));
    return changedFeatures(names, model.measuredWith, stamp).length > 0;
  };
  const { encoder, version } = model.measuredWith;
  const isSameStamp = encoder === analyzedWith.encoder && version === analyzedWith.version;
  if (isSameStamp || !differsFrom(analyzedWith)) return null;
  return differsFrom(FEATURE_STAMP) ? 'outdatedModel' : 'outdatedAnalyses';
}

/** The parts for the response's stratum, one for each trait. */
export function traitModelsFor(model: ScoringModel, example: ScoringExample): TraitModel[] {
  const stratum = MODEL_SCOPES[model.scope](example);
  return model.parts.filter((part) => part.stratum === stratum);
}

/** The response's measured features, together with those that depend on what the model learned. */
export function featuresForModel(
  model: ScoringModel,
  part: TraitModel,
  example: ScoringExample,
): FeatureValues {
  if (model.selection) {
    return { ...example.features, ...comparisonFeatures(example.sentences, model.selection) };
  }

  const hasCorpus = model.corpusSummary !== undefined || model.corpus.length > 0;
  const againstCorpus = hasCorpus ? corpusFeatures(corpusOf(model), example, example.prompt) : {};
  return { ...example.features, ...againstCorpus, ...embeddingFeatures(part.profiles, example) };
}

function corpusOf(model: ScoringModel): ReferenceCorpus {
  const known = corpusByModel.get(model);
  if (known) return known;

  const corpus = model.corpusSummary
    ? corpusFromSummary(model.corpusSummary)
    : referenceCorpusOf(model.corpus);
  corpusByModel.set(model, corpus);
  return corpus;
}

function missingUsualFeatures({ inputs }: TraitModel, features: FeatureValues): string[] {
  const missing = inputs.filter(({ name, isUsual }) => isUsual && features[name] === undefined);
  return missing.map(({ name }) => name);
}

/** Within the scale, and before the rule on silence. */
export function learnedScore({ inputs, fitted, scale }: TraitModel, features: FeatureValues): number {
  return clamp(predictFitted(fitted, inputRow(inputs, features)), scale.min, scale.max);
}

function predictTrait(part: TraitModel, features: FeatureValues): PredictedScore {
  const { trait, scale, margins } = part;
  const value = withSilenceRule(learnedScore(part, features), part, features);
  return { trait, value, ...predictionInterval(value, margins, scale, uncertaintyOf(features)) };
}
