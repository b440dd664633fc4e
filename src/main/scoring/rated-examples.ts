import type { Scale } from '../../core/rating/scale';
import { Refusal } from '../../core/refusal';
import type { RatedExample, TranscriptSource } from '../../core/scoring/example';
import { mean } from '../../core/summary';
import type { Operation } from '../app/operation';
import type { Database } from '../database/database';
import { responsePages, type ResponseSummary } from '../responses/sql/summaries';
import { comparableRatings, type ComparableRatings } from '../round/ratings/comparable';
import { exampleReader } from './examples';

export interface RatedExampleSet {
  readonly examples: readonly RatedExample[];
  readonly ratings: ComparableRatings;
  /** The responses that the examples were sought among. */
  readonly responses: readonly ResponseSummary[];
}

/**
 * The analysed responses of every candidate who has a rating. Their unrated responses come too, with no scores, because a
 * model that has seen a speaker must give cross-validated scores to all of that speaker's responses.
 */
export async function readRatedExamples(
  operation: Pick<Operation, 'project' | 'shell'>,
  source: TranscriptSource,
): Promise<RatedExampleSet> {
  const { db } = operation.project;
  const ratings = await comparableRatings(db);
  if (ratings.byResponse.size === 0) {
    throw new Refusal('The project has no ratings to train on. Import some, or rate.');
  }
  const analyzed = await analyzedCandidates(db);
  if (analyzed.length === 0) throw new Refusal('No response is analysed yet. Analyse the project first.');

  const responses = ofRatedSpeakers(analyzed, ratings);
  const readExamples = await exampleReader(operation, source);
  const unscored = await readExamples(responses);
  const examples = unscored.map(({ response, ...example }) => ({
    ...example,
    scores: meanScores(ratings, response.key),
  }));
  return { examples, ratings, responses };
}

export function requireTraitScale({ scales }: ComparableRatings, trait: string): Scale {
  if (!Object.hasOwn(scales, trait)) {
    throw new Refusal(`The project has no trait "${trait}". It has ${Object.keys(scales).join(', ')}.`);
  }
  return scales[trait];
}

/** The mean of a response's ratings of one trait. Null if it has none. */
export function meanRating(
  { byResponse }: ComparableRatings,
  responseKey: number,
  trait: string,
): number | null {
  const ratings = byResponse.get(responseKey) ?? [];
  const scores = ratings.flatMap((rating) => rating.scores[trait] ?? []);
  return scores.length > 0 ? mean(scores) : null;
}

function meanScores(ratings: ComparableRatings, responseKey: number): Record<string, number> {
  const scores: Record<string, number> = {};
  for (const trait of Object.keys(ratings.scales)) {
    const score = meanRating(ratings, responseKey, trait);
    if (score !== null) scores[trait] = score;
  }
  return scores;
}

async function analyzedCandidates(db: Database): Promise<ResponseSummary[]> {
  const responses: ResponseSummary[] = [];
  for await (const page of responsePages(db)) {
    responses.push(...page.filter(({ status, use }) => status === 'analyzed' && use === 'candidate'));
  }
  return responses;
}

function ofRatedSpeakers(
  responses: readonly ResponseSummary[],
  { byResponse }: ComparableRatings,
): ResponseSummary[] {
  const isRated = ({ key }: ResponseSummary): boolean => byResponse.has(key);
  const ratedSpeakers = new Set(responses.filter(isRated).flatMap(({ speaker_id }) => speaker_id ?? []));
  return responses.filter(
    (response) =>
      isRated(response) || (response.speaker_id !== null && ratedSpeakers.has(response.speaker_id)),
  );
}
