import type { EmbeddingFeatureName } from '../features/catalogue';
import type { CorpusDocument } from '../features/corpus';
import type { FeatureValues } from '../features/feature';
import type { FeatureStamp } from '../features/stamp';
import type { SentenceReading } from '../passages/sentences';

/** `best` is the corrected transcript, else the text asked for, else the recognised text. `recognized` is always the last. */
export type TranscriptSource = 'best' | 'recognized';

/** An analysed response, as a scoring model sees it. */
export interface ScoringExample extends CorpusDocument {
  readonly id: string;
  /** A response with no known speaker is given one of its own. */
  readonly speaker: string;
  readonly taskType: string;
  /** The words of its prompt. */
  readonly prompt: readonly string[];
  /** Identifies the same recording or transcript in any project, and reveals nothing about it. */
  readonly fingerprint: string;
  readonly features: FeatureValues;
  /** With the silence before and after the speech, which no feature counts. Absent without audio. */
  readonly recordingSeconds?: number;
  readonly measuredWith: FeatureStamp;
  /** Its distances from the standard reading, if it has one. */
  readonly sentences: readonly SentenceReading[];
  /** The embedding that each of these features is learned from. */
  readonly vectors: Readonly<Record<EmbeddingFeatureName, Float32Array | null>>;
}

export interface RatedExample extends ScoringExample {
  /** For each rated trait, the mean of its ratings. */
  readonly scores: Readonly<Record<string, number>>;
}
