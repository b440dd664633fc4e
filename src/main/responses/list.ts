import { groupBy } from '../../core/collections';
import type { ResponseStatus } from '../analysis/sql/staleness';
import type { Database } from '../database/database';
import { responseResults, type ResponseResult } from '../round/results/response-results';
import { ratingsOf } from '../round/sql/ratings';
import { scoringModelNames } from '../scoring/model-names';
import { scoresInUse, type StoredScore } from '../scoring/sql/scores';
import { listResponses, type ResponseFilter, type ResponseSummary } from './sql/summaries';

/** One line of the list that staff browse. */
export interface ResponseListRow {
  readonly key: number;
  readonly id: string;
  readonly speaker: string | null;
  readonly prompt: string | null;
  /** In seconds. */
  readonly duration: number | null;
  readonly status: ResponseStatus;
  readonly reason: string | null;
  /** How many live ratings it has. */
  readonly ratings: number;
  /** The start of its transcript or, if it has none, of what was to be read. */
  readonly text: string;
  /** The machine's total or, if the model gives none, its score on the first trait. */
  readonly machine: (Pick<StoredScore, 'trait' | 'value' | 'flags'> & { readonly model: string }) | null;
  /** Null for a response that is no candidate's, such as a standard reading. */
  readonly result: Pick<ResponseResult, 'status' | 'total'> | null;
}

const PREVIEW_CHARACTERS = 200;

/** In order of import. `after` is the key of the last row of the page before. */
export async function responseListPage(
  db: Database,
  filter: ResponseFilter,
  after: number,
  limit: number,
): Promise<ResponseListRow[]> {
  const page = await listResponses(db, filter, after, limit);
  const keys = page.map(({ key }) => key);

  const ratings = await ratingsOf(db, keys);
  const liveRatings = ratings.filter(({ purpose }) => purpose === 'live');
  const ratingsByKey = groupBy(liveRatings, ({ response_key }) => response_key);

  const scores = await scoresInUse(db, keys);
  const scoresByKey = groupBy(scores, ({ response_key }) => response_key);
  const modelNames = await scoringModelNames(db);

  const results = await responseResults(
    db,
    page.filter(({ use }) => use === 'candidate'),
  );
  const resultsByKey = new Map(
    results.map(({ response, status, total }) => [response.key, { status, total }]),
  );

  return page.map((response) => ({
    ...ownFields(response),
    ratings: ratingsByKey.get(response.key)?.length ?? 0,
    machine: leadingScore(scoresByKey.get(response.key) ?? [], modelNames),
    result: resultsByKey.get(response.key) ?? null,
  }));
}

function leadingScore(
  scores: readonly StoredScore[],
  modelNames: ReadonlyMap<string, string>,
): ResponseListRow['machine'] {
  const score = scores.find(({ trait }) => trait === 'total') ?? scores.at(0);
  if (!score) return null;
  const { trait, value, flags, model_id } = score;
  return { trait, value, flags, model: modelNames.get(model_id) ?? model_id };
}

function ownFields(response: ResponseSummary): Omit<ResponseListRow, 'ratings' | 'machine' | 'result'> {
  const text = response.corrected ?? response.recognized ?? response.reference_text ?? '';
  return {
    key: response.key,
    id: response.id,
    speaker: response.speaker_id,
    prompt: response.prompt_id,
    duration: response.duration,
    status: response.status,
    reason: response.reason,
    text: text.slice(0, PREVIEW_CHARACTERS),
  };
}
