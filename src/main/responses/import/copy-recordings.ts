import { chunked } from '../../../core/collections';
import { messageOf } from '../../../core/refusal';
import { readLimited } from '../../files/read';
import type { JobControl } from '../../jobs/control';
import { MAXIMUM_RECORDING_BYTES } from '../../speech/audio/limits';
import type { StageRecording } from '../staging';
import type { IncomingResponse } from './records';

/** The hash of the project's copy, or the reason that the file could not be read. */
export type CopyOutcome = { readonly hash: string } | { readonly failure: string };

/** Each file is held whole in memory while it is copied. A judgement: a few at once keep the disk busy. */
const COPIES_AT_ONCE = 4;

/** Returns the outcome for each path. A file that cannot be read fails its own responses, and not the import. */
export async function copyRecordings(
  stage: StageRecording,
  responses: readonly IncomingResponse[],
  { signal, report }: JobControl,
): Promise<Map<string, CopyOutcome>> {
  const paths = [...new Set(responses.flatMap(({ audio }) => audio ?? []))];
  const outcomes = new Map<string, CopyOutcome>();
  for (const batch of chunked(paths, COPIES_AT_ONCE)) {
    signal.throwIfAborted();
    const copied = await Promise.all(batch.map((path) => copyRecording(stage, path)));
    for (const [index, path] of batch.entries()) outcomes.set(path, copied[index]);
    report({ label: 'Copying recordings', done: outcomes.size, total: paths.length });
  }
  return outcomes;
}

async function copyRecording(stage: StageRecording, path: string): Promise<CopyOutcome> {
  let bytes: Buffer;
  try {
    bytes = await readLimited(path, MAXIMUM_RECORDING_BYTES);
  } catch (error) {
    return { failure: messageOf(error) };
  }
  const hash = await stage(bytes);
  return { hash };
}
