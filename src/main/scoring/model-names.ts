import type { Database } from '../database/database';
import { listStoredModels } from './sql/models';

/** What to call each of the project's scoring models, by its id. */
export async function scoringModelNames(db: Database): Promise<Map<string, string>> {
  const stored = await listStoredModels(db, 'scoring');
  return new Map(stored.map(({ id, name }) => [id, name.replace(/\.earmark-model$/, '')]));
}
