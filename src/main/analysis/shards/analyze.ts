import { existsSync } from 'node:fs';
import type { Context } from '../../app/handler';
import type { Operation } from '../../app/operation';
import { readSetting } from '../../database/settings';
import { withSnapshot } from '../../database/snapshot';
import { refuseProjectFile } from '../../files/write';
import { requireStaffOf } from '../../project/open';
import { findStoredModel } from '../../scoring/sql/models';
import { readAnalysisInputs, type AnalysisInput } from '../inputs';
import { settingsWith, type AnalysisOverrides } from '../overrides';
import { analyzeInto } from '../runner';
import { ANALYSIS_SETTINGS, analysisFingerprint } from '../settings';
import { pendingKeys } from '../sql/staleness';
import { addAdaptation, fitsResponse, readShard, shardWriter, type ShardEntry } from './file';

interface ShardRequest extends AnalysisOverrides {
  /** Without it, the open project. */
  readonly folder?: string;
  /** From 1 to `count`. */
  readonly index: number;
  readonly count: number;
  readonly out: string;
  readonly cores?: number;
}

/**
 * Analyses one share of what is pending into a file. It works on a copy of the database, so any number of computers
 * can do so at once. Run again, it goes on where it stopped.
 */
export function analyzeShard(context: Context, request: ShardRequest): Promise<{ analysed: number }> {
  const { shell, spareWorker, signal, report, session } = context;
  return withSnapshot(request.folder ?? context.project.folder, session.project, async (project) => {
    await requireStaffOf(context, project);
    return analyzeShare({ shell, spareWorker, signal, report, project }, request);
  });
}

async function analyzeShare(operation: Operation, request: ShardRequest): Promise<{ analysed: number }> {
  const { db } = operation.project;
  const { index, count, out, cores } = request;
  refuseProjectFile(out);
  const basis = analysisFingerprint(await readSetting(db, ANALYSIS_SETTINGS));
  const settings = await settingsWith(operation, request);
  const fingerprint = analysisFingerprint(settings);
  const isInShard = await shardContents(out, fingerprint);
  const store = await shardWriter(out, settings, basis);
  // The project itself gets this adaptation only from the merge.
  const adaptation = request.adaptation && (await findStoredModel(db, String(settings.adaptation)));
  if (adaptation) await addAdaptation(out, adaptation);

  const pending = await pendingKeys(db, fingerprint);
  const keys = pending.filter((key) => key % count === index % count);
  const claim = async (batch: readonly number[]): Promise<number[]> => {
    const responses = await readAnalysisInputs(db, batch);
    return responses.filter((response) => !isInShard(response)).map(({ key }) => key);
  };
  const analysed = await analyzeInto(operation, { settings, keys, cores }, { claim, store });
  return { analysed };
}

/** Returns a test of whether the file already holds a response's analysis, from its present inputs and these settings. */
async function shardContents(
  file: string,
  fingerprint: string,
): Promise<(response: AnalysisInput) => boolean> {
  const held = new Map<string, Omit<ShardEntry, 'analysis'>>();
  if (existsSync(file)) {
    for await (const { analysis, ...entry } of readShard(file)) {
      if (analysisFingerprint(entry.choices, entry.engine) === fingerprint) held.set(entry.id, entry);
    }
  }
  return (response) => {
    const entry = held.get(response.id);
    return entry !== undefined && fitsResponse(entry, response);
  };
}
