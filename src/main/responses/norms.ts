import { featureNorms, LEAST_COHORT, type FeatureNorm } from '../../core/features/norms';
import type { Operation } from '../app/operation';
import { exampleReader } from '../scoring/examples';
import { cohortKeys } from './sql/cohort';
import { requireResponse } from './sql/responses';
import { summariesByKey, summaryOf } from './sql/summaries';

export interface CohortNorms {
  /** How many other responses it is set against. */
  readonly size: number;
  /** The prompt that they answered. Null where too few did, and they are all of its kind, read aloud or open. */
  readonly prompt: string | null;
  readonly norms: Readonly<Record<string, FeatureNorm>>;
}

/** A sample of this size gives a percentile rank a standard error of at most √(0.25 / 500) = 2.2 points. */
const MOST_COHORT = 500;

/** A response's features against those of the other candidates. */
export async function cohortNorms(operation: Operation, id: string): Promise<CohortNorms> {
  const { db } = operation.project;
  const found = await requireResponse(db, 'id', id);
  const response = await summaryOf(db, found);

  const ofPrompt = await cohortKeys(db, response, { isOfSamePrompt: true, limit: MOST_COHORT });
  const isOfSamePrompt = ofPrompt.length >= LEAST_COHORT;
  const keys = isOfSamePrompt
    ? ofPrompt
    : await cohortKeys(db, response, { isOfSamePrompt, limit: MOST_COHORT });
  const others = await summariesByKey(db, keys);

  const readExamples = await exampleReader(operation, 'best', false);
  const [own] = await readExamples([response]);
  const cohort = await readExamples([...others.values()]);
  return {
    size: cohort.length,
    prompt: isOfSamePrompt ? response.prompt_id : null,
    norms: featureNorms(
      own?.features ?? {},
      cohort.map(({ features }) => features),
    ),
  };
}
