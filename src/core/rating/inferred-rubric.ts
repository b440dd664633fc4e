import { isFarBeyond } from './far-scores';
import { USUAL_CODES, type Rubric, type RubricDraft, type Scores, type ScoresOrCode } from './rubric';
import { inferScale, MOST_SCALE_STEPS, scalePoints, stepCount, type Scale, type ScoreRange } from './scale';

/** The ends of a trait's scale, as its levels or the user give them. A step above 0 is part of it too. */
export interface TraitRange extends ScoreRange {
  readonly trait: string;
  readonly step?: number;
}

/** The narrowest rubric that has every trait, scale point and code of an earlier inferred one, of these ratings and of these ranges. */
export function inferRubric(
  earlier: Rubric | null,
  ratings: readonly ScoresOrCode[],
  ranges: readonly TraitRange[] = [],
): RubricDraft {
  const pointsByTrait = new Map(
    earlier?.traits.map(({ name, scale }) => [name, new Set(scalePoints(scale))]),
  );
  for (const { scores } of ratings) {
    for (const trait in scores) {
      const points = pointsByTrait.get(trait) ?? new Set<number>();
      points.add(scores[trait]);
      pointsByTrait.set(trait, points);
    }
  }
  for (const { trait, min, max, step = 0 } of ranges) {
    for (const point of [min, min + step, max]) pointsByTrait.get(trait)?.add(point);
  }
  const traits = [...pointsByTrait].map(([name, points]) => ({
    name,
    weight: 1,
    levels: [],
    scale: withLimitedSteps(inferScale(points)),
  }));

  const usedCodes = ratings.flatMap(({ code }) => code ?? []);
  const codes = new Set([...(earlier?.codes ?? USUAL_CODES), ...usedCodes]);
  return { traits, codes: [...codes], isInferred: true };
}

/**
 * The rubric once a slip that stretched one of its scales has been corrected. Such a scale is inferred again from the
 * scores `inForce`. An end that is only no longer used stays, since raters may still need it.
 */
export function withoutCorrectedSlips(
  rubric: Rubric,
  replaced: readonly Scores[],
  inForce: readonly Scores[],
): RubricDraft {
  const traits = rubric.traits.map((trait) => {
    const { name, scale } = trait;
    const given = [...new Set(inForce.flatMap((scores) => scores[name] ?? []))];
    const isSlip = (end: number): boolean =>
      !given.includes(end) && isFarBeyond(end, given) && replaced.some((scores) => scores[name] === end);
    const hasSlip = given.length > 0 && (isSlip(scale.min) || isSlip(scale.max));
    return hasSlip ? { ...trait, scale: withLimitedSteps(inferScale(given)) } : trait;
  });
  return { ...rubric, traits };
}

/** Means and other unrounded scores lie on no coarse scale. They get whole ends, and a power of ten as their step. */
function withLimitedSteps(scale: Scale): Scale {
  const isTooFine = stepCount(scale) >= MOST_SCALE_STEPS + 1;
  if (!isTooFine) return scale;
  const finestStep = (scale.max - scale.min) / MOST_SCALE_STEPS;
  const step = 10 ** Math.ceil(Math.log10(finestStep));
  return { min: Math.floor(scale.min), max: Math.ceil(scale.max), step };
}
