import { deflateSync } from 'node:zlib';
import type { Insertable } from 'kysely';
import type { Timeline } from '../../../core/alignment/timeline';
import type { FeatureValues } from '../../../core/features/feature';
import { inBatches, transact, type Database } from '../../database/database';
import type { AnalysisTables } from '../../database/schema/analysis';
import { bytesOf } from '../../files/packed';
import type { Response } from '../../responses/sql/responses';
import { saveComparisons, type StoredComparison } from './comparisons';
import { endLeases } from './leases';

type AnalysisRow = Insertable<AnalysisTables['analyses']>;
type DetailsRow = Insertable<AnalysisTables['analysis_details']>;

interface TranscriptRecord {
  readonly timeline: Timeline;
  readonly features: FeatureValues;
  readonly words: string;
}

/** What the database keeps of a speech engine's analysis. */
interface AnalysisRecord {
  readonly status: AnalysisRow['status'];
  readonly reason: string | null;
  readonly duration: number | null;
  readonly main: TranscriptRecord;
  readonly recognized:
    (TranscriptRecord & { readonly text: string; readonly confidence: number | null }) | null;
  readonly asked?: Timeline;
  readonly embedding: Float32Array | null;
  readonly comparison?: Omit<StoredComparison, 'analysisKey'>;
}

export interface NewAnalysis {
  /** As it was when its inputs were read. */
  readonly response: Pick<Response, 'key' | 'token' | 'input_version'>;
  readonly analysis: AnalysisRecord;
}

/** Replaces the responses' analyses, and with them their scores. One whose inputs have changed meanwhile is dropped. */
export async function saveAnalyses(
  db: Database,
  fingerprint: string,
  analyses: readonly NewAnalysis[],
): Promise<void> {
  await transact(db, (db) =>
    inBatches(analyses, async (batch) => {
      const current = await withUnchangedInputs(db, batch);
      await endLeases(db, responseKeysOf(batch));
      if (current.length > 0) await replaceAnalyses(db, fingerprint, current);
      return current;
    }),
  );
}

function responseKeysOf(analyses: readonly NewAnalysis[]): number[] {
  return analyses.map(({ response }) => response.key);
}

/** The key of a response that was removed can pass to another, but its token cannot. */
async function withUnchangedInputs(db: Database, analyses: readonly NewAnalysis[]): Promise<NewAnalysis[]> {
  const rows = await db
    .selectFrom('responses')
    .select(['key', 'token', 'input_version'])
    .where('key', 'in', responseKeysOf(analyses))
    .execute();
  const present = new Map(rows.map((row) => [row.key, row]));
  return analyses.filter(({ response }) => {
    const now = present.get(response.key);
    return now?.token === response.token && now.input_version === response.input_version;
  });
}

async function replaceAnalyses(
  db: Database,
  fingerprint: string,
  analyses: readonly NewAnalysis[],
): Promise<void> {
  await db.deleteFrom('analyses').where('response_key', 'in', responseKeysOf(analyses)).execute();
  const inserted = await db
    .insertInto('analyses')
    .values(analyses.map((analysis) => analysisRow(analysis, fingerprint)))
    .returning(['key', 'response_key'])
    .execute();
  const analysisKeys = new Map(inserted.map(({ key, response_key }) => [response_key, key]));

  const comparisons: StoredComparison[] = [];
  const details: DetailsRow[] = [];
  for (const { response, analysis } of analyses) {
    const analysisKey = Number(analysisKeys.get(response.key));
    if (analysis.comparison) comparisons.push({ ...analysis.comparison, analysisKey });
    details.push(detailsRow(analysis, analysisKey));
  }
  await saveComparisons(db, comparisons);
  await db.insertInto('analysis_details').values(details).execute();
}

function analysisRow({ response, analysis }: NewAnalysis, fingerprint: string): AnalysisRow {
  return {
    response_key: response.key,
    input_version: response.input_version,
    recipe: fingerprint,
    status: analysis.status,
    reason: analysis.reason,
    duration: analysis.duration,
    confidence: analysis.recognized?.confidence ?? null,
    recognized: analysis.recognized?.text ?? null,
  };
}

function detailsRow({ main, recognized, asked, embedding }: AnalysisRecord, analysisKey: number): DetailsRow {
  // Where the main timeline is the recogniser's, it is stored once.
  const secondTimeline = main.timeline.source === 'recognized' ? undefined : recognized?.timeline;
  return {
    analysis_key: analysisKey,
    features: JSON.stringify(main.features),
    words: main.words,
    recognized_features: recognized && JSON.stringify(recognized.features),
    recognized_words: recognized?.words ?? null,
    embedding: embedding && bytesOf(embedding),
    timelines: deflateSync(JSON.stringify([main.timeline, secondTimeline, asked]), { level: 1 }),
  };
}
