/** 95% confidence intervals, and the limits within which a statistic and its interval must lie. */
import { student95 } from '../distributions';
import { undefinedBecause, type ConfidenceInterval, type Statistic } from '../statistic';
import { clamp, standardDeviation } from '../summary';

/** What the jackknife found out about an estimate. */
interface SamplingError {
  readonly value: number;
  readonly standardError: number;
  /** Student's t. */
  readonly critical: number;
  /** The critical value times the standard error. */
  readonly margin: number;
  readonly rowCount: number;
  readonly blockCount: number;
}

interface Range {
  readonly least: number;
  readonly most: number;
  /** Symmetric on a scale that suits the range. */
  interval(error: SamplingError): ConfidenceInterval;
}

/** Where a statistic can lie. */
const RANGES = {
  share: { least: 0, most: 1, interval: shareInterval },
  /** A share that can pass 1, as an error rate does with many insertions. */
  rate: { least: 0, most: Infinity, interval: rateInterval },
  coefficient: { least: -1, most: 1, interval: coefficientInterval },
  /** One variance as a part of another, such as a reliability. */
  varianceRatio: { least: 0, most: 1, interval: coefficientInterval },
  /** Of two coefficients. */
  difference: { least: -2, most: 2, interval: symmetricInterval },
  /** One minus a ratio of errors, such as R². */
  reduction: { least: -Infinity, most: 1, interval: symmetricInterval },
  positive: { least: 0, most: Infinity, interval: positiveInterval },
  any: { least: -Infinity, most: Infinity, interval: symmetricInterval },
} satisfies Record<string, Range>;

export type StatisticRange = keyof typeof RANGES;

/** A difference below this is rounding error. It can be the root of one in a sum of squares. */
const NEGLIGIBLE = 1e-7;
const NOT_FINITE = 'There are too few responses, or their scores do not vary.';
const INADMISSIBLE = 'The estimate lies outside the possible range, as can happen with few responses.';

/**
 * An estimate as it may be reported. One that is no number, or that lies outside its range, becomes a reason. Its
 * interval is cut to the range, and dropped if it has no width, since no sample makes a figure certain.
 */
export function admissible(value: number, range: StatisticRange, interval?: ConfidenceInterval): Statistic {
  const { least, most } = RANGES[range];
  if (!Number.isFinite(value)) return undefinedBecause(NOT_FINITE);
  if (value < least - NEGLIGIBLE || value > most + NEGLIGIBLE) return undefinedBecause(INADMISSIBLE);

  const estimate = clamp(value, least, most);
  if (!interval?.every(Number.isFinite)) return { value: estimate };
  const low = clamp(interval[0], least, estimate);
  const high = clamp(interval[1], estimate, most);
  return high - low > NEGLIGIBLE ? { value: estimate, interval: [low, high] } : { value: estimate };
}

/**
 * The interval of an estimate from its G jackknife replicates, with Student's t on G − 1 degrees of freedom.
 * The standard error is that of Tukey (1958):
 *
 *   SE² = (G − 1) / G × Σ (replicate − mean of the replicates)²
 *
 * Without replicates, all that is known is the range.
 */
export function jackknifeInterval(
  value: number,
  replicates: readonly number[],
  range: StatisticRange,
  rowCount: number,
): ConfidenceInterval {
  const { least, most, interval } = RANGES[range];
  const blockCount = replicates.length;
  if (blockCount < 2) return [least, most];
  const standardError = (standardDeviation(replicates) * (blockCount - 1)) / Math.sqrt(blockCount);
  const critical = student95(blockCount - 1);
  return interval({ value, standardError, critical, margin: critical * standardError, rowCount, blockCount });
}

function symmetricInterval({ value, margin }: SamplingError): ConfidenceInterval {
  return waldInterval(value, margin);
}

/** The effective sample size (Kish, 1965) is the number of independent rows that would give this error. */
function shareInterval({ value, standardError, critical, blockCount }: SamplingError): ConfidenceInterval {
  const effectiveSize = standardError > NEGLIGIBLE ? (value * (1 - value)) / standardError ** 2 : blockCount;
  return wilsonInterval(value, effectiveSize, critical);
}

/** From 1 upward nothing bounds a rate, so a margin wider than the rate itself leaves it without an upper end. */
function rateInterval(error: SamplingError): ConfidenceInterval {
  if (error.value < 1) return shareInterval(error);
  return error.margin < error.value ? symmetricInterval(error) : [0, Infinity];
}

function coefficientInterval({ value, margin, rowCount, critical }: SamplingError): ConfidenceInterval {
  if (Math.abs(value) < 1 - NEGLIGIBLE) return fisherZInterval(value, margin);
  const lowest = lowestPerfectAgreement(rowCount, critical);
  return value > 0 ? [lowest, 1] : [-1, -lowest];
}

/** The logarithm's scale serves while the estimate is clear of 0. Nearer than that, its upper end grows without limit. */
function positiveInterval({ value, margin }: SamplingError): ConfidenceInterval {
  return margin < value ? logInterval(value, margin) : waldInterval(value, margin);
}

/** The estimate plus and minus a margin, which is the critical value times the standard error. */
export function waldInterval(value: number, margin: number): ConfidenceInterval {
  return [value - margin, value + margin];
}

/** Symmetric in the logarithm, whose margin is margin / value by the delta method. */
function logInterval(value: number, margin: number): ConfidenceInterval {
  const logMargin = margin / value;
  return [value * Math.exp(-logMargin), value * Math.exp(logMargin)];
}

/** Symmetric in Fisher's (1921) z = atanh(r), whose margin is margin / (1 − r²) by the delta method. */
function fisherZInterval(value: number, margin: number): ConfidenceInterval {
  const z = Math.atanh(value);
  const zMargin = margin / (1 - value ** 2);
  return [Math.tanh(z - zMargin), Math.tanh(z + zMargin)];
}

/**
 * Perfect agreement in a sample has no standard error, but shows only that disagreement is rare. The lower end is
 * that of a share of 100%, stretched from a share's range to a coefficient's. This is a convention of Earmark's.
 */
function lowestPerfectAgreement(rowCount: number, critical: number): number {
  const [lowestShare] = wilsonInterval(1, rowCount, critical);
  return 2 * lowestShare - 1;
}

/**
 * Wilson's (1927) score interval for a share p of n trials. With w = critical² / n:
 *
 *   (p + w/2 ± √(w p (1 − p) + w²/4)) / (1 + w)
 */
function wilsonInterval(share: number, trials: number, critical: number): ConfidenceInterval {
  const weight = critical ** 2 / trials;
  const centre = share + weight / 2;
  const halfWidth = Math.sqrt(weight * share * (1 - share) + weight ** 2 / 4);
  return [(centre - halfWidth) / (1 + weight), (centre + halfWidth) / (1 + weight)];
}
