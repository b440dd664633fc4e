import type { Timeline } from '../../../core/alignment/timeline';
import { joinLabels, oneLine, untimedAnnotation, type Annotation } from '../../../core/formats/annotation';
import { timelineAnnotation, withTranscriptTier } from '../../../core/formats/timeline-tiers';
import { transcriptLabels } from '../../../core/formats/transcript';
import type { TranscriptSource } from '../../../core/scoring/example';
import { inEarmarkMarks } from '../../../core/text/foreign-marks';
import { timelinesOf } from '../../analysis/sql/analyses';
import type { Operation } from '../../app/operation';
import type { Database } from '../../database/database';
import { countResponses, responsePages, type ResponseSummary } from '../../responses/sql/summaries';
import { foreignTiersOf } from '../sql/foreign-tiers';

/** So many files are written at once, which lets the disk flush them together. */
const RESPONSES_PER_PAGE = 100;

export interface AnnotatedResponse {
  readonly response: ResponseSummary;
  readonly annotation: Annotation;
}

export type AnnotationPages = AsyncIterable<readonly AnnotatedResponse[]>;

/** The transcripts of the responses with these ids, or of all. A response that has none is left out. */
export async function* annotationPages(
  { project: { db }, signal, report }: Operation,
  source: TranscriptSource,
  ids: readonly string[] | undefined,
): AnnotationPages {
  const total = ids?.length ?? (await countResponses(db));
  let done = 0;
  for await (const page of responsePages(db, { ids }, RESPONSES_PER_PAGE)) {
    signal.throwIfAborted();
    yield await annotatePage(db, page, source);
    done += page.length;
    report({ label: 'Exporting', done, total });
  }
}

async function annotatePage(
  db: Database,
  responses: readonly ResponseSummary[],
  source: TranscriptSource,
): Promise<AnnotatedResponse[]> {
  const analysisKeys = responses.map(({ analysis_key }) => analysis_key);
  const responseKeys = responses.map(({ key }) => key);
  const timelines = await timelinesOf(db, analysisKeys);
  const foreignTiers = source === 'best' ? await foreignTiersOf(db, responseKeys) : null;

  return responses.flatMap((response) => {
    const stored = timelines.get(response.analysis_key);
    const annotation =
      source === 'best'
        ? bestAnnotation(response, stored?.main, foreignTiers?.get(response.key) ?? null)
        : annotationOfResponse(response, stored?.recognized, null);
    if (!annotation) return [];
    return [{ response, annotation: { ...annotation, speaker: response.speaker_id ?? undefined } }];
  });
}

/** A corrected transcript that Earmark has not timed goes out as it came in: with the tiers of its file, or as plain text. */
function bestAnnotation(
  response: ResponseSummary,
  timeline: Timeline | undefined,
  foreignTiers: Annotation | null,
): Annotation | null {
  const isAligned = timeline?.words.some(({ time }) => time);
  if (response.corrected !== null && !isAligned) return unalignedAnnotation(response.corrected, foreignTiers);
  return annotationOfResponse(response, timeline, foreignTiers);
}

/** If the transcript has changed since its file was imported, it comes first, in a tier of its own. */
function unalignedAnnotation(corrected: string, foreignTiers: Annotation | null): Annotation {
  if (!foreignTiers) return untimedAnnotation(corrected);
  const isUnchanged = joinLabels(transcriptLabels(foreignTiers)) === oneLine(inEarmarkMarks(corrected));
  return isUnchanged ? foreignTiers : withTranscriptTier(foreignTiers, corrected);
}

function annotationOfResponse(
  { duration, span_start }: ResponseSummary,
  timeline: Timeline | null | undefined,
  foreignTiers: Annotation | null,
): Annotation | null {
  return timeline ? timelineAnnotation(timeline, duration, span_start ?? 0, foreignTiers) : null;
}
