import { inflateSync } from 'node:zlib';
import type { Timeline } from '../../../core/alignment/timeline';
import type { FeatureValues } from '../../../core/features/feature';
import type { TranscriptSource } from '../../../core/scoring/example';
import { inBatches, type Database } from '../../database/database';
import { floatsOf } from '../../files/packed';

export interface AnalysisTimelines {
  /** Of the best transcript. */
  readonly main: Timeline;
  readonly recognized: Timeline | null;
  /** The one by which pronunciation is judged: the text that was asked for, or else `main`. */
  readonly judged: Timeline;
}

/** What an analysis gives to scoring. */
export interface Measurements {
  readonly features: FeatureValues;
  /** The forms of the candidate's words. */
  readonly words: readonly string[];
  readonly embedding: Float32Array | null;
}

/** By analysis key. Null, the key of a response that is not analysed, finds nothing. */
export async function timelinesOf(
  db: Database,
  analysisKeys: readonly (number | null)[],
): Promise<Map<number | null, AnalysisTimelines>> {
  const rows = await inBatches(analysisKeys, (batch) =>
    db
      .selectFrom('analysis_details')
      .select(['analysis_key', 'timelines'])
      .where('analysis_key', 'in', batch as number[])
      .execute(),
  );
  return new Map(rows.map(({ analysis_key, timelines }) => [analysis_key, inflateTimelines(timelines)]));
}

function inflateTimelines(deflated: Uint8Array): AnalysisTimelines {
  const [main, second, asked]: [Timeline, Timeline | null, Timeline | null] = JSON.parse(
    inflateSync(deflated).toString(),
  );
  return { main, recognized: main.source === 'recognized' ? main : second, judged: asked ?? main };
}

const MEASUREMENT_COLUMNS = {
  best: ['features', 'words'],
  recognized: ['recognized_features as features', 'recognized_words as words'],
} as const;

/** By analysis key. A response without audio has none from the source `recognized`. */
export async function measurementsOf(
  db: Database,
  analysisKeys: readonly (number | null)[],
  { source, withEmbedding }: { source: TranscriptSource; withEmbedding: boolean },
): Promise<Map<number | null, Measurements>> {
  const rows = await inBatches(analysisKeys, (batch) =>
    db
      .selectFrom('analysis_details')
      .select(['analysis_key', ...MEASUREMENT_COLUMNS[source]])
      .$if(withEmbedding, (query) => query.select('embedding'))
      .where('analysis_key', 'in', batch as number[])
      .execute(),
  );

  const measurements = new Map<number | null, Measurements>();
  for (const { analysis_key, features, words, embedding } of rows) {
    if (!features) continue;
    measurements.set(analysis_key, {
      features: JSON.parse(features),
      words: words ? words.split(' ') : [],
      embedding: embedding ? floatsOf(embedding) : null,
    });
  }
  return measurements;
}

/** Of these analyses, those that no other process has replaced or deleted meanwhile. */
export async function survivingAnalyses(db: Database, analysisKeys: readonly number[]): Promise<Set<number>> {
  const rows = await inBatches(analysisKeys, (batch) =>
    db.selectFrom('analyses').select('key').where('key', 'in', batch).execute(),
  );
  return new Set(rows.map(({ key }) => key));
}
