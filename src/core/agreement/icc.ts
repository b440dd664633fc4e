/**
 * The six intraclass correlations of Shrout and Fleiss (1979), for n responses that each have a score from k raters.
 * ICC(1) is the one-way random model, ICC(2) the two-way random model of absolute agreement, and ICC(3) the two-way
 * mixed model of consistency. Each is the reliability of one rating, and its k form that of the mean of all k.
 */
import { mapValues } from '../collections';
import { fisher95 } from '../distributions';
import { defined, undefinedBecause, type ConfidenceInterval, type Statistic } from '../statistic';
import { sum } from '../summary';
import { admissible } from './intervals';
import { jackknife } from './jackknife';
import { withoutRoundingError } from './moments';
import type { RepeatedScores } from './study';
import { spearmanBrown } from './true-scores';

type AnovaSums = {
  responses: number;
  /** Σ score² */
  squaredScores: number;
  /** Σ (the total of a response's scores)² */
  squaredResponseTotals: number;
  raterTotals: Float64Array;
};

/** The mean squares of a two-way analysis of variance, under Shrout and Fleiss's names. */
interface MeanSquares {
  readonly n: number;
  readonly k: number;
  /** Between responses, on n − 1 degrees of freedom. */
  readonly bms: number;
  /** Within responses, on n (k − 1). It divides into the next two. */
  readonly wms: number;
  /** Between raters ("judges"), on k − 1. */
  readonly jms: number;
  /** Residual ("error"), on (n − 1)(k − 1). */
  readonly ems: number;
}

const FORMULAS = {
  icc1: ({ k, bms, wms }) => varianceRatio(bms - wms, bms + (k - 1) * wms),
  icc2: ({ n, k, bms, jms, ems }) => varianceRatio(bms - ems, bms + (k - 1) * ems + (k * (jms - ems)) / n),
  icc3: ({ k, bms, ems }) => varianceRatio(bms - ems, bms + (k - 1) * ems),
  icc1k: ({ bms, wms }) => varianceRatio(bms - wms, bms),
  icc2k: ({ n, bms, jms, ems }) => varianceRatio(bms - ems, bms + (jms - ems) / n),
  icc3k: ({ bms, ems }) => varianceRatio(bms - ems, bms),
  // The variance components of the two-way random model. A negative estimate is given as 0.
  responseVariance: ({ k, bms, ems }) => defined(Math.max(0, bms - ems) / k),
  raterVariance: ({ n, jms, ems }) => defined(Math.max(0, jms - ems) / n),
  residualVariance: ({ ems }) => defined(ems),
} satisfies Record<string, (meanSquares: MeanSquares) => Statistic>;

export type IccStatistics = Record<keyof typeof FORMULAS, Statistic>;

const SINGLE_RATING_FORMS = ['icc1', 'icc2', 'icc3'] as const;
type SingleRatingForm = (typeof SINGLE_RATING_FORMS)[number];

/** In squared points. A smaller variance is rounding error. */
const LEAST_VARIANCE = 1e-12;
const TOO_FEW_RESPONSES = 'It needs two responses that every rater rated.';

/**
 * Every row must hold a score from each rater, in one order. Where the rows are independent, the correlations'
 * intervals come from the F distribution, and otherwise from the jackknife.
 */
export function intraclassCorrelations(
  rows: readonly RepeatedScores[],
  raterCount: number,
  areIndependent: boolean,
): IccStatistics {
  const statistics = jackknife(rows, {
    emptySums: () => emptyAnovaSums(raterCount),
    add: addResponse,
    statistics: statisticsFrom,
    range: mapValues(FORMULAS, (_, name) => (name.startsWith('icc') ? 'coefficient' : 'positive')),
  });
  const analytic = areIndependent ? fIntervals(rows, raterCount, statistics.icc2.value) : undefined;

  for (const form of SINGLE_RATING_FORMS) {
    const single = statistics[form];
    if (single.value === null) continue;
    const interval = analytic?.[form].every(Number.isFinite) ? analytic[form] : single.interval;
    if (!interval) continue;
    statistics[form] = admissible(single.value, 'coefficient', interval);
    statistics[`${form}k`] = withSteppedUpInterval(statistics[`${form}k`], interval, raterCount);
  }
  return statistics;
}

function emptyAnovaSums(raterCount: number): AnovaSums {
  return {
    responses: 0,
    squaredScores: 0,
    squaredResponseTotals: 0,
    raterTotals: new Float64Array(raterCount),
  };
}

function addResponse(sums: AnovaSums, { scores }: RepeatedScores): void {
  let total = 0;
  for (let rater = 0; rater < scores.length; rater++) {
    total += scores[rater];
    sums.squaredScores += scores[rater] ** 2;
    sums.raterTotals[rater] += scores[rater];
  }
  sums.responses++;
  sums.squaredResponseTotals += total ** 2;
}

