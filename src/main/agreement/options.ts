import type { StudyResponse } from '../../core/agreement/study';
import { inferScale, type Scale } from '../../core/rating/scale';
import type { TableReading } from '../files/tables/choices';

/** What a user can ask of any agreement study. */
export interface StudyOptions {
  /** The raters to compare, the first rater first. Without them, all. */
  readonly raters?: readonly string[];
  readonly trait?: string;
  /** A column of a table, or a model of a project. */
  readonly machine?: string;
  /** A second one, to set against `machine`. */
  readonly rival?: string;
  /** The columns that divide the responses into groups. */
  readonly groups?: readonly string[];
  /** The fewest speakers that a group needs in order to be reported. */
  readonly smallestGroup?: number;
  /** A step of 0 stands for the step that the ratings use. */
  readonly scale?: Scale;
  /** Columns or features for the factor analysis. */
  readonly variables?: readonly string[];
  /** Takes in ratings that were given in sight of the machine's score or of other ratings. */
  readonly includeAssisted?: boolean;
  /** Takes in second ratings that were not drawn at random. */
  readonly includeTargeted?: boolean;
}

export interface TableStudyOptions extends StudyOptions, TableReading {}

export interface ProjectStudyOptions extends StudyOptions {
  readonly prompt?: string;
  /** A group column and one of its values. */
  readonly within?: readonly [column: string, value: string];
  /** The first and last day of rating, both included. */
  readonly from?: string;
  readonly to?: string;
}

/** A refusal lists no more raters or columns than this. */
const MOST_NAMES_LISTED = 20;

export function someNames(names: Iterable<string>): string {
  return [...names].slice(0, MOST_NAMES_LISTED).join(', ');
}

/** The scale that is given, with whatever it leaves open inferred from the ratings. */
export function studyScale(responses: readonly StudyResponse[], given: Scale | undefined): Scale {
  if (given && given.step > 0) return given;

  const scores = new Set(given ? [given.min, given.max] : []);
  for (const { ratings } of responses) {
    for (const { score } of ratings) scores.add(score);
  }
  return inferScale(scores);
}

/** The name, in the factor analysis, of a trait's first rating, second rating and so on. `position` counts from 0. */
export function ratingVariableName(trait: string, position: number): string {
  return `${trait}, rating ${position + 1}`;
}
