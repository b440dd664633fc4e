/**
 * Fits the many-facet Rasch model. Each iteration estimates the abilities, and then moves every other parameter toward
 * the value at which its expected total equals the observed one, which is where the likelihood is greatest.
 */
import { mapValues } from '../../collections';
import { clamp, mean, sum } from '../../summary';
import {
  estimateAbility,
  posteriorAbilities,
  QUADRATURE_NODES,
  type AbilityDistribution,
  type ExpectedCount,
} from './abilities';
import { cellDistribution, raschDesign, type RaschDesign } from './design';
import type { Facets, RaschObservation } from './model';
import { raterFitStatistics, type RaterFit } from './rater-fit';
import { findFixedPoint } from './squarem';

export interface RaschConvergence {
  readonly iterations: number;
  /** False if the fit stopped at its limit of iterations. */
  readonly hasConverged: boolean;
  /** In logits: the most that a severity moved in the second half of the allowed iterations. 0 if the fit converged. */
  readonly lateChange: number;
  /** Whether the deviation of abilities was held at its limit, which then sets the size of a logit. */
  readonly isSpreadLimited: boolean;
}

export interface RaschModel extends Facets {
  readonly convergence: RaschConvergence;
  /** For each person, Warm's estimate; with joint estimation, the maximum likelihood one. Their mean is near 0. */
  readonly abilities: readonly number[];
  /** Joint estimation has no distribution of abilities, and leaves this at 1. */
  readonly abilityVariance: number;
  readonly raters: readonly RaterFit[];
}

interface RaschParameters {
  readonly facets: Facets;
  /** Of the abilities. */
  readonly deviation: number;
}

/** For each parameter of a facet, its expected total, and how fast that falls as the parameter rises. */
interface FacetExpectation {
  readonly expected: readonly number[];
  readonly information: readonly number[];
}

// These are numerical limits, set by judgement. With them, the fit is within 0.005 logits of that of R's TAM.
/** In logits, as are the next five. */
const CONVERGED_CHANGE = 2e-6;
const LONGEST_STEP = 1;
const INITIAL_DEVIATION = 1;
const LEAST_DEVIATION = 0.01;
/** Where raters always agree, the deviation of abilities and the thresholds would grow without end. */
const LARGEST_DEVIATION = 12;
const PARAMETER_LIMIT = 4 * LARGEST_DEVIATION;
/** Keeps a step finite for a parameter about which the ratings say nothing. */
const LEAST_INFORMATION = 1e-6;
const LEAST_ITERATIONS = 75;
const MOST_ITERATIONS = 1500;
/** In passes of an inner loop. It bounds the time that a large design takes. */
const WORK_BUDGET = 4e8;

/**
 * Marginal maximum likelihood (normal abilities, by EM) is the method to use. Joint maximum likelihood is biased
 * where a person has few ratings, and needs persons with the lowest or highest raw score left out.
 */
export function fitRasch(
  observations: readonly RaschObservation[],
  method: 'marginal' | 'joint' = 'marginal',
): RaschModel {
  const design = raschDesign(observations);
  const { facets, deviation, convergence } = estimateFacets(design, method);

  const abilities: number[] = [];
  for (const pattern of design.patterns) {
    const ability = estimateAbility(design, facets, pattern, method === 'marginal' ? 'weighted' : 'maximum');
    for (const person of pattern.persons) abilities[person] = ability;
  }

  const abilityVariance = deviation ** 2;
  const raters = raterFitStatistics(observations, facets, abilities, abilityVariance);
  return { ...facets, abilities, abilityVariance, raters, convergence };
}

function estimateFacets(
  design: RaschDesign,
  method: 'marginal' | 'joint',
): RaschParameters & { convergence: RaschConvergence } {
  const jointAbilities = zeros(design.patterns);
  const iterate = (point: readonly number[]): number[] => {
    const { facets, deviation } = parametersAt(point, design);
    const abilities =
      method === 'marginal'
        ? posteriorAbilities(design, facets, deviation)
        : updateJointAbilities(design, facets, jointAbilities);
    updateFacets(design, facets, abilities.counts);
    fixOrigin(facets, abilities.mean);
    return pointOf({ facets, deviation: Math.min(abilities.deviation, LARGEST_DEVIATION) });
  };

  const start = pointOf({ facets: mapValues(design.observedTotals, zeros), deviation: INITIAL_DEVIATION });
  const limits = { tolerance: CONVERGED_CHANGE, mostSteps: iterationLimit(design) };
  const { point, halfwayPoint, steps, hasConverged } = findFixedPoint(iterate, start, limits);

  const { facets, deviation } = parametersAt(point, design);
  const halfway = parametersAt(halfwayPoint, design).facets;
  const moves = facets.severities.map((severity, rater) => Math.abs(severity - halfway.severities[rater]));
  const isSpreadLimited = deviation === LARGEST_DEVIATION;
  const convergence = { iterations: steps, hasConverged, lateChange: Math.max(...moves), isSpreadLimited };
  return { facets, deviation, convergence };
}

/** All the parameters in one list. */
function pointOf({ facets, deviation }: RaschParameters): number[] {
  return [deviation, ...facets.severities, ...facets.difficulties, ...facets.thresholds];
}

