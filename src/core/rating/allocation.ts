import { groupBy } from '../collections';
import { shuffled, type Random } from '../random';
import { Refusal } from '../refusal';
import { mayRate, type RaterRestrictions, type UnitRestrictions } from './eligibility';

/**
 * What a rater gets as one piece of work: a response, or all of a speaker's responses where they are rated
 * together.
 */
export interface AllocationUnit extends UnitRestrictions {
  readonly speaker: string;
  /** How many ratings it should have in all. */
  readonly ratingsWanted: number;
}

export interface AvailableRater extends RaterRestrictions {
  /** How many ratings they still have to give. */
  readonly load: number;
}

export interface Allocation<Unit> {
  readonly unit: Unit;
  readonly rater: string;
  /** 0 for the unit's first rating. */
  readonly turn: number;
}

/** The counts that an allocation keeps level. */
interface Tallies {
  /** By rater. */
  readonly loads: Map<string, number>;
  /** How often a rater has a speaker, by `exposureKey`. */
  readonly exposures: Map<string, number>;
  /** How often two raters share a unit, by `pairKey`. */
  readonly pairings: Map<string, number>;
}

/** What speaks against giving a unit to a rater, weightiest first. */
interface RaterCost {
  readonly rater: string;
  readonly load: number;
  readonly exposures: number;
  readonly pairings: number;
  readonly tieBreak: number;
}

/**
 * Gives out the ratings that are lacking, one at a time. Each goes to a rater with the least work; among those, to the
 * one who has met this speaker least, then to the one least often paired with the unit's other raters. So loads stay
 * level, speakers are spread, and pairs rotate until the design is connected, as comparing raters' severity requires.
 */
export function allocateRaters<Unit extends AllocationUnit>(
  units: readonly Unit[],
  raters: readonly AvailableRater[],
  random: Random,
): Allocation<Unit>[] {
  const tallies = initialTallies(units, raters);
  const unfilled = units.filter((unit) => unit.raters.length < unit.ratingsWanted);
  const allocations: Allocation<Unit>[] = [];

  for (const unit of mostRestrictedFirst(shuffled(unfilled, random), raters)) {
    const team = [...unit.raters];
    while (team.length < unit.ratingsWanted) {
      const rater = chooseRater({ ...unit, raters: team }, raters, tallies, random);
      allocations.push({ unit, rater, turn: team.length });
      tallyMeetings(tallies, rater, unit.speaker, team);
      increment(tallies.loads, rater);
      team.push(rater);
    }
  }
  return allocations;
}

function initialTallies(units: readonly AllocationUnit[], raters: readonly AvailableRater[]): Tallies {
  const tallies: Tallies = {
    loads: new Map(raters.map(({ id, load }) => [id, load])),
    exposures: new Map(),
    pairings: new Map(),
  };
  for (const { speaker, raters: team } of units) {
    team.forEach((rater, turn) => tallyMeetings(tallies, rater, speaker, team.slice(0, turn)));
  }
  return tallies;
}

/** Units that few may rate go first, while those few still have room. */
function mostRestrictedFirst<Unit extends AllocationUnit>(
  units: readonly Unit[],
  raters: readonly AvailableRater[],
): Unit[] {
  const byEligibleCount = groupBy(units, (unit) => raters.filter((rater) => mayRate(rater, unit)).length);
  return [...byEligibleCount].sort(([a], [b]) => a - b).flatMap(([, group]) => group);
}

function chooseRater(
  unit: AllocationUnit,
  raters: readonly AvailableRater[],
  tallies: Tallies,
  random: Random,
): string {
  const eligible = raters.filter((rater) => mayRate(rater, unit));
  if (eligible.length === 0) {
    throw new Refusal(
      `Too few raters may rate ${unit.speaker}: it needs ${unit.ratingsWanted} different ones. Add raters, or ask for fewer ratings.`,
    );
  }
  const costs = eligible.map(({ id }) => costOf(id, unit, tallies, random));
  return costs.reduce((best, next) => (compareCosts(next, best) < 0 ? next : best)).rater;
}

function costOf(rater: string, unit: AllocationUnit, tallies: Tallies, random: Random): RaterCost {
  let pairings = 0;
  for (const partner of unit.raters) pairings += countIn(tallies.pairings, pairKey(rater, partner));

  // A new partner may be one rating ahead of the least loaded.
  // Level loads could otherwise force the same pairs for ever.
  const isNewPartner = unit.raters.length > 0 && pairings === 0;
  const load = countIn(tallies.loads, rater) - (isNewPartner ? 1 : 0);
  const exposures = countIn(tallies.exposures, exposureKey(rater, unit.speaker));
  return { rater, load, exposures, pairings, tieBreak: random() };
}

function compareCosts(a: RaterCost, b: RaterCost): number {
  return a.load - b.load || a.exposures - b.exposures || a.pairings - b.pairings || a.tieBreak - b.tieBreak;
}

function tallyMeetings(tallies: Tallies, rater: string, speaker: string, partners: readonly string[]): void {
  increment(tallies.exposures, exposureKey(rater, speaker));
  for (const partner of partners) increment(tallies.pairings, pairKey(rater, partner));
}

function exposureKey(rater: string, speaker: string): string {
  return `${rater}\0${speaker}`;
}

function pairKey(first: string, second: string): string {
  return first < second ? `${first}\0${second}` : `${second}\0${first}`;
}

function countIn(counts: ReadonlyMap<string, number>, key: string): number {
  return counts.get(key) ?? 0;
}

function increment(counts: Map<string, number>, key: string): void {
  counts.set(key, countIn(counts, key) + 1);
}
