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

/** Features that most responses lack, or that do not vary, are left out. */
export function chooseInputs(
  names: readonly string[],
  rows: readonly FeatureValues[],
  mayLog: boolean,
): Input[] {
  return names.flatMap((name) => {
    const values: number[] = [];
    let [least, most] = [Infinity, -Infinity];
    for (const row of rows) {
      if (row[name] === undefined) continue;
      values.push(row[name]);
      [least, most] = [Math.min(least, row[name]), Math.max(most, row[name])];
    }
    if (values.length < LEAST_PRESENT_SHARE * rows.length || !(most - least > 1e-9)) return [];
    const isLogged = mayLog && LOGGED_UNITS.includes(FEATURES[name].unit);
    const entered = isLogged ? values.map(Math.log1p) : values;
    const isUsual = values.length >= USUAL_SHARE * rows.length;
    return [
      { name, isLogged, centre: mean(entered), spread: standardDeviation(entered), least, most, isUsual },
    ];
  });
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
  return names.flatMap((name) => {
    const value = features[name] ?? 0;
    return [LOGGED_UNITS.includes(FEATURES[name].unit) ? Math.log1p(value) : value, Number(name in features)];
  });
}
