import { FEATURES } from '../features/catalogue';
import type { FeatureValues } from '../features/feature';
import { clamp, mean, standardDeviation } from '../summary';

/** How one feature enters a model. */
export interface Input {
  readonly name: string;
  /** Counts and lengths matter by their ratios. */
  readonly isLogged: boolean;
  readonly centre: number;
  readonly spread: number;
  /** The range seen in training, before any logarithm. */
  readonly least: number;
  readonly most: number;
  /** Whether nearly all training responses had it. */
  readonly isUsual: boolean;
}

const LOGGED_UNITS = ['count', 'words', 'syllables', 's', 'rank', 'frequency'];
const LEAST_PRESENT_SHARE = 0.5;
const USUAL_SHARE = 0.95;
const OUTLIER_SPREADS = 4;

/** A feature as a learner takes it. */
export interface Column {
  readonly input: Input;
  /** Standardised. */
  readonly values: Float64Array;
}

/** Null for a feature that most responses lack, or that does not vary. */
export function columnOf(
  name: string,
  given: readonly (number | undefined)[],
  mayLog: boolean,
): Column | null {
  const present = given.filter((value) => value !== undefined);
  const least = present.reduce((a, b) => Math.min(a, b), Infinity);
  const most = present.reduce((a, b) => Math.max(a, b), -Infinity);
  if (present.length < LEAST_PRESENT_SHARE * given.length || !(most - least > 1e-9)) return null;
  const isLogged = mayLog && LOGGED_UNITS.includes(FEATURES[name].unit);
  const entered = isLogged ? present.map(Math.log1p) : present;
  const isUsual = present.length >= USUAL_SHARE * given.length;
  const input = {
    name,
    isLogged,
    centre: mean(entered),
    spread: standardDeviation(entered),
    least,
    most,
    isUsual,
  };
  return { input, values: new Float64Array(given.map((value) => standardized(input, value))) };
}

/** In standard deviations, held within the outlier limits and the range of training. A missing feature is average. */
export function standardized(
  { isLogged, centre, spread, least, most }: Input,
  value: number | undefined,
): number {
  if (value === undefined) return 0;
  const held = clamp(value, least, most);
  return clamp(((isLogged ? Math.log1p(held) : held) - centre) / spread, -OUTLIER_SPREADS, OUTLIER_SPREADS);
}

/** The value that a standardised one stands for. */
export function unstandardized({ isLogged, centre, spread }: Input, standard: number): number {
  return isLogged ? Math.expm1(centre + standard * spread) : centre + standard * spread;
}

/** Features as numbers, by nothing that is learned from data: each value, and whether it is there. */
export function covariatesOf(names: readonly string[], features: FeatureValues): number[] {
  const covariates: number[] = [];
  for (const name of names) {
    const value = features[name] ?? 0;
    covariates.push(
      LOGGED_UNITS.includes(FEATURES[name].unit) ? Math.log1p(value) : value,
      Number(name in features),
    );
  }
  return covariates;
}
