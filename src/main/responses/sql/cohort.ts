import type { Database } from '../../database/database';
import type { Response } from './responses';

/**
 * The keys of other candidates' analysed responses of the same kind, read aloud or open. Tokens are random, so the
 * first in their order are a random sample, and the same one each time.
 */
export async function cohortKeys(
  db: Database,
  { key, prompt_id, reference_text }: Response,
  { isOfSamePrompt, limit }: { isOfSamePrompt: boolean; limit: number },
): Promise<number[]> {
  const rows = await db
    .selectFrom('responses')
    .innerJoin('current_analyses', 'response_key', 'responses.key')
    .select('responses.key')
    .where('status', '=', 'analyzed')
    .where('use', '=', 'candidate')
    .where('responses.key', '!=', key)
    .where('reference_text', reference_text === null ? 'is' : 'is not', null)
    .$if(isOfSamePrompt, (query) => query.where('prompt_id', '=', prompt_id))
    .orderBy('token')
    .limit(limit)
    .execute();
  return rows.map((row) => row.key);
}
