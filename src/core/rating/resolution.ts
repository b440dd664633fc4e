/**
 * Score resolution: how a response's ratings become its final score. Ratings that agree are averaged. Discrepant ones
 * go to an adjudicator, whose ruling replaces them, or to a third rater, after which the closest are averaged. These
 * are the rater mean, expert and tertium quid methods of Johnson, Penny and Gordon (2000).
 */
import { mean } from '../summary';
import type { RatingPurpose } from './purpose';
import type { Scores, ScoresOrCode } from './rubric';
import { isAtMost } from './scale';

export interface ResolutionRules {
  /** Ratings further apart than this many points, on any trait, are discrepant. */
  readonly gap: number;
  readonly beyondGap: 'adjudicator' | 'third-rater';
  /** As a check, a machine score beyond the gap makes a discrepancy. As a share, it enters the final score. */
  readonly machine: 'unused' | 'check' | 'share';
  /** The machine's weight in the final score, from 0 to 1. */
  readonly machineShare: number;
}

export interface RatingInput extends ScoresOrCode {
  readonly id: string;
  readonly rater: string;
  readonly purpose: RatingPurpose;
  readonly isFlagged: boolean;
}

export const RESOLUTION_STATUSES = [
  'unrated',
  'waiting',
  'needs-third',
  'needs-adjudication',
  'final',
  'not-scorable',
] as const;
export type ResolutionStatus = (typeof RESOLUTION_STATUSES)[number];

export interface Resolution {
  readonly status: ResolutionStatus;
  readonly scores: Scores;
  /** How the score came about, or why there is none. */
  readonly method: string;
  /** The ids of the ratings behind it. */
  readonly ratings: readonly string[];
}

interface RatingPair {
  readonly first: RatingInput;
  readonly second: RatingInput;
  readonly distance: number;
}

const TOO_FAR_APART = 'The ratings are too far apart.';

/** `awaited` counts the live ratings still to come. Calibration and check ratings never count. */
export function resolveRatings(
  ratings: readonly RatingInput[],
  machineScores: Scores,
  awaited: number,
  rules: ResolutionRules,
): Resolution {
  const ruling = ratings.findLast(({ purpose }) => purpose === 'adjudication');
  if (ruling) return settledBy([ruling], 'Adjudicated');

  const live = ratings.filter(({ purpose }) => purpose === 'live');
  if (awaited > 0) return unsettled('waiting', 'A rating is still to come.', live);
  if (live.length === 0) return unsettled('unrated', 'It has no rating.', live);
  if (hasRepeatedRater(live)) return forAdjudicator('One rater gave two ratings that conflict.', live);
  if (live.some(({ isFlagged }) => isFlagged)) return forAdjudicator('A rater flagged it.', live);

  const counting = agreeingRatings(live, rules);
  if (counting.length === 0) {
    const needsThird = rules.beyondGap === 'third-rater' && live.length === 2;
    return needsThird ? unsettled('needs-third', TOO_FAR_APART, live) : forAdjudicator(TOO_FAR_APART, live);
  }

  const resolution = settledBy(counting, describeMean(counting.length, live.length));
  const consensus = { scores: resolution.scores, code: counting[0].code };
  const machine = { scores: machineScores, code: consensus.code };
  if (rules.machine === 'check' && isDiscrepant(consensus, machine, rules)) {
    return forAdjudicator('The machine disagrees.', live);
  }
  if (ratings.some((rating) => rating.purpose === 'back-reading' && isDiscrepant(consensus, rating, rules))) {
    return forAdjudicator('The back-reading disagrees.', live);
  }
  return rules.machine === 'share'
    ? withMachineShare(resolution, machineScores, rules.machineShare)
    : resolution;
}

function hasRepeatedRater(ratings: readonly RatingInput[]): boolean {
  return new Set(ratings.map(({ rater }) => rater)).size < ratings.length;
}

/**
 * All the ratings, if no two are discrepant. Otherwise, under the third-rater rule, those of the closest pair, or of
 * all the pairs that tie for closest. Empty where a discrepancy stands.
 */
function agreeingRatings(live: readonly RatingInput[], rules: ResolutionRules): readonly RatingInput[] {
  const pairs = pairsOf(live);
  const withinGap = pairs.filter(({ distance }) => isAtMost(distance, rules.gap));
  if (withinGap.length === pairs.length) return live;
  if (rules.beyondGap === 'adjudicator') return [];

  const least = withinGap.reduce((smallest, { distance }) => Math.min(smallest, distance), Infinity);
  const closestPairs = withinGap.filter(({ distance }) => distance === least);
  const closest = new Set(closestPairs.flatMap(({ first, second }) => [first, second]));
  return live.filter((rating) => closest.has(rating));
}

function pairsOf(ratings: readonly RatingInput[]): RatingPair[] {
  return ratings.flatMap((second, index) =>
    ratings.slice(0, index).map((first) => ({ first, second, distance: distanceBetween(second, first) })),
  );
}

function isDiscrepant(first: ScoresOrCode, second: ScoresOrCode, { gap }: ResolutionRules): boolean {
  return !isAtMost(distanceBetween(first, second), gap);
}

/** The largest difference on a trait that both have scored, in points. A code is near only to the same code. */
function distanceBetween(first: ScoresOrCode, second: ScoresOrCode): number {
  if (first.code !== second.code) return Infinity;
  const shared = Object.keys(first.scores).filter((trait) => trait in second.scores);
  return Math.max(0, ...shared.map((trait) => Math.abs(first.scores[trait] - second.scores[trait])));
}

/** The mean of ratings that agree, or the code that they all gave. */
function settledBy(ratings: readonly RatingInput[], method: string): Resolution {
  const ids = ratings.map(({ id }) => id);
  const { code } = ratings[0];
  if (code !== null) return { status: 'not-scorable', scores: {}, method: code, ratings: ids };

  const traits = new Set(ratings.flatMap(({ scores }) => Object.keys(scores)));
  const means = [...traits].map((trait) => [
    trait,
    mean(ratings.flatMap(({ scores }) => scores[trait] ?? [])),
  ]);
  return { status: 'final', scores: Object.fromEntries(means), method, ratings: ids };
}

function describeMean(counting: number, given: number): string {
  if (counting === 1) return 'One rating';
  return counting < given ? `Mean of the closest ${counting} ratings` : `Mean of ${counting} ratings`;
}

/** (1 − share) × the raters' mean + share × the machine's score, on each trait that the machine has scored. */
function withMachineShare(resolution: Resolution, machineScores: Scores, share: number): Resolution {
  const shared = Object.keys(resolution.scores).filter((trait) => trait in machineScores);
  if (share === 0 || shared.length === 0) return resolution;

  const scores = { ...resolution.scores };
  for (const trait of shared) scores[trait] = (1 - share) * scores[trait] + share * machineScores[trait];
  return { ...resolution, scores, method: `${resolution.method}, with the machine's share` };
}

function unsettled(status: ResolutionStatus, reason: string, live: readonly RatingInput[]): Resolution {
  return { status, method: reason, scores: {}, ratings: live.map(({ id }) => id) };
}

function forAdjudicator(reason: string, live: readonly RatingInput[]): Resolution {
  return unsettled('needs-adjudication', reason, live);
}
