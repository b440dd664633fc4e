import { z } from 'zod';
import { chunked, groupBy } from '../../core/collections';
import { memoized } from '../../core/lazy';
import { Refusal } from '../../core/refusal';
import { counted } from '../../core/report/format';
import type { TranscriptSource } from '../../core/scoring/example';
import type { ResponseStatus } from '../analysis/sql/staleness';
import type { Context, Notify } from '../app/handler';
import type { Operation } from '../app/operation';
import { transact, type Database } from '../database/database';
import { readSetting, writeSetting } from '../database/settings';
import { responsePages, type ResponseSummary } from '../responses/sql/summaries';
import { changeRound } from '../round/change';
import { exampleReader } from './examples';
import { BUILT_IN_MODEL_ID, MODEL_IN_USE, modelChooser, type ModelChooser } from './model-choice';
import { readModelFile } from './model-files';
import { rubricTraitNames } from './rubric-scores';
import { responseScorer } from './scorer';
import { storeModel } from './sql/models';
import { saveScores, scoredTraits, unscoredKeys, type NewScore } from './sql/scores';

/** Other calls get their turn while each batch is read, so a batch must be scored in a moment. */
const RESPONSES_PER_BATCH = 250;

/** The models whose scores are still in use where the latest gives none. */
const EARLIER_MODELS = { name: 'scoring.earlierModels', schema: z.array(z.string()).default([]) };

interface ScoringSummary {
  readonly scored: number;
  readonly flagged: number;
  readonly leftOut: readonly { readonly reason: string; readonly count: number }[];
}

/** Scores that are computed, but not yet saved. */
interface ScoringRun extends ScoringSummary {
  /** The analyses that were put to the model, whether it scored them or not. */
  readonly analysisKeys: readonly number[];
  readonly rows: readonly NewScore[];
  /** Whether some responses wait for analysis. */
  readonly hasPending: boolean;
}

/**
 * Scores every response afresh, and puts the model in use. That is the one in the file at `path`, or the project's with this
 * `id`, or else the built-in ones. A model that fits no response is refused, and the scores stay as they were.
 */
export async function scoreProject(
  context: Context,
  { path, id = BUILT_IN_MODEL_ID }: { path?: string; id?: string },
): Promise<ScoringSummary> {
  const { db } = context.project;
  const file = path === undefined ? null : await readModelFile(db, path);
  const chooseModel = file ? async () => file : await modelChooser(context, id, { afresh: true });
  const { scored, flagged, leftOut, analysisKeys, rows, hasPending } = await computeScores(
    context,
    chooseModel,
    'all',
  );
  if (scored === 0 && (analysisKeys.length > 0 || hasPending)) {
    const reasons = leftOut.map(({ reason }) => reason);
    throw new Refusal(`No response could be scored. ${reasons.join(' ')}`);
  }

  const modelId = file ? await storeModel(db, 'scoring', String(file.fileName), file.content) : id;
  await changeRound(
    context,
    (db) => putInUse(db, modelId, { analysisKeys, rows }, context.notify),
    () => ({
      sentence: `Scored ${counted(scored, 'response')} with ${modelId === BUILT_IN_MODEL_ID ? 'the built-in models' : `the model ${file?.fileName ?? modelId}`}`,
      details: { model: modelId, scored },
    }),
    { mayBlank: true },
  );
  return { scored, flagged, leftOut };
}

/** A model that scores only some of the rubric's traits, or only some responses, leaves the others to the earlier models. */
async function putInUse(
  db: Database,
  modelId: string,
  { analysisKeys, rows }: Pick<ScoringRun, 'analysisKeys' | 'rows'>,
  notify: Notify,
): Promise<void> {
  const before = await scoredTraits(db);
  await saveScores(db, analysisKeys, rows, await rubricTraitNames(db));
  const after = await scoredTraits(db);

  const newModels = new Set(rows.map(({ model_id }) => model_id));
  const kept = new Set(after.filter(({ model_id }) => !newModels.has(model_id)).map(({ trait }) => trait));
  const retired = new Set(
    before.map(({ trait }) => trait).filter((trait) => !after.some((now) => now.trait === trait)),
  );
  if (kept.size > 0) {
    notify(`Earlier scores for ${[...kept].join(', ')} stay in use where this model gives none.`);
  }
  if (retired.size > 0) {
    notify(`Earlier scores for ${[...retired].join(', ')}, which the rubric lacks, are no longer in use.`);
  }

  const earlier = await modelsInUse(db);
  await writeSetting(db, EARLIER_MODELS, kept.size > 0 ? earlier.filter((id) => id !== modelId) : []);
  await writeSetting(db, MODEL_IN_USE, modelId);
}

