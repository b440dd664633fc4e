/** The parts of a response that the screens for rating, transcribing and review all show. */
import type { Timeline } from '../../core/alignment/timeline';
import type { FeatureValues } from '../../core/features/feature';
import type { ScoringModel } from '../../core/scoring/model';
import { timelinesOf, type AnalysisTimelines, type Measurements } from '../analysis/sql/analyses';
import type { Operation } from '../app/operation';
import type { Database } from '../database/database';
import { readSetting } from '../database/settings';
import { exampleForModel, exampleReader } from '../scoring/examples';
import { explainedScores, type ExplainedScore } from '../scoring/explained-scores';
import { MODEL_IN_USE, modelChooser } from '../scoring/model-choice';
import { findPrompt } from './sql/prompts';
import type { Response } from './sql/responses';
import type { ResponseSummary } from './sql/summaries';

export interface PromptView {
  readonly id: string | null;
  /** Null if it would only repeat `reference`. */
  readonly text: string | null;
  readonly notes: string | null;
  readonly stimulusText: string | null;
  readonly stimulusType: string | null;
  /** What was to be read aloud. */
  readonly reference: string | null;
}

/** What the machine made of a response. A blind rater never gets it. */
export interface MachineView {
  readonly timeline: Timeline | null;
  readonly features: FeatureValues;
  readonly scores: readonly ExplainedScore[];
  /** What the scoring model was trained on. */
  readonly about: string | null;
}

/** The analysis of a transcript that is still being edited. */
interface UnsavedAnalysis extends Measurements {
  readonly timeline: Timeline;
  readonly isScorable: boolean;
}

export async function promptView(db: Database, { prompt_id, reference_text }: Response): Promise<PromptView> {
  const prompt = await findPrompt(db, prompt_id);
  const text = prompt?.text ?? null;
  return {
    id: prompt_id,
    text: text === reference_text ? null : text,
    notes: prompt?.notes ?? null,
    stimulusText: prompt?.stimulus_text ?? null,
    stimulusType: prompt?.stimulus_type ?? null,
    reference: reference_text,
  };
}

/** `unsaved` stands in for the stored analysis. */
export async function machineView(
  operation: Pick<Operation, 'project' | 'shell'>,
  response: ResponseSummary,
  unsaved?: UnsavedAnalysis,
): Promise<MachineView> {
  const stored = unsaved ? undefined : await storedTimelines(operation.project.db, response);
  const timeline = unsaved?.timeline ?? stored?.main ?? null;

  const readExamples = await exampleReader(operation);
  const [example] = await readExamples([response], unsaved);
  const isScorable = unsaved?.isScorable ?? response.status === 'analyzed';
  const model = example && isScorable ? await modelInUseFor(operation, response) : null;
  const scored = model && (await exampleForModel(operation, model, example));

  return {
    timeline,
    features: example?.features ?? {},
    scores: model && scored ? explainedScores(model, scored) : [],
    about: model?.card.description ?? null,
  };
}

/** Undefined for a response that has no current analysis. */
export async function storedTimelines(
  db: Database,
  { analysis_key }: ResponseSummary,
): Promise<AnalysisTimelines | undefined> {
  const timelines = await timelinesOf(db, [analysis_key]);
  return timelines.get(analysis_key);
}

/** Null if the project has not been scored, or if no model can score this response. */
async function modelInUseFor(
  operation: Pick<Operation, 'project' | 'shell'>,
  response: ResponseSummary,
): Promise<ScoringModel | null> {
  const modelId = await readSetting(operation.project.db, MODEL_IN_USE);
  if (modelId === null) return null;

  const chooseModel = await modelChooser(operation, modelId);
  const { model } = await chooseModel(response);
  return model;
}
