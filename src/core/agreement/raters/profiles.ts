/**
 * Describes each rater: how they use the scale, how they differ from the others, and whether that changes
 * over time.
 */
import { groupBy, sortedDistinct } from '../../collections';
import { responsesBehind, type ResponseIds } from '../../report/report';
import { defined, type Statistic } from '../../statistic';
import { clamp, mean, standardDeviation, sum } from '../../summary';
import { jackknife, jackknifeMean, type JackknifeRow } from '../jackknife';
import { addMoments, emptyMomentSums, momentsOf } from '../moments';
import type { RatedResponse, StudyRating } from '../study';
import { raterConcerns } from './concerns';
import { studySeverity, type RaterMeasures, type SeverityStudy } from './severity';

export interface RaterProfile extends RaterMeasures {
  readonly rater: string;
  readonly n: number;
  readonly mean: Statistic;
  /** The standard deviation of their scores, with n − 1. */
  readonly spread: number | null;
  /** How many ratings they gave at each of the study's `points`. */
  readonly use: readonly number[];
  /** Their score minus the mean of the others' on the same responses. */
  readonly difference: Statistic;
  /** How much that difference changed from their first rating to their last. */
  readonly drift: Statistic;
  /** Whether all their ratings have dates. If not, the order that drift rests on is a guess. */
  readonly isDated: boolean;
  /** The mean difference in each fifth of their work. */
  readonly course: readonly number[];
  /** The responses on which they differ most from the others. */
  readonly furthest: ResponseIds;
  /** Phrases that follow the rater's name, such as "uses little of the scale". */
  readonly concerns: readonly string[];
}

export interface RaterStudy extends Omit<SeverityStudy, 'raters'> {
  /** The scores that anyone gave, in ascending order. */
  readonly points: readonly number[];
  readonly raters: readonly RaterProfile[];
}

interface RatingRow extends StudyRating, JackknifeRow {
  readonly response: RatedResponse;
}

/** A rating of a response that others rated too. */
interface RatingDifference extends JackknifeRow {
  readonly id: string;
  /** From 0 for the rater's first such rating to 1 for their last. */
  readonly progress: number;
  readonly difference: number;
}

const COURSE_PARTS = 5;

/** Raters who have no rating are left out. */
export function studyRaters(responses: readonly RatedResponse[], names: readonly string[]): RaterStudy {
  const ratings = responses.flatMap((response) =>
    response.ratings.map(({ rater, score, order, isUndated }) => ({
      rater,
      score,
      order,
      isUndated,
      response,
      block: response.block,
    })),
  );
  const scores = ratings.map(({ score }) => score);
  const points = sortedDistinct(scores);
  const byRater = groupBy(ratings, ({ rater }) => rater);
  const raters = names.filter((name) => byRater.has(name));

  const { raters: measures, ...severity } = studySeverity(responses, raters, points);
  const profiles = raters.map((rater, index) =>
    profileOf(rater, byRater.get(rater) ?? [], points, measures[index]),
  );
  const concerns = raterConcerns(profiles, standardDeviation(scores));
  return {
    points,
    ...severity,
    raters: profiles.map((profile, index) => ({ ...profile, concerns: concerns[index] })),
  };
}

function profileOf(
  rater: string,
  ratings: readonly RatingRow[],
  points: readonly number[],
  measures: RaterMeasures,
): Omit<RaterProfile, 'concerns'> {
  const inOrder = ratings.toSorted((a, b) => a.order - b.order);
  const scores = inOrder.map(({ score }) => score);
  const differences = differencesFromOthers(inOrder);
  const largestFirst = differences.toSorted((a, b) => Math.abs(b.difference) - Math.abs(a.difference));
  return {
    rater,
    n: scores.length,
    mean: withinPoints(
      jackknifeMean(inOrder, ({ score }) => score),
      points,
    ),
    spread: scores.length > 1 ? standardDeviation(scores) : null,
    use: points.map((point) => scores.reduce((count, score) => count + Number(score === point), 0)),
    difference: jackknifeMean(differences, ({ difference }) => difference),
    drift: driftOf(differences),
    isDated: !ratings.some(({ isUndated }) => isUndated),
    course: courseOf(differences),
    ...measures,
    furthest: responsesBehind(largestFirst),
  };
}

/** The interval of a mean of few scores can reach past the lowest or the highest that anyone gave. */
function withinPoints(meanScore: Statistic, points: readonly number[]): Statistic {
  if (meanScore.value === null || !meanScore.interval) return meanScore;
  const [low, high] = meanScore.interval.map((end) => clamp(end, points[0], points[points.length - 1]));
  return { value: meanScore.value, interval: [low, high] };
}

function differencesFromOthers(inOrder: readonly RatingRow[]): RatingDifference[] {
  const shared = inOrder.filter(({ response }) => response.scores.length > 1);
  const lastIndex = Math.max(1, shared.length - 1);
  return shared.map(({ response, block, score }, index) => {
    const meanOfOthers = (sum(response.scores) - score) / (response.scores.length - 1);
    return { id: response.id, block, progress: index / lastIndex, difference: score - meanOfOthers };
  });
}

/** The least-squares slope of the difference on progress: cov(progress, difference) / var(progress). */
function driftOf(differences: readonly RatingDifference[]): Statistic {
  const { slope } = jackknife(differences, {
    emptySums: emptyMomentSums,
    add: (sums, { progress, difference }) => addMoments(sums, progress, difference),
    statistics(sums) {
      const { covariance, varianceA } = momentsOf(sums);
      return { slope: defined(covariance / varianceA) };
    },
    range: 'any',
  });
  return slope;
}

function courseOf(differences: readonly RatingDifference[]): number[] {
  const parts = groupBy(differences, ({ progress }) =>
    Math.min(COURSE_PARTS - 1, Math.floor(progress * COURSE_PARTS)),
  );
  return [...parts.values()].map((part) => mean(part.map(({ difference }) => difference)));
}
