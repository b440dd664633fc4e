import { z } from 'zod';
import { FEATURE_STAMP, type FeatureStamp } from '../../core/features/stamp';
import { memoized } from '../../core/lazy';
import type { ModelCard } from '../../core/scoring/model';
import { STAMP_MISMATCH_REASONS, stampMismatch } from '../../core/scoring/prediction';
import { LANGUAGES } from '../../core/text/language';
import { ANALYSIS_SETTINGS, featureStampOfProject } from '../analysis/settings';
import type { Operation } from '../app/operation';
import type { Database } from '../database/database';
import { readSetting, writeSetting } from '../database/settings';
import type { ResponseSummary } from '../responses/sql/summaries';
import { IMPORTED_LIST } from './imported-list';
import {
  BUILT_IN_MODEL_NAMES,
  loadBuiltInModel,
  loadStoredModel,
  type BuiltInModelName,
  type ScoringModelFile,
} from './model-files';
import { listStoredModels } from './sql/models';

/** In place of a model's id: whichever built-in model suits each response. */
export const BUILT_IN_MODEL_ID = 'built-in';

/** The id of the model that scores the project. Null until the project is first scored. */
export const MODEL_IN_USE = { name: 'scoring.model', schema: z.string().nullable().default(null) };

/** The model that scores a response, or the reason that none does. */
type ModelChoice = ScoringModelFile | { readonly model: null; readonly reason: string };

export type ModelChooser = (
  response: Pick<ResponseSummary, 'recording' | 'reference_text'>,
) => Promise<ModelChoice>;

interface OwnModel {
  readonly id: string;
  readonly name: string;
  readonly card: ModelCard;
  /** Whether it learned from features that are now measured differently, so that it scores no new analysis. */
  readonly isOutdated: boolean;
}

interface ScoringModelList {
  readonly inUse: string | null;
  readonly builtIn: readonly ModelCard[];
  readonly own: readonly OwnModel[];
  /** The length of the project's own word list. */
  readonly importedWords: number;
}

/** Puts the built-in models in use, unless the project has a model in use already. */
export async function switchScoringOn(db: Database): Promise<void> {
  const inUse = await readSetting(db, MODEL_IN_USE);
  if (inUse === null) await writeSetting(db, MODEL_IN_USE, BUILT_IN_MODEL_ID);
}

/**
 * Unless every response is scored `afresh`, a project keeps to its own copy of a built-in model, so that an update of Earmark
 * does not score half of an exam differently. It gives that copy up only when its analyses no longer fit it.
 */
export async function modelChooser(
  { project: { db }, shell }: Pick<Operation, 'project' | 'shell'>,
  modelId: string,
  { afresh = false } = {},
): Promise<ModelChooser> {
  if (modelId !== BUILT_IN_MODEL_ID) {
    const file = await loadStoredModel(db, modelId);
    return async () => file ?? noModel('The model is no longer in the project.');
  }

  const settings = await readSetting(db, ANALYSIS_SETTINGS);
  const language = LANGUAGES[settings.language];
  const builtInModel = memoized(async (name: BuiltInModelName) => {
    const shipped = await loadBuiltInModel(shell.appFolder, name);
    const copy = afresh ? null : await projectCopyOf(db, shipped);
    return copy && !stampMismatch(copy.model, await featureStampOfProject(db)) ? copy : shipped;
  });

  return async ({ recording, reference_text }) => {
    if (!language.hasBuiltInScoring) {
      return noModel(`No built-in model scores ${language.name}. Train one on the project's ratings.`);
    }
    if (recording === null) {
      return noModel(
        "No built-in model scores a transcript without audio. Train one on the project's ratings.",
      );
    }
    return builtInModel(reference_text === null ? 'delivery' : 'read-aloud');
  };
}

function noModel(reason: string): ModelChoice {
  return { model: null, reason };
}

/** The newest, which may be of an earlier version of Earmark. */
async function projectCopyOf(db: Database, builtIn: ScoringModelFile): Promise<ScoringModelFile | null> {
  const stored = await listStoredModels(db, 'scoring');
  const copy = stored.find(({ name }) => name === builtIn.model.card.name);
  return copy ? loadStoredModel(db, copy.id) : null;
}

/** Why the user's own model in use cannot score analyses of this stamp. Null if it can, or if none is in use. */
export async function whyModelInUseCannotScore(db: Database, stamp: FeatureStamp): Promise<string | null> {
  const inUse = await readSetting(db, MODEL_IN_USE);
  const file = inUse === null ? null : await loadStoredModel(db, inUse);
  const mismatch = file && stampMismatch(file.model, stamp);
  return mismatch && STAMP_MISMATCH_REASONS[mismatch];
}

/** What a user can choose from. The project's copies of built-in models are not listed as its own. */
export async function listScoringModels({ project: { db }, shell }: Operation): Promise<ScoringModelList> {
  const shipped = await Promise.all(
    BUILT_IN_MODEL_NAMES.map((name) => loadBuiltInModel(shell.appFolder, name)),
  );
  const builtIn = shipped.map(({ model }) => model.card);

  const own: OwnModel[] = [];
  for (const { id, name } of await listStoredModels(db, 'scoring')) {
    if (builtIn.some((card) => card.name === name)) continue;
    const file = await loadStoredModel(db, id);
    if (!file) continue;
    own.push({
      id,
      name,
      card: file.model.card,
      isOutdated: stampMismatch(file.model, FEATURE_STAMP) !== null,
    });
  }

  const inUse = await readSetting(db, MODEL_IN_USE);
  const importedList = await readSetting(db, IMPORTED_LIST);
  return { inUse, builtIn, own, importedWords: importedList.length };
}
