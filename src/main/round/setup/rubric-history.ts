import { withoutStaleBenchmarks } from '../../../core/rating/benchmarks';
import { asLaterInferred, carriedTraits, carryScores } from '../../../core/rating/comparability';
import type { Rubric, RubricDraft, Scores } from '../../../core/rating/rubric';
import { withTraitIds } from '../../../core/rating/trait-ids';
import type { Database } from '../../database/database';
import { allRubrics, saveRubric, type RubricVersion } from '../sql/rubrics';

/** The versions of a project's rubric, and how scores given under one of them read under the present one. */
export interface RubricHistory {
  readonly present: RubricVersion | null;
  /** By id, the oldest first. */
  readonly versions: ReadonlyMap<string, RubricVersion>;
  /** Under the present names, without the traits that have gone or that now have another scale. */
  presentScores(scores: Scores, versionId: string): Scores;
  /** The traits of that version whose scores still count, by their names then. */
  carriedNames(versionId: string): string[];
  /** Whether some trait of that version no longer counts. */
  isOutdated(versionId: string): boolean;
  /** Whether a rating with these scores no longer answers the present rubric, so that the response needs another. */
  hasLapsed(scores: Scores, versionId: string): boolean;
}

interface Carry {
  readonly traits: ReadonlyMap<string, string>;
  readonly isOutdated: boolean;
  readonly isUnchanged: boolean;
  readonly hasLapsed: boolean;
}

export async function readRubricHistory(db: Database): Promise<RubricHistory> {
  const versions = await allRubrics(db);
  const present = [...versions.values()].at(-1) ?? null;
  const carries = new Map(
    [...versions.values()].map((version, index, all) => [
      version.id,
      carryFrom(asLaterInferred(version, all.slice(index + 1)), present),
    ]),
  );
  return {
    present,
    versions,
    presentScores(scores, versionId) {
      const carry = carries.get(versionId);
      return !carry || carry.isUnchanged ? scores : carryScores(scores, carry.traits);
    },
    carriedNames: (versionId) => [...(carries.get(versionId)?.traits.keys() ?? [])],
    isOutdated: (versionId) => carries.get(versionId)?.isOutdated ?? false,
    // A code has no scores, and holds under any rubric.
    hasLapsed: (scores, versionId) =>
      carries.get(versionId)?.hasLapsed === true && Object.keys(scores).length > 0,
  };
}

function carryFrom(version: Rubric, present: Rubric | null): Carry {
  const traits = carriedTraits(version, present);
  const isOutdated = traits.size < version.traits.length;
  const isRenamed = [...traits].some(([then, now]) => then !== now);
  const lacksTraits = traits.size < (present?.traits.length ?? 0);
  // Imported tables may bring a rater's traits one at a time, and an inferred rubric grows with each.
  const hasLapsed = lacksTraits && (isOutdated || !version.isInferred);
  return { traits, isOutdated, hasLapsed, isUnchanged: !isOutdated && !isRenamed };
}

/** Whether scores of that version give a score for every trait of the present one. */
export function coversPresentRubric(history: RubricHistory, scores: Scores, versionId: string): boolean {
  const carried = history.presentScores(scores, versionId);
  return history.present?.traits.every(({ name }) => Object.hasOwn(carried, name)) ?? false;
}

/** Saves the draft as the next version, unless it changes nothing. */
export async function reviseRubric(db: Database, name: string, draft: RubricDraft): Promise<RubricVersion> {
  const { present, versions } = await readRubricHistory(db);
  const rubric = withTraitIds(draft, [...versions.values()].reverse());
  return saveRubric(db, name, present ? withoutStaleBenchmarks(rubric, present) : rubric);
}
