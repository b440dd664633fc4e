import type { Document } from '../features/corpus';
import type { FeatureValues } from '../features/feature';
import type { Sentence } from '../passages/distances';

/** An analysed response, as a scoring model sees it. */
export interface Example extends Document {
  readonly id: string;
  /** A response with no speaker stands for its own. */
  readonly speaker: string;
  readonly taskType: string;
  /** The words of its prompt. */
  readonly prompt: readonly string[];
  /** Tells the same recording or transcript in any project, and nothing about it. */
  readonly fingerprint: string;
  readonly features: FeatureValues;
  /** Its distances from the standard reading, if it has one. */
  readonly sentences: readonly Sentence[];
  readonly vectors: Readonly<Record<ProfileName, Float32Array | null>>;
}

export interface RatedExample extends Example {
  /** For each rated trait, the mean of its ratings. */
  readonly scores: Readonly<Record<string, number>>;
}

export const PROFILE_NAMES = ['soundProfile', 'wordProfile'] as const;
export type ProfileName = (typeof PROFILE_NAMES)[number];
