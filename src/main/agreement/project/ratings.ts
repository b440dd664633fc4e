import type { StudyRating } from '../../../core/agreement/study';
import { counted } from '../../../core/report/format';
import type { Database } from '../../database/database';
import { groupsOf } from '../../responses/groups';
import { responseOutlines, type ResponseOutline } from '../../responses/sql/responses';
import type { ComparableRatings } from '../../round/ratings/comparable';
import type { LiveRating } from '../../round/sql/ratings';
import { DEPENDENCE_REASONS, dependenceOf, type Dependence } from '../independence';
import type { ProjectStudyOptions } from '../options';

/** Why a rating that the user's filters let through is still no evidence of agreement. */
type Exclusion = Dependence | 'unscored' | 'undated';

export interface SelectedResponse {
  readonly outline: ResponseOutline;
  readonly groups: Readonly<Record<string, string>>;
  /** At least one. */
  readonly ratings: readonly StudyRating[];
  /** The scores of the same ratings, for every trait. */
  readonly allScores: readonly LiveRating['scores'][];
}

export interface RatingSelection {
  /** In order of import. */
  readonly responses: readonly SelectedResponse[];
  /** Those who gave a selected rating, in order of appearance. */
  readonly raters: ReadonlySet<string>;
  /** Sentences that account for the ratings that were excluded. */
  readonly leftOut: readonly string[];
}

/** The independent ratings of one trait that pass the user's filters. */
export async function selectRatings(
  db: Database,
  allRatings: ComparableRatings,
  trait: string,
  options: ProjectStudyOptions,
): Promise<RatingSelection> {
  const responses: SelectedResponse[] = [];
  const raters = new Set<string>();
  const excluded: Record<Exclusion, number> = { assisted: 0, targeted: 0, unscored: 0, undated: 0 };

  for (const outline of await responseOutlines(db)) {
    const given = allRatings.byResponse.get(outline.key);
    if (!given) continue;
    const groups = groupsOf(outline);
    if (!isWantedResponse(outline, groups, options)) continue;

    const selected: LiveRating[] = [];
    for (const rating of latestOfEachRater(given)) {
      if (!isWantedRating(rating, options)) continue;
      const exclusion = exclusionOf(rating, trait, options);
      if (exclusion) {
        excluded[exclusion]++;
      } else {
        raters.add(rating.rater_id);
        selected.push(rating);
      }
    }
    if (selected.length === 0) continue;
    const ratings = selected.map((rating) => studyRating(rating, trait));
    responses.push({ outline, groups, ratings, allScores: selected.map(({ scores }) => scores) });
  }

  return { responses, raters, leftOut: describeExclusions(excluded, allRatings.outdated, trait) };
}

function isWantedResponse(
  outline: ResponseOutline,
  groups: SelectedResponse['groups'],
  { prompt, within }: ProjectStudyOptions,
): boolean {
  if (prompt !== undefined && outline.prompt_id !== prompt) return false;
  if (!within) return true;
  const [column, value] = within;
  return groups[column] === value;
}

function latestOfEachRater(ratings: readonly LiveRating[]): Iterable<LiveRating> {
  return new Map(ratings.map((rating) => [rating.rater_id, rating])).values();
}

function isWantedRating(
  { rater_id, rated_at }: LiveRating,
  { raters, from, to }: ProjectStudyOptions,
): boolean {
  if (raters && !raters.includes(rater_id)) return false;
  if (!rated_at) return true;
  const day = rated_at.slice(0, 'YYYY-MM-DD'.length);
  return day >= (from ?? day) && day <= (to ?? day);
}

function exclusionOf(rating: LiveRating, trait: string, options: ProjectStudyOptions): Exclusion | null {
  // An imported rating may have no date, and then lies in no period.
  if (!rating.rated_at && (options.from || options.to)) return 'undated';
  return trait in rating.scores ? dependenceOf(rating, options) : 'unscored';
}

/** Ratings without a date are taken in the order in which they were stored. */
function studyRating({ rater_id, scores, rated_at, key }: LiveRating, trait: string): StudyRating {
  const order = rated_at ? Date.parse(rated_at) : key;
  return { rater: rater_id, score: scores[trait], order, isUndated: !rated_at };
}

function describeExclusions(excluded: Record<Exclusion, number>, outdated: number, trait: string): string[] {
  const reasons = [
    { count: excluded.assisted, why: DEPENDENCE_REASONS.assisted },
    { count: excluded.targeted, why: DEPENDENCE_REASONS.targeted },
    { count: excluded.unscored, why: `with a code, or with no usable score for ${trait}` },
    { count: excluded.undated, why: 'with no date' },
    { count: outdated, why: "given on an earlier rubric's other scale, in whole or in part" },
  ];
  return reasons
    .filter(({ count }) => count > 0)
    .map(({ count, why }) => `Left out: ${counted(count, 'rating')} ${why}.`);
}
