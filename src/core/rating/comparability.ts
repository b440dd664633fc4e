/**
 * When scores are on the same scale as the present rubric's, so that they may be mixed or compared with its ratings.
 * A trait's name in common is not enough: the built-in "delivery" runs to 10, and a rubric's may run to 4. The ranges
 * must be the same, though the steps may differ. The exceptions are for inferred scales, whose ends are only the lowest
 * and highest scores seen so far.
 */
import { traitScale, type Rubric, type Scores } from './rubric';
import type { ScoreRange } from './scale';

/**
 * Whether a model that scores a trait on this range speaks of the rubric's trait. Where the present rubric is inferred,
 * it may lack its lowest points, or have widened since the model was trained.
 */
export function isModelComparable(rubric: Rubric | null, trait: string, modelRange: ScoreRange): boolean {
  const present = traitScale(rubric, trait);
  if (!rubric || !present) return false;
  if (!rubric.isInferred) return isSameRange(modelRange, present);
  return modelRange.max === present.max || isSubrange(modelRange, present);
}

/**
 * The traits of an earlier version of the rubric whose scores still count, as their present names by their names then.
 * Where the earlier version was inferred, a present scale that contains its range is the same scale, seen more fully.
 */
export function carriedTraits(earlier: Rubric, rubric: Rubric | null): Map<string, string> {
  const isComparable = earlier.isInferred ? isSubrange : isSameRange;
  const carried = new Map<string, string>();
  for (const { id, name, scale } of earlier.traits) {
    const present = rubric?.traits.find((trait) => trait.id === id);
    if (present && isComparable(scale, present.scale)) carried.set(name, present.name);
  }
  return carried;
}

/**
 * An inferred version, with each scale cut down to what the `later` inferred ones share with it. A later one is narrower
 * only when the score that stretched the scale has been corrected, so every score in force lies in all of them.
 */
export function asLaterInferred(version: Rubric, later: readonly Rubric[]): Rubric {
  if (!version.isInferred) return version;
  const firstWritten = later.findIndex(({ isInferred }) => !isInferred);
  const laterTraits = later
    .slice(0, firstWritten < 0 ? undefined : firstWritten)
    .flatMap(({ traits }) => traits);

  const traits = version.traits.map((trait) => {
    const scales = [trait, ...laterTraits.filter(({ id }) => id === trait.id)].map(({ scale }) => scale);
    const min = Math.max(...scales.map((scale) => scale.min));
    const max = Math.min(...scales.map((scale) => scale.max));
    return { ...trait, scale: { ...trait.scale, min, max } };
  });
  return { ...version, traits };
}

/** The scores of the carried traits, under their present names. */
export function carryScores(scores: Scores, carried: ReadonlyMap<string, string>): Scores {
  const entries = Object.entries(scores).filter(([name]) => carried.has(name));
  return Object.fromEntries(entries.map(([name, score]) => [carried.get(name), score]));
}

function isSameRange(first: ScoreRange, second: ScoreRange): boolean {
  return first.min === second.min && first.max === second.max;
}

function isSubrange(inner: ScoreRange, outer: ScoreRange): boolean {
  return inner.min >= outer.min && inner.max <= outer.max;
}