/** An extrapolated point may lie past the limits, and is brought back within them. */
function parametersAt(
  [deviation, ...rest]: readonly number[],
  { observedTotals }: RaschDesign,
): RaschParameters {
  const logits = rest.map((value) => clamp(value, -PARAMETER_LIMIT, PARAMETER_LIMIT));
  const severities = logits.splice(0, observedTotals.severities.length);
  const difficulties = logits.splice(0, observedTotals.difficulties.length);
  return {
    facets: { severities, difficulties, thresholds: logits },
    deviation: clamp(deviation, LEAST_DEVIATION, LARGEST_DEVIATION),
  };
}

/** It counts work, not time, so that every computer stops at the same iteration. */
function iterationLimit({ patterns, cells, observedTotals }: RaschDesign): number {
  // The 4 and the 6 are rough counts of the passes for each pattern, and for each category of a cell.
  const expectationWork = sum(patterns.map((pattern) => pattern.cells.length + 4));
  const maximizationWork = 6 * cells.length * observedTotals.thresholds.length;
  const work = QUADRATURE_NODES.length * (expectationWork + maximizationWork);
  return clamp(WORK_BUDGET / work, LEAST_ITERATIONS, MOST_ITERATIONS);
}

/** Replaces each pattern's ability with its maximum likelihood estimate, and puts all its persons there. */
function updateJointAbilities(design: RaschDesign, facets: Facets, abilities: number[]): AbilityDistribution {
  const counts: ExpectedCount[] = [];
  let personCount = 0;
  let abilityTotal = 0;
  design.patterns.forEach((pattern, index) => {
    const ability = estimateAbility(design, facets, pattern, 'maximum', abilities[index]);
    const count = pattern.persons.length;
    abilities[index] = ability;
    for (const cell of pattern.cells) counts.push({ cell, ability, count });
    personCount += count;
    abilityTotal += count * ability;
  });
  return { counts, mean: abilityTotal / personCount, deviation: INITIAL_DEVIATION };
}

/** The M step: one Newton step for each facet in turn, each seeing those before it. */
function updateFacets(design: RaschDesign, facets: Facets, counts: readonly ExpectedCount[]): void {
  const observed = design.observedTotals;
  const byRater = expectedRawScores(design, facets, counts, 'rater');
  newtonStep(facets.severities, observed.severities, byRater);
  const byItem = expectedRawScores(design, facets, counts, 'item');
  newtonStep(facets.difficulties, observed.difficulties, byItem);
  const byThreshold = expectedThresholdCounts(design, facets, counts);
  newtonStep(facets.thresholds, observed.thresholds, byThreshold);
}

/** Each rater's or item's expected sum of categories. Its information is the sum of the ratings' variances. */
function expectedRawScores(
  design: RaschDesign,
  facets: Facets,
  counts: readonly ExpectedCount[],
  facet: 'rater' | 'item',
): FacetExpectation {
  const parameters = facet === 'rater' ? facets.severities : facets.difficulties;
  const expected = zeros(parameters);
  const information = zeros(parameters);
  for (const { cell, ability, count } of counts) {
    const rating = cellDistribution(design, facets, cell, ability);
    const index = design.cells[cell][facet];
    expected[index] += count * rating.mean;
    information[index] += count * rating.variance;
  }
  return { expected, information };
}

/**
 * The expected number of ratings past each threshold. All thresholds move at once, so a step allows for the others:
 * the information is the covariance of passing the threshold with the category, which is its row's sum in the Hessian.
 */
function expectedThresholdCounts(
  design: RaschDesign,
  facets: Facets,
  counts: readonly ExpectedCount[],
): FacetExpectation {
  const expected = zeros(facets.thresholds);
  const information = zeros(facets.thresholds);
  for (const { cell, ability, count } of counts) {
    const rating = cellDistribution(design, facets, cell, ability);
    let probabilityPast = 0;
    let partialMean = 0;
    for (let category = rating.probabilities.length - 1; category > 0; category--) {
      probabilityPast += rating.probabilities[category];
      partialMean += rating.probabilities[category] * category;
      const threshold = category - 1;
      expected[threshold] += count * probabilityPast;
      information[threshold] += count * (partialMean - probabilityPast * rating.mean);
    }
  }
  return { expected, information };
}

/** Moves each parameter by (expected − observed) / information. */
function newtonStep(
  parameters: number[],
  observed: readonly number[],
  { expected, information }: FacetExpectation,
): void {
  for (let index = 0; index < parameters.length; index++) {
    const fullStep = (expected[index] - observed[index]) / (information[index] + LEAST_INFORMATION);
    const step = clamp(fullStep, -LONGEST_STEP, LONGEST_STEP);
    parameters[index] = clamp(parameters[index] + step, -PARAMETER_LIMIT, PARAMETER_LIMIT);
  }
}

/**
 * Only differences of logits matter. Abilities, severities and thresholds get mean 0, and difficulties take
 * up the rest.
 */
function fixOrigin({ severities, difficulties, thresholds }: Facets, meanAbility: number): void {
  const meanSeverity = mean(severities);
  const meanThreshold = mean(thresholds);
  shift(severities, -meanSeverity);
  shift(thresholds, -meanThreshold);
  shift(difficulties, meanSeverity + meanThreshold - meanAbility);
}

function shift(parameters: number[], logits: number): void {
  for (let index = 0; index < parameters.length; index++) parameters[index] += logits;
}

function zeros(like: readonly unknown[]): number[] {
  return like.map(() => 0);
}
