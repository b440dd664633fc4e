/**
 * Names the raters who need attention, for four of the rater effects in Myford and Wolfe (2003): severity or leniency,
 * inconsistency, drift and restriction of range. Each rater is set against the median of all, so that one harsh rater
 * does not make the others look lenient.
 */
import { NORMAL_95 } from '../../distributions';
import type { Statistic } from '../../statistic';
import { quantile } from '../../summary';
import { logMeanSquareError, type RaterMeasures } from './severity';

interface RaterFigures extends RaterMeasures {
  readonly n: number;
  readonly spread: number | null;
  readonly difference: Statistic;
  readonly drift: Statistic;
  readonly isDated: boolean;
}

/** The median of each figure over the raters who have it. */
type TypicalRater = Record<'fairMean' | 'severity' | 'difference' | 'infit' | 'drift' | 'spread', number>;

// These thresholds are judgements, not fitted values. The tests check them on simulated raters with planted faults.
/** Nobody is named on fewer ratings. */
export const LEAST_RATINGS_FOR_CONCERN = 20;
/** In standard errors. It is strict because every rater is tested several times. */
const LEAST_STANDARD_ERRORS = 3;
/** In standard deviations of all the scores, as is the next. */
const LEAST_SEVERITY_EFFECT = 0.2;
const LEAST_DRIFT_EFFECT = 0.35;
/** As a multiple of the typical infit. */
const ERRATIC_INFIT_RATIO = 1.4;
/** As a multiple of the typical standard deviation of a rater's scores. */
const NARROW_SPREAD_RATIO = 0.65;

/** For each rater, phrases that follow their name. `scoreDeviation` is the standard deviation of all the scores. */
export function raterConcerns(raters: readonly RaterFigures[], scoreDeviation: number): string[][] {
  const typical = typicalRater(raters);
  return raters.map((rater) => {
    if (rater.n < LEAST_RATINGS_FOR_CONCERN) return [];
    const concerns = [
      severityConcern(rater, typical, scoreDeviation),
      inconsistencyConcern(rater, typical),
      driftConcern(rater, typical, scoreDeviation),
      rangeConcern(rater, typical),
    ];
    return concerns.filter((concern) => concern !== null);
  });
}

function typicalRater(raters: readonly RaterFigures[]): TypicalRater {
  const median = (valueOf: (rater: RaterFigures) => number | null): number => {
    const values = raters.flatMap((rater) => valueOf(rater) ?? []);
    return quantile(values, 0.5);
  };
  return {
    fairMean: median(({ fairMean }) => fairMean),
    severity: median(({ severity }) => severity.value),
    difference: median(({ difference }) => difference.value),
    infit: median(({ infit }) => infit.value),
    drift: median(({ drift }) => drift.value),
    spread: median(({ spread }) => spread),
  };
}

function severityConcern(rater: RaterFigures, typical: TypicalRater, scoreDeviation: number): string | null {
  if (rater.fairMean === null) return differenceConcern(rater, typical, scoreDeviation);
  const offset = rater.fairMean - typical.fairMean;
  const isLarge = Math.abs(offset) > LEAST_SEVERITY_EFFECT * scoreDeviation;
  if (!isLarge || !differsSignificantly(rater.severity, typical.severity)) return null;
  return `is ${offset < 0 ? 'harsher' : 'more lenient'} than the typical rater by ${inPoints(offset)}`;
}

/** Without a Rasch model, severity is judged by the rater's difference from the others on the same responses. */
function differenceConcern(
  { difference }: RaterFigures,
  typical: TypicalRater,
  scoreDeviation: number,
): string | null {
  if (difference.value === null) return null;
  const isLarge = Math.abs(difference.value - typical.difference) > LEAST_SEVERITY_EFFECT * scoreDeviation;
  // A difference that is the same on every response has no interval.
  const isSteady = !difference.interval || differsSignificantly(difference, typical.difference);
  if (!isLarge || !isSteady) return null;
  return `scores ${inPoints(difference.value)} ${difference.value < 0 ? 'below' : 'above'} the others on the same responses`;
}

function inconsistencyConcern({ infit, n }: RaterFigures, typical: TypicalRater): string | null {
  if (infit.value === null) return null;
  const isLarge = infit.value > ERRATIC_INFIT_RATIO * typical.infit;
  const isSignificant = Math.log(infit.value / typical.infit) > LEAST_STANDARD_ERRORS * logMeanSquareError(n);
  if (!isLarge || !isSignificant) return null;
  return `is erratic (infit ${infit.value.toFixed(2)}, where ${typical.infit.toFixed(2)} is typical)`;
}

function driftConcern(
  { drift, isDated }: RaterFigures,
  typical: TypicalRater,
  scoreDeviation: number,
): string | null {
  if (drift.value === null) return null;
  const excess = drift.value - typical.drift;
  const isLarge = Math.abs(excess) > LEAST_DRIFT_EFFECT * scoreDeviation;
  if (!isLarge || !differsSignificantly(drift, typical.drift)) return null;
  const drifted = `drifted ${excess < 0 ? 'down' : 'up'} by ${inPoints(drift.value)}`;
  return isDated ? drifted : `${drifted}, if their undated ratings were given in the order of the rows`;
}

function rangeConcern({ spread }: RaterFigures, typical: TypicalRater): string | null {
  const isNarrow = spread !== null && spread < NARROW_SPREAD_RATIO * typical.spread;
  return isNarrow ? 'uses little of the scale' : null;
}

/** The standard error is read back from the width of the 95% interval. */
function differsSignificantly(statistic: Statistic, reference: number): boolean {
  if (statistic.value === null || !statistic.interval) return false;
  const [low, high] = statistic.interval;
  const leastDifference = (LEAST_STANDARD_ERRORS * (high - low)) / (2 * NORMAL_95);
  return Math.abs(statistic.value - reference) > leastDifference;
}

function inPoints(difference: number): string {
  return `${Math.abs(difference).toFixed(2)} points`;
}
