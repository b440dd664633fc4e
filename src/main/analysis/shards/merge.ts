import { Refusal } from '../../../core/refusal';
import { counted } from '../../../core/report/format';
import { requireConfirmation, type Context } from '../../app/handler';
import type { Database } from '../../database/database';
import { readSetting } from '../../database/settings';
import { responsesBy } from '../../responses/sql/responses';
import { countByStatus } from '../../responses/sql/summaries';
import { findStoredModel, storeModel } from '../../scoring/sql/models';
import { readAnalysisInputs, type AnalysisInput } from '../inputs';
import {
  ANALYSIS_SETTINGS,
  analysisFingerprint,
  ENGINE,
  engineOfProject,
  saveAnalysisSettings,
  type AnalysisSettings,
} from '../settings';
import { saveAnalyses, type NewAnalysis } from '../sql/save-analyses';
import { pendingKeys, type ResponseStatus } from '../sql/staleness';
import { findAdaptation, fitsResponse, readShard, type ShardEntry } from './file';

/** Entries are large, so only this many are held in memory and written in one transaction. */
const ENTRIES_PER_BATCH = 200;

interface ShardMergeSummary {
  readonly merged: number;
  /** Entries whose response has changed or gone since it was analysed. */
  readonly outdated: number;
  readonly counts: Record<ResponseStatus, number>;
}

/** Of the entries that fit their responses. */
interface ShardSurvey {
  /** Undefined if there are none. */
  readonly settings?: AnalysisSettings;
  readonly engine: string;
  /** The fingerprints of the settings that this project had when they were made, where that is known. */
  readonly bases: ReadonlySet<string | undefined>;
}

/** Takes in the results that are still wanted: in any order, and as often as they are offered. */
export async function mergeShards(context: Context, files: readonly string[]): Promise<ShardMergeSummary> {
  const { project, signal } = context;
  const { db } = project;
  const survey = await surveyShards(db, files);
  const settings = await adoptSettings(context, files, survey);
  const fingerprint = analysisFingerprint(settings, survey.engine);
  const pending = new Set(await pendingKeys(db, fingerprint));

  let merged = 0;
  let outdated = 0;
  for await (const entries of entryBatches(...files)) {
    signal.throwIfAborted();
    const responses = await responsesOf(db, entries);
    const wanted: NewAnalysis[] = [];
    for (const entry of entries) {
      const response = responses.get(entry.id);
      if (!response || !fitsResponse(entry, response)) {
        outdated++;
      } else if (pending.has(response.key)) {
        pending.delete(response.key);
        wanted.push({ response, analysis: entry.analysis });
      }
    }
    await saveAnalyses(db, fingerprint, wanted);
    merged += wanted.length;
  }

  const counts = await countByStatus(db);
  return { merged, outdated, counts };
}

/** Reads the files through, so that a bad one is refused before anything changes. */
async function surveyShards(db: Database, files: readonly string[]): Promise<ShardSurvey> {
  let settings: AnalysisSettings | undefined;
  let engine: string | undefined;
  const ownEngine = await engineOfProject(db);
  const bases = new Set<string | undefined>();
  for (const file of files) {
    for (const entry of await fittingEntries(db, file)) {
      settings ??= entry.choices;
      engine ??= entry.engine;
      bases.add(entry.basis);
      // An earlier engine's results may only complete a project that has not moved on from it.
      if (entry.engine !== engine || ![ENGINE, ownEngine ?? engine].includes(engine)) {
        throw new Refusal(`${file} was analysed by another version of Earmark. Analyse that shard again.`);
      }
      if (analysisFingerprint(entry.choices) !== analysisFingerprint(settings)) {
        throw new Refusal(`${file} was analysed with other choices than the shards before it.`);
      }
    }
  }
  return { settings, engine: engine ?? ENGINE, bases };
}

/** A file is refused if it knows none of the project's responses: either by token, or by id and inputs. */
async function fittingEntries(
  db: Database,
  file: string,
): Promise<Pick<ShardEntry, 'choices' | 'engine' | 'basis'>[]> {
  const fitting: Pick<ShardEntry, 'choices' | 'engine' | 'basis'>[] = [];
  let isEmpty = true;
  let knowsToken = false;
  for await (const entries of entryBatches(file)) {
    const responses = await responsesOf(db, entries);
    for (const entry of entries) {
      const response = responses.get(entry.id);
      isEmpty = false;
      if (!response) continue;
      const isOwn = entry.token === response.token;
      knowsToken ||= isOwn;
      if (fitsResponse(entry, response)) {
        fitting.push({
          choices: entry.choices,
          engine: entry.engine,
          basis: isOwn ? entry.basis : undefined,
        });
      }
    }
  }
  if (!isEmpty && !knowsToken && fitting.length === 0) {
    throw new Refusal(`${file} is a shard of another project, or of responses that this one no longer has.`);
  }
  return fitting;
}

/** Shards bring their settings, as a run does. Unless they were made from the project as it is set now, the user is asked first. */
async function adoptSettings(
  context: Context,
  files: readonly string[],
  { settings, engine, bases }: ShardSurvey,
): Promise<AnalysisSettings> {
  const { db } = context.project;
  const own = await readSetting(db, ANALYSIS_SETTINGS);
  if (!settings) return own;

  const fingerprint = analysisFingerprint(own);
  const isExpected =
    analysisFingerprint(settings) === fingerprint || [...bases].every((basis) => basis === fingerprint);
  const { analyzed } = await countByStatus(db);
  if (!isExpected && analyzed > 0) {
    requireConfirmation(context, [
      `The shards were made with other settings than the project has now. Taking them would put ${counted(analyzed, 'analysis', 'analyses')} out of use, with their machine scores.`,
    ]);
  }
  if (settings.adaptation !== null) await adoptAdaptation(db, files, settings.adaptation);
  await saveAnalysisSettings(db, settings, engine);
  return settings;
}

async function adoptAdaptation(db: Database, files: readonly string[], id: string): Promise<void> {
  if (await findStoredModel(db, id)) return;
  const adaptation = await findAdaptation(files, id);
  if (adaptation) await storeModel(db, 'adaptation', adaptation.name, adaptation.content);
}

async function* entryBatches(...files: string[]): AsyncGenerator<ShardEntry[]> {
  let batch: ShardEntry[] = [];
  for (const file of files) {
    for await (const entry of readShard(file)) {
      batch.push(entry);
      if (batch.length < ENTRIES_PER_BATCH) continue;
      yield batch;
      batch = [];
    }
  }
  yield batch;
}

/** By id, as they are now. */
async function responsesOf(
  db: Database,
  entries: readonly ShardEntry[],
): Promise<Map<string, AnalysisInput>> {
  const ids = entries.map(({ id }) => id);
  const found = await responsesBy(db, 'id', ids);
  const keys = found.map(({ key }) => key);
  const responses = await readAnalysisInputs(db, keys);
  return new Map(responses.map((response) => [response.id, response]));
}
