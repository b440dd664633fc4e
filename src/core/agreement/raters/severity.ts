/** Measures raters, prompts and persons on one scale, by fitting the many-facet Rasch model to a study's ratings. */
import { groupBy, positionsOf } from '../../collections';
import { NORMAL_95 } from '../../distributions';
import { memoized } from '../../lazy';
import { undefinedBecause, type Statistic } from '../../statistic';
import { dot } from '../../matrix';
import { mean, sum } from '../../summary';
import { admissible, waldInterval } from '../intervals';
import { fitRasch, type RaschConvergence, type RaschModel } from '../rasch/estimation';
import { categoryDistribution, type RaschObservation } from '../rasch/model';
import type { RatedResponse } from '../study';

export interface RaterMeasures {
  /** In logits. Above 0 is harsh. */
  readonly severity: Statistic;
  readonly infit: Statistic;
  readonly outfit: Statistic;
  /** The mean score that they would give if they rated everyone. */
  readonly fairMean: number | null;
}

export interface PromptMeasure {
  readonly prompt: string;
  /** In logits from the average prompt. */
  readonly difficulty: number;
}

/** A person is a speaker where speakers link the prompts, and otherwise a response. */
export interface PersonMeasure {
  readonly id: string;
  /** In logits from the average prompt. */
  readonly ability: number;
  /** What an average rater would give them on an average prompt. */
  readonly fairScore: number;
}

export interface SeverityStudy {
  /** Sets of raters who share no person with any other set. With more than one, severities cannot be compared. */
  readonly linkedSets: readonly (readonly string[])[];
  /** Null if no model was fitted. */
  readonly convergence: RaschConvergence | null;
  readonly raters: readonly RaterMeasures[];
  /** Empty without a model, as are the persons. */
  readonly prompts: readonly PromptMeasure[];
  readonly persons: readonly PersonMeasure[];
}

/** The ratings as the model takes them, and the names that its numbers stand for. */
interface CodedRatings {
  readonly observations: readonly RaschObservation[];
  readonly persons: readonly string[];
  /** Empty where all the ratings count as being of one item. */
  readonly prompts: readonly string[];
}

/** A judgement: each category costs a threshold, and finer scales leave too few ratings in each. */
const MOST_CATEGORIES = 25;
/** In logits. A fit that stopped at its limit is used only if its severities had all but come to rest. A judgement. */
const LARGEST_LATE_CHANGE = 0.05;
const UNSETTLED =
  'The Rasch model had not settled when it reached its limit of iterations. That happens when raters share few responses.';
/** Abilities are rounded to hundredths of a logit for fair scores, so that few need to be worked out. */
const ABILITY_STEPS_PER_LOGIT = 100;

/** Each of the `raters` must have a rating. The `points` are the scores in use, which become the model's categories. */
export function studySeverity(
  responses: readonly RatedResponse[],
  raters: readonly string[],
  points: readonly number[],
): SeverityStudy {
  const { observations, persons, prompts } = codeRatings(responses, raters, points);
  const linkedSets = linkedRaters(observations, raters);
  const obstacle = obstacleToFit(raters.length, points.length, linkedSets.length);
  if (obstacle !== null) return { linkedSets, convergence: null, ...unmeasured(raters, obstacle) };

  const model = fitRasch(observations);
  const { convergence } = model;
  const hasSettled = convergence.lateChange <= LARGEST_LATE_CHANGE;
  if (!hasSettled) return { linkedSets, convergence, ...unmeasured(raters, UNSETTLED) };

  const meanDifficulty = mean(model.difficulties);
  const fairScoreAt = memoized((ability: number) => expectedScore(model, points, ability));
  return {
    linkedSets,
    convergence,
    raters: measureRaters(model, observations, points),
    prompts: prompts.map((prompt, item) => ({
      prompt,
      difficulty: model.difficulties[item] - meanDifficulty,
    })),
    persons: model.abilities.map((ability, person) => ({
      id: persons[person],
      ability: ability - meanDifficulty,
      fairScore: fairScoreAt(roundedAbility(ability)),
    })),
  };
}

function unmeasured(
  raters: readonly string[],
  reason: string,
): Pick<SeverityStudy, 'raters' | 'prompts' | 'persons'> {
  const none = undefinedBecause(reason);
  const measures = { severity: none, infit: none, outfit: none, fairMean: null };
  return { raters: raters.map(() => measures), prompts: [], persons: [] };
}

