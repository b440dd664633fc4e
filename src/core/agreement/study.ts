import type { Scale } from '../rating/scale';
import type { JackknifeRow } from './jackknife';

export interface StudyRating {
  readonly rater: string;
  readonly score: number;
  /** Its place among all ratings, in the order in which they were given. */
  readonly order: number;
  /** It has no date, so `order` is only where it was stored. */
  readonly isUndated?: boolean;
}

export interface StudyResponse {
  readonly id: string;
  readonly speaker: string | null;
  readonly prompt: string | null;
  readonly groups: Readonly<Record<string, string>>;
  /** The first rating comes first. A rater has at most one. */
  readonly ratings: readonly StudyRating[];
  readonly machine: number | null;
  /** A second model's score. */
  readonly rival: number | null;
  /** Other ratings, features and recognition accuracy, for the factor analysis. */
  readonly variables?: Readonly<Record<string, number>>;
}

/** One trait's scores, from a project or from a table. */
export interface AgreementStudy {
  readonly title: string;
  readonly responses: readonly StudyResponse[];
  readonly raters: readonly string[];
  /** Whether the first rater is `raters[0]`, as in a table with a column for each. Else it is whoever rated first. */
  readonly hasFixedRaters: boolean;
  readonly scale: Scale;
  readonly groupColumns: readonly string[];
  /** In speakers. Without it, the usual least. */
  readonly smallestGroup?: number;
  /** Phrases for what the user narrowed the study to, such as "prompt p1". */
  readonly filters?: readonly string[];
  /** Sentences on the other choices that bear on the figures. */
  readonly choices?: readonly string[];
  /** Whether it is of a table, and not of the project. */
  readonly isOfOutsideData?: boolean;
  /** Sentences on what was left out before the study began. */
  readonly leftOut: readonly string[];
  /** Sentences that belong beside the findings. */
  readonly cautions?: readonly string[];
}

/** All the scores of one thing, from whomever. There is at least one. */
export interface RepeatedScores extends JackknifeRow {
  readonly scores: readonly number[];
}

/** A response that has a rating, with its jackknife block and its bare scores. */
export interface RatedResponse extends StudyResponse, RepeatedScores {}

/** No verdict rests on fewer responses with two scores. It is a judgement. */
export const LEAST_JUDGED_RESPONSES = 10;

export const NEEDS_TWO_RATINGS = 'No response has two ratings.';

/** A response that names no speaker counts as a speaker of its own. */
export function speakerKey({ speaker, id }: Pick<StudyResponse, 'speaker' | 'id'>): string {
  return speaker === null ? `response ${id}` : `speaker ${speaker}`;
}

export function scoreFrom({ ratings }: StudyResponse, rater: string): number | null {
  return ratings.find((rating) => rating.rater === rater)?.score ?? null;
}

export function firstScore(study: AgreementStudy, response: StudyResponse): number | null {
  return scoreAt(study, response, 0);
}

export function secondScore(study: AgreementStudy, response: StudyResponse): number | null {
  return scoreAt(study, response, 1);
}

function scoreAt(study: AgreementStudy, response: StudyResponse, position: number): number | null {
  if (study.hasFixedRaters) return scoreFrom(response, study.raters[position]);
  return response.ratings[position]?.score ?? null;
}