/** The oldest comes first, so that each later one's scores take the place of its. */
async function modelsInUse(db: Database): Promise<string[]> {
  const latest = await readSetting(db, MODEL_IN_USE);
  const earlier = await readSetting(db, EARLIER_MODELS);
  return latest === null ? [] : [...earlier, latest];
}

/** Scores one response with the model in use. A project that has none stays unscored. */
export async function scoreResponse(operation: Operation, responseKey: number): Promise<void> {
  await updateScores(operation, [responseKey]);
}

/** The same, for every response whose analysis has no score yet. */
export async function scoreUnscored(operation: Operation): Promise<void> {
  const { db } = operation.project;
  const modelId = await readSetting(db, MODEL_IN_USE);
  if (modelId === null) return;

  const responseKeys = await unscoredKeys(db);
  if (responseKeys.length > 0) await updateScores(operation, responseKeys);
}

async function updateScores(operation: Operation, responseKeys: readonly number[]): Promise<void> {
  const { db } = operation.project;
  const runs: ScoringRun[] = [];
  for (const modelId of await modelsInUse(db)) {
    const chooseModel = await modelChooser(operation, modelId);
    runs.push(await computeScores(operation, chooseModel, new Set(responseKeys)));
  }

  const keptTraits = await rubricTraitNames(db);
  await transact(db, async (db) => {
    for (const { analysisKeys, rows } of runs) await saveScores(db, analysisKeys, rows, keptTraits);
  });
}

async function computeScores(
  operation: Operation,
  chooseModel: ModelChooser,
  responseKeys: ReadonlySet<number> | 'all',
): Promise<ScoringRun> {
  const { project, signal, report } = operation;
  const isWholeProject = responseKeys === 'all';

  const readerFor = memoized((source: TranscriptSource) => exampleReader(operation, source));
  const all = await allResponses(project.db);
  const scoreOf = responseScorer(project.db, chooseModel, all);

  const wanted = isWholeProject ? all : all.filter(({ key }) => responseKeys.has(key));
  const analyzed = wanted.filter(({ status }) => status === 'analyzed');
  const others = wanted.filter(({ status }) => status !== 'analyzed');
  const reasons = others.map(({ status }) => reasonForStatus(status));

  const rows: NewScore[] = [];
  let scored = 0;
  let flagged = 0;
  let done = 0;
  for (const batch of chunked(analyzed, RESPONSES_PER_BATCH)) {
    signal.throwIfAborted();
    const examplesFrom = memoized(async (source: TranscriptSource) => {
      const readExamples = await readerFor(source);
      return new Map((await readExamples(batch)).map((example) => [example.id, example]));
    });
    for (const response of batch) {
      const result = await scoreOf(response, async (source) => (await examplesFrom(source)).get(response.id));
      if (!result.isScored) {
        reasons.push(result.reason);
        continue;
      }
      rows.push(...result.rows);
      scored++;
      if (result.isFlagged) flagged++;
    }
    done += batch.length;
    if (isWholeProject) report({ label: 'Scoring', done, total: analyzed.length });
  }

  return {
    scored,
    flagged,
    leftOut: countReasons(reasons),
    analysisKeys: analyzed.map(({ analysis_key }) => Number(analysis_key)),
    rows,
    hasPending: others.some(({ status }) => status === 'pending'),
  };
}

async function allResponses(db: Database): Promise<ResponseSummary[]> {
  const responses: ResponseSummary[] = [];
  for await (const page of responsePages(db)) responses.push(...page);
  return responses;
}

function reasonForStatus(status: ResponseStatus): string {
  return status === 'pending' ? 'They are not analysed yet.' : `They are ${status}.`;
}

function countReasons(reasons: readonly string[]): ScoringSummary['leftOut'] {
  const groups = groupBy(reasons, (reason) => reason);
  return [...groups].map(([reason, alike]) => ({ reason, count: alike.length }));
}
