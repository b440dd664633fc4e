import type { RecognizerOutput } from '../../core/adaptation/confidence-selection';
import { spokenWords, type Timeline } from '../../core/alignment/timeline';
import { seededRandom, shuffled } from '../../core/random';
import { duration } from '../../core/time';
import { timelinesOf } from '../analysis/sql/analyses';
import type { Database } from '../database/database';
import { responsePages, type ResponseSummary } from '../responses/sql/summaries';
import { partlyCorrectedKeys } from '../transcripts/sql/queue';
import { speakerOf } from '../scoring/examples';
import type { TimedText } from '../speech/pipeline/training-examples';

const SAMPLE_SEED = 1;

/** A response, with what the recogniser made of it. One that is not analysed has no words. */
export interface CorpusItem extends RecognizerOutput {
  readonly response: ResponseSummary;
  readonly speaker: string;
  /** Every recognised token as it is written, with its time. */
  readonly timedTokens: readonly TimedText[];
}

/** All of a project's responses, as data to adapt on. A transcript that is only partly corrected counts as none. */
export async function readAdaptationCorpus(db: Database): Promise<CorpusItem[]> {
  const unfinished = await partlyCorrectedKeys(db);
  const corpus: CorpusItem[] = [];
  for await (const page of responsePages(db)) {
    const analysisKeys = page.map(({ analysis_key }) => analysis_key);
    const timelines = await timelinesOf(db, analysisKeys);
    for (const response of page) {
      const recognized = timelines.get(response.analysis_key)?.recognized ?? null;
      const corrected = unfinished.has(response.key) ? null : response.corrected;
      corpus.push(corpusItem({ ...response, corrected }, response.status === 'analyzed' ? recognized : null));
    }
  }
  return corpus;
}

function corpusItem(response: ResponseSummary, recognized: Timeline | null): CorpusItem {
  const spoken = recognized ? spokenWords(recognized) : [];
  return {
    response,
    words: spoken.map(({ form, confidence, time }) => ({
      form,
      confidence: confidence ?? 0,
      seconds: duration(time),
    })),
    timedTokens: recognized?.words.map(({ text, time }) => ({ text, time })) ?? [],
    prompt: response.prompt_id,
    speaker: speakerOf(response),
  };
}

export function isCorrected({ response }: CorpusItem): boolean {
  return response.corrected !== null;
}

export function audioSecondsOf({ response }: CorpusItem): number {
  return response.duration ?? 0;
}

/** A seeded random sample of the analysed recordings. It ends with the one that brings it to this length. */
export function sampleRecordings(items: readonly CorpusItem[], seconds: number): CorpusItem[] {
  const recordings = items.filter(({ response }) => response.status === 'analyzed' && response.recording);
  const sample: CorpusItem[] = [];
  let end = 0;
  for (const item of shuffled(recordings, seededRandom(SAMPLE_SEED))) {
    end += audioSecondsOf(item);
    const start = end - audioSecondsOf(item);
    if (start < seconds) sample.push(item);
  }
  return sample;
}