function codeRatings(
  responses: readonly RatedResponse[],
  raters: readonly string[],
  points: readonly number[],
): CodedRatings {
  const hasItems = speakersLinkPrompts(responses);
  const personOf = ({ speaker, id }: RatedResponse): string => (hasItems ? String(speaker) : id);
  const persons = [...new Set(responses.map(personOf))];
  const prompts = hasItems ? [...new Set(responses.map(({ prompt }) => String(prompt)))] : [];

  const personNumbers = positionsOf(persons);
  const itemNumbers = positionsOf(prompts);
  const raterNumbers = positionsOf(raters);
  const categories = positionsOf(points);
  const observations = responses.flatMap((response) => {
    const person = Number(personNumbers.get(personOf(response)));
    const item = hasItems ? Number(itemNumbers.get(String(response.prompt))) : 0;
    return response.ratings.map(({ rater, score }) => ({
      person,
      item,
      rater: Number(raterNumbers.get(rater)),
      category: Number(categories.get(score)),
    }));
  });
  return { observations, persons, prompts };
}

/** A prompt's difficulty can be told from its speakers' ability only if someone answered more than one. */
function speakersLinkPrompts(responses: readonly RatedResponse[]): boolean {
  if (!responses.every(({ speaker, prompt }) => speaker && prompt)) return false;
  const bySpeaker = groupBy(responses, ({ speaker }) => speaker);
  return [...bySpeaker.values()].some((own) => own.some(({ prompt }) => prompt !== own[0].prompt));
}

/** The connected sets of raters, by union–find. Two raters are connected if they rated the same person. */
function linkedRaters(observations: readonly RaschObservation[], raters: readonly string[]): string[][] {
  const parents = [...raters.keys()];
  const rootOf = (rater: number): number => {
    if (parents[rater] !== rater) parents[rater] = rootOf(parents[rater]);
    return parents[rater];
  };
  const firstRaterOf: number[] = [];
  for (const { person, rater } of observations) {
    firstRaterOf[person] ??= rater;
    parents[rootOf(rater)] = rootOf(firstRaterOf[person]);
  }
  const sets = groupBy(raters.keys(), rootOf);
  return [...sets.values()].map((members) => members.map((rater) => raters[rater]));
}

/** Why the model cannot be fitted, or null if it can. */
function obstacleToFit(raterCount: number, categoryCount: number, linkedSetCount: number): string | null {
  if (raterCount < 2) return 'It needs two raters.';
  if (categoryCount < 2 || categoryCount > MOST_CATEGORIES) {
    return `It needs 2 to ${MOST_CATEGORIES} different scores.`;
  }
  if (linkedSetCount > 1) return 'The raters are not all linked by shared work.';
  return null;
}

function measureRaters(
  model: RaschModel,
  observations: readonly RaschObservation[],
  points: readonly number[],
): RaterMeasures[] {
  const ratingCounts = model.raters.map(() => 0);
  for (const { rater } of observations) ratingCounts[rater]++;
  const abilityLevels = [...groupBy(model.abilities, roundedAbility)];

  return model.raters.map(({ infit, outfit, standardError }, rater) => {
    const severity = model.severities[rater];
    const totalsByLevel = abilityLevels.map(
      ([ability, alike]) => alike.length * expectedScore(model, points, ability - severity),
    );
    return {
      severity: admissible(severity, 'any', waldInterval(severity, NORMAL_95 * standardError)),
      infit: meanSquareStatistic(infit, ratingCounts[rater]),
      outfit: meanSquareStatistic(outfit, ratingCounts[rater]),
      fairMean: sum(totalsByLevel) / model.abilities.length,
    };
  });
}

/** A mean square of n residuals is roughly χ² / n, whose logarithm has about this standard error. */
export function logMeanSquareError(ratingCount: number): number {
  return Math.sqrt(2 / ratingCount);
}

function meanSquareStatistic(value: number, ratingCount: number): Statistic {
  const logMargin = NORMAL_95 * logMeanSquareError(ratingCount);
  return admissible(value, 'positive', [value * Math.exp(-logMargin), value * Math.exp(logMargin)]);
}

/** The expected score, in the scale's points, from a rater of severity 0 on a prompt of average difficulty. */
function expectedScore(model: RaschModel, points: readonly number[], ability: number): number {
  const { probabilities } = categoryDistribution(model.thresholds, ability - mean(model.difficulties));
  return dot(probabilities, points);
}

function roundedAbility(ability: number): number {
  return Math.round(ability * ABILITY_STEPS_PER_LOGIT) / ABILITY_STEPS_PER_LOGIT;
}
