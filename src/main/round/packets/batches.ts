/** A person's work goes in one file or, where that would be too large, in several. Only one is held in memory at a time. */
import { chunked, groupBy } from '../../../core/collections';
import { sum } from '../../../core/summary';
import type { Operation } from '../../app/operation';
import { MAXIMUM_SEALED_ENTRIES } from '../../files/sealed';
import { withAudioCopies } from '../../responses/media/audio-copies';
import { clipOf } from '../../responses/recordings';
import { summariesByKey, type ResponseSummary } from '../../responses/sql/summaries';
import type { Assignment } from '../sql/assignments';

export interface PackedResponse {
  readonly response: ResponseSummary;
  /** Null for a benchmark. */
  readonly assignment: Assignment | null;
  /** Undefined if it cannot be played. The response still goes, for the rater to give it a code. */
  readonly audio: Uint8Array | undefined;
}

/** The other half of a sealed file's entries is left for stimuli. */
const MOST_RESPONSES = MAXIMUM_SEALED_ENTRIES / 2;
/** A judgement: enough to keep every core busy. */
const BUNDLES_AT_ONCE = 200;

/**
 * Each batch has the benchmarks, and as much work as keeps its audio within `mostBytes`. Responses that are rated
 * together stay together, even if they alone are more than that. Calibration comes first.
 */
export async function* batchesOf(
  operation: Operation,
  work: readonly Assignment[],
  benchmarkKeys: readonly number[],
  mostBytes: number,
): AsyncGenerator<PackedResponse[]> {
  const benchmarks = await packed(
    operation,
    benchmarkKeys.map((key) => ({ key, assignment: null })),
  );
  const isCalibration = ({ purpose }: Assignment): number => Number(purpose === 'calibration');
  const inOrder = work.toSorted((a, b) => isCalibration(b) - isCalibration(a));

  let batch: PackedResponse[] = [];
  let bytes = audioBytes(benchmarks);
  for (const bundles of chunked([...groupBy(inOrder, ({ bundle }) => bundle).values()], BUNDLES_AT_ONCE)) {
    const entries = bundles.flat().map((assignment) => ({ key: assignment.response_key, assignment }));
    const responses = await packed(operation, entries);
    for (const bundle of groupBy(responses, ({ assignment }) => assignment?.bundle).values()) {
      const isFull = bytes + audioBytes(bundle) > mostBytes || batch.length + bundle.length > MOST_RESPONSES;
      if (isFull && batch.length > 0) {
        yield [...batch, ...benchmarks];
        batch = [];
        bytes = audioBytes(benchmarks);
      }
      batch.push(...bundle);
      bytes += audioBytes(bundle);
    }
  }
  yield [...batch, ...benchmarks];
}

/** The audio is written anew, so that no tag or file name in it can name a speaker. */
async function packed(
  operation: Operation,
  entries: readonly { key: number; assignment: Assignment | null }[],
): Promise<PackedResponse[]> {
  const { project } = operation;
  const keys = entries.map(({ key }) => key);
  const responses = await summariesByKey(project.db, keys);
  const clips = [...responses.values()].flatMap((response) => {
    const clip = clipOf(project, response);
    return clip ? [{ clip, key: response.key }] : [];
  });

  const audio = new Map<number, Uint8Array | undefined>();
  await withAudioCopies(operation, 'opus', clips, ({ key }, copy) => audio.set(key, copy ?? undefined));
  return entries.map(({ key, assignment }) => ({
    response: responses.get(key) as ResponseSummary,
    assignment,
    audio: audio.get(key),
  }));
}

function audioBytes(responses: readonly PackedResponse[]): number {
  return sum(responses.map(({ audio }) => audio?.length ?? 0));
}
