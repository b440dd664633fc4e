/** A scoring model, as its file holds it. Every property name here is a key in that file. */
import type { EmbeddingFeatureName } from '../features/catalogue';
import type { CorpusDocument } from '../features/corpus';
import type { CorpusSummary } from '../features/corpus-summary';
import type { FeatureStamp } from '../features/stamp';
import type { EmbeddingRegressor } from '../learning/embedding-ridge';
import type { LinearModel } from '../learning/linear';
import type { SentenceSelection } from '../passages/sentences';
import type { Scale } from '../rating/scale';
import type { ScoringExample, TranscriptSource } from './example';
import type { ModelInput } from './inputs';
import type { IntervalMargin } from './intervals';
import type { FittedLearner } from './learners';

export const MODEL_FORMAT = 'earmark-scoring-model';
export const MODEL_VERSION = 3;

/** Which responses share a model. Each scope gives a response's stratum. */
export const MODEL_SCOPES = {
  all: () => '',
  task: ({ taskType }) => taskType,
  prompt: ({ promptId }) => promptId,
} satisfies Record<string, (example: ScoringExample) => string>;
export type ModelScope = keyof typeof MODEL_SCOPES;

export interface ScoringModel {
  readonly format: typeof MODEL_FORMAT;
  readonly version: number;
  readonly card: ModelCard;
  /** How the features that it learned from were measured. */
  readonly measuredWith: FeatureStamp;
  /** The text that they came from. It scores the same kind of text. */
  readonly source: TranscriptSource;
  readonly scope: ModelScope;
  readonly parts: readonly TraitModel[];
  /** The training transcripts themselves, which only a model of version 1 holds. */
  readonly corpus: readonly CorpusDocument[];
  /** Given only if a feature is computed against the training transcripts. */
  readonly corpusSummary?: CorpusSummary;
  /** Where given, distances from the standard reading are taken over these sentences only. */
  readonly selection?: SentenceSelection;
}

export type EmbeddingRegressors = Partial<Record<EmbeddingFeatureName, EmbeddingRegressor>>;

/** All that turns a response's features and embeddings into one number. */
export interface TraitScorer {
  readonly inputs: readonly ModelInput[];
  readonly profiles: EmbeddingRegressors;
  readonly fitted: FittedLearner;
}

/** Scores one trait in one stratum. */
export interface TraitModel extends TraitScorer {
  readonly trait: string;
  /** A prompt, a task type, or empty for all responses. */
  readonly stratum: string;
  readonly scale: Scale;
  readonly margins: readonly IntervalMargin[];
  /** The score as nearly as the named features give it, with a coefficient for each input. Absent before version 3. */
  readonly explanation?: LinearModel;
  /** A share of the time. See `withSilenceRule`. */
  readonly silenceLimit?: number;
  /** By fingerprint, the cross-validated score of each response whose speaker it was trained on. */
  readonly heldOut: Readonly<Record<string, number>>;
}

export interface ModelCard {
  readonly name: string;
  readonly language: string;
  readonly learner: string;
  readonly featureSet: string;
  /** What it was trained on, and what its scores mean. */
  readonly description: string;
  readonly results: readonly ModelCardResult[];
}

/** How one part did in cross-validation. */
export interface ModelCardResult {
  readonly trait: string;
  readonly stratum: string;
  readonly responses: number;
  readonly speakers: number;
  /** Pearson's r with the ratings. Null where the scores do not vary. */
  readonly r: number | null;
  /** The root mean square error, in points. */
  readonly error: number;
}