function statisticsFrom(sums: AnovaSums): IccStatistics {
  const meanSquares = meanSquaresOf(sums);
  const isTooSmall = meanSquares.n < 2 || meanSquares.k < 2;
  return mapValues(FORMULAS, (formula) =>
    isTooSmall ? undefinedBecause(TOO_FEW_RESPONSES) : formula(meanSquares),
  );
}

function meanSquaresOf({
  responses: n,
  squaredScores,
  squaredResponseTotals,
  raterTotals,
}: AnovaSums): MeanSquares {
  const k = raterTotals.length;
  const correctionForMean = sum(raterTotals) ** 2 / (n * k);
  const squaredRaterTotals = raterTotals.reduce((squares, total) => squares + total ** 2, 0);

  const betweenResponses = withoutRoundingError(squaredResponseTotals / k - correctionForMean, squaredScores);
  const withinResponses = withoutRoundingError(squaredScores - squaredResponseTotals / k, squaredScores);
  const betweenRaters = withoutRoundingError(squaredRaterTotals / n - correctionForMean, squaredScores);
  const residual = withoutRoundingError(withinResponses - betweenRaters, squaredScores);
  return {
    n,
    k,
    bms: betweenResponses / (n - 1),
    wms: withinResponses / (n * (k - 1)),
    jms: betweenRaters / (k - 1),
    ems: residual / ((n - 1) * (k - 1)),
  };
}

function varianceRatio(numerator: number, denominator: number): Statistic {
  return denominator > LEAST_VARIANCE
    ? defined(numerator / denominator)
    : undefinedBecause('The responses do not differ in their scores.');
}

/** Shrout and Fleiss's intervals. There are none without residual variance. */
function fIntervals(
  rows: readonly RepeatedScores[],
  raterCount: number,
  icc2: number | null,
): Record<SingleRatingForm, ConfidenceInterval> | undefined {
  const sums = emptyAnovaSums(raterCount);
  for (const row of rows) addResponse(sums, row);
  const meanSquares = meanSquaresOf(sums);
  const { n, k, bms, wms, ems } = meanSquares;
  if (icc2 === null || ems === 0) return undefined;
  return {
    icc1: exactFInterval(bms / wms, n * (k - 1), meanSquares),
    icc2: satterthwaiteInterval(icc2, meanSquares),
    icc3: exactFInterval(bms / ems, (n - 1) * (k - 1), meanSquares),
  };
}

/** ICC(1) and ICC(3) are each (F − 1) / (F + k − 1) for their own F ratio, so its limits give theirs. */
function exactFInterval(fRatio: number, errorDegrees: number, { n, k }: MeanSquares): ConfidenceInterval {
  const low = fRatio / fisher95(n - 1, errorDegrees);
  const high = fRatio * fisher95(errorDegrees, n - 1);
  return [(low - 1) / (low + k - 1), (high - 1) / (high + k - 1)];
}

/**
 * The approximate interval of ICC(2) = ρ, whose error mixes two mean squares. Satterthwaite's degrees of freedom are
 *
 *   ν = (k − 1)(n − 1)(a + b)² / ((n − 1) a² + b²),  where a = k ρ JMS / EMS and b = n (1 + (k − 1) ρ) − k ρ.
 *
 * With B = BMS / F(n − 1, ν) for the lower end and B = BMS × F(ν, n − 1) for the upper, an end is
 *
 *   n (B − EMS) / (k JMS + (k n − k − n) EMS + n B).
 */
function satterthwaiteInterval(icc2: number, { n, k, bms, jms, ems }: MeanSquares): ConfidenceInterval {
  const raterTerm = (k * icc2 * jms) / ems;
  const residualTerm = n * (1 + (k - 1) * icc2) - k * icc2;
  const degrees =
    ((k - 1) * (n - 1) * (raterTerm + residualTerm) ** 2) / ((n - 1) * raterTerm ** 2 + residualTerm ** 2);

  const error = k * jms + (k * n - k - n) * ems;
  const endAt = (between: number): number => (n * (between - ems)) / (error + n * between);
  return [endAt(bms / fisher95(n - 1, degrees)), endAt(bms * fisher95(degrees, n - 1))];
}

/** The ICC of a mean takes the interval of one rating's ICC, stepped up by the Spearman–Brown formula. */
function withSteppedUpInterval(iccOfMean: Statistic, [low, high]: ConfidenceInterval, k: number): Statistic {
  // The formula has a pole at −1 / (k − 1). An interval that reaches it cannot be stepped up.
  if (iccOfMean.value === null || low <= -1 / (k - 1)) return iccOfMean;
  // As in R's psych, the lower end can lie below −1.
  return admissible(iccOfMean.value, 'reduction', [spearmanBrown(low, k), spearmanBrown(high, k)]);
}
