import { Refusal } from '../../../core/refusal';
import type { Database } from '../../database/database';
import { namesOfTrait, scaleMismatchCheck } from '../../scoring/rubric-scores';
import { listStoredModels, type StoredModelSummary } from '../../scoring/sql/models';
import { traitScores } from '../../scoring/sql/scores';

export interface ModelScores {
  /** Of the model that was asked for. Undefined for the scores in use. */
  readonly name?: string;
  /** By response key, from a model that never saw the speaker. Null where the model did, and has no cross-validated score. */
  readonly byResponse: ReadonlyMap<number, number | null>;
  /** Sentences about models whose scale is not that of the ratings. */
  readonly cautions: readonly string[];
}

/** One trait's machine scores: those of the model with this id or name, or else those in use. */
export async function readModelScores(
  db: Database,
  trait: string,
  model: string | undefined,
  { isScaleDeclared }: { isScaleDeclared: boolean },
): Promise<ModelScores> {
  const namedModel = await findModel(db, trait, model);
  const namedModelId = namedModel?.id;
  const names = await namesOfTrait(db, trait);
  const scores = await traitScores(db, names, namedModelId);
  const mismatchOf = await scaleMismatchCheck(db);

  // Imported ratings may merely not have reached the model's ends, and a model that is named is wanted as it is.
  const mustMatch = isScaleDeclared && namedModelId === undefined;
  const consequence = mustMatch
    ? "Its scores are left out. Train a model on this project's ratings."
    : "If these are different scales, the machine's figures mean little.";

  const cautions: string[] = [];
  const excludedModels = new Set<string>();
  for (const model_id of new Set(scores.map((score) => score.model_id))) {
    const mismatch = mismatchOf({ model_id, trait });
    if (!mismatch) continue;
    cautions.push(`${mismatch} ${consequence}`);
    if (mustMatch) excludedModels.add(model_id);
  }

  const usable = scores.filter(({ model_id }) => !excludedModels.has(model_id));
  const byResponse = new Map(usable.map(({ response_key, unseen_value }) => [response_key, unseen_value]));
  return { name: namedModel?.name, byResponse, cautions };
}

/** Undefined for the scores in use, which a user may also ask for by the trait's name or as `machine`. */
async function findModel(
  db: Database,
  trait: string,
  model: string | undefined,
): Promise<StoredModelSummary | undefined> {
  if (model === undefined) return undefined;

  const stored = await listStoredModels(db, 'scoring');
  const found = stored.find(({ id, name }) => model === id || model === name);
  if (!found && model !== trait && model !== 'machine') {
    throw new Refusal(
      `No model named "${model}" has scored this project. Name no model (--machine) to use the scores in force.`,
    );
  }
  return found;
}
