/** What each model makes of a response, for staff. It changes no stored score. */
import { groupBy } from '../../core/collections';
import { predictScores } from '../../core/scoring/prediction';
import type { Operation } from '../app/operation';
import { readSetting } from '../database/settings';
import {
  exampleForModel,
  exampleReader,
  NO_RECOGNIZED_TEXT,
  type ResponseExample,
} from '../scoring/examples';
import { explainedScores, type ExplainedScore } from '../scoring/explained-scores';
import { BUILT_IN_MODEL_ID, MODEL_IN_USE, modelChooser } from '../scoring/model-choice';
import { scoringModelNames } from '../scoring/model-names';
import { scoresInUse } from '../scoring/sql/scores';
import type { ResponseSummary } from './sql/summaries';

export interface ModelOpinion {
  readonly name: string;
  /** What it was trained on. */
  readonly about: string;
  /** Each is on the model's own scale, which need not be the rubric's. */
  readonly scores: readonly ExplainedScore[];
}

export interface MachineOpinions {
  readonly models: readonly ModelOpinion[];
  /** Why there are none, or why these are not stored. Null if they are the project's scores. */
  readonly remark: string | null;
}

/** A model's opinion, or why it has none. */
type Attempt = { readonly opinion: ModelOpinion } | { readonly opinion: null; readonly reason: string };

/** The models whose scores are in use. Failing those, what the project's model or else a built-in one would give. */
export async function machineOpinions(
  operation: Operation,
  response: ResponseSummary,
): Promise<MachineOpinions> {
  const { db } = operation.project;
  const readExamples = await exampleReader(operation);
  const [example] = await readExamples([response]);
  if (!example || response.status !== 'analyzed') {
    return {
      models: [],
      remark: 'Only a response that has been analysed, and can be scored, has a machine score.',
    };
  }

  const models: ModelOpinion[] = [];
  const stored = await scoresInUse(db, [response.key]);
  for (const [modelId, own] of groupBy(stored, ({ model_id }) => model_id)) {
    const { opinion } = await consult(operation, modelId, response, example);
    const isInUse = ({ trait }: ExplainedScore): boolean => own.some((score) => score.trait === trait);
    if (opinion) models.push({ ...opinion, scores: opinion.scores.filter(isInUse) });
  }
  if (models.length > 0) return { models, remark: null };

  const inUse = await readSetting(db, MODEL_IN_USE);
  const reasons: string[] = [];
  for (const modelId of new Set([inUse ?? BUILT_IN_MODEL_ID, BUILT_IN_MODEL_ID])) {
    const attempt = await consult(operation, modelId, response, example);
    if (attempt.opinion) {
      const remark = [
        ...reasons,
        'This score is only for you to see: it is not stored, and has no say in results.',
      ];
      return { models: [attempt.opinion], remark: remark.join(' ') };
    }
    reasons.push(attempt.reason);
  }
  return { models: [], remark: reasons.join(' ') };
}

async function consult(
  operation: Operation,
  modelId: string,
  response: ResponseSummary,
  best: ResponseExample,
): Promise<Attempt> {
  const chooseModel = await modelChooser(operation, modelId);
  const choice = await chooseModel(response);
  if (choice.model === null) return { opinion: null, reason: choice.reason };

  const { model } = choice;
  const names = await scoringModelNames(operation.project.db);
  const name = names.get(modelId) ?? model.card.name;
  const example = await exampleForModel(operation, model, best);
  if (!example) return { opinion: null, reason: `${name} leaves out such responses. ${NO_RECOGNIZED_TEXT}` };
  const prediction = predictScores(model, example);
  if (!prediction.isScored) {
    return { opinion: null, reason: `${name} leaves out such responses. ${prediction.reason}` };
  }
  return { opinion: { name, about: model.card.description, scores: explainedScores(model, example) } };
}
