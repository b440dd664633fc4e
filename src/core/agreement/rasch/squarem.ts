/**
 * Finds the fixed point of a slow iteration, such as EM, by squared extrapolation (Varadhan and Roland, 2008). From two
 * steps θ₀ → θ₁ → θ₂, with r = θ₁ − θ₀ and v = θ₂ − θ₁ − r, it leaps to
 *
 *   θ₀ + 2 α r + α² v,  where α = |r| / |v|
 *
 * and takes a third step from there. With α = 1 the leap lands on θ₂.
 */
import { clamp } from '../../summary';

export interface FixedPointSearch {
  readonly point: number[];
  readonly steps: number;
  readonly hasConverged: boolean;
  /** Where it was after about half of the allowed steps, or where it converged. */
  readonly halfwayPoint: number[];
}

const STEPS_PER_CYCLE = 3;
/** The limit on α starts at 1, and is multiplied by this whenever α reaches it, as in the authors' own program. */
const LEAP_GROWTH = 4;
const LONGEST_LEAP = 1024;
/** A leap has overshot if the next step is longer than the one before it by this much. It suits parameters in logits. */
const OVERSHOOT = 1;

/** It has converged when a step moves no parameter by more than `tolerance`. */
export function findFixedPoint(
  step: (point: readonly number[]) => number[],
  start: number[],
  { tolerance, mostSteps }: { readonly tolerance: number; readonly mostSteps: number },
): FixedPointSearch {
  let point = start;
  let halfwayPoint = start;
  let longestLeap = 1;
  let steps = 0;
  for (; steps < mostSteps; steps += STEPS_PER_CYCLE) {
    if (steps <= mostSteps / 2) halfwayPoint = point;
    const first = step(point);
    const r = difference(first, point);
    if (r.every((change) => Math.abs(change) <= tolerance)) {
      return { point: first, halfwayPoint: first, steps: steps + 1, hasConverged: true };
    }

    const second = step(first);
    const v = difference(difference(second, first), r);
    const alpha = clamp(Math.hypot(...r) / Math.hypot(...v), 1, longestLeap);
    const leap = point.map((value, index) => value + 2 * alpha * r[index] + alpha ** 2 * v[index]);
    const third = step(leap);

    const after = difference(third, leap);
    const hasOvershot = !(Math.hypot(...after) <= Math.hypot(...r) + OVERSHOOT);
    point = hasOvershot ? second : third;
    if (hasOvershot) longestLeap = Math.max(1, alpha / LEAP_GROWTH);
    else if (alpha === longestLeap) longestLeap = Math.min(LONGEST_LEAP, alpha * LEAP_GROWTH);
  }
  return { point, halfwayPoint, steps, hasConverged: false };
}

function difference(first: readonly number[], second: readonly number[]): number[] {
  return first.map((value, index) => value - second[index]);
}
