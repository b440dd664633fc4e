/** A model's cross-validated scores, and how well they follow the ratings. */
import { speakerBlocks } from '../agreement/jackknife';
import { association, type ScorePair } from '../agreement/pair';
import { NEEDS_TWO_RATINGS } from '../agreement/study';
import { groupBy } from '../collections';
import { roundToScale, type Scale } from '../rating/scale';
import type { Statistic } from '../statistic';
import { correlation, mean } from '../summary';
import type { RatedExample } from './example';
import { conformalMargins, predictionInterval, type HumanAndMachineScore } from './intervals';
import type { ModelCardResult, TraitModel } from './model';

/** A response's mean rating, and its score from a model that never saw its fold. */
export interface HeldOutResult extends HumanAndMachineScore {
  readonly example: RatedExample;
  readonly fold: number;
}

export interface TraitValidation {
  readonly part: TraitModel;
  readonly results: readonly HeldOutResult[];
}

/** A response's first two ratings, by response id and trait. */
export type HumanPairs = Readonly<
  Record<string, Readonly<Record<string, readonly [first: number, second: number]>>>
>;

export interface ResponseScorePair extends ScorePair {
  readonly id: string;
}

/** `earmark train --json` prints these keys. */
export interface ModelAccuracy {
  readonly trait: string;
  readonly stratum: string;
  readonly n: number;
  /** Machine scores against mean ratings. For the next two, the machine scores are rounded to the scale. */
  readonly r: Statistic;
  readonly roundedR: Statistic;
  readonly quadraticKappa: Statistic;
  /** First against second ratings, for comparison. */
  readonly humanR: Statistic;
  readonly humanKappa: Statistic;
  /** The root mean square error, in points. */
  readonly error: number;
  /** The share of mean ratings that lie inside their score's 90% interval. */
  readonly coverage: number;
}

/** In points. A rating on the very end of its interval is inside, whatever the rounding error. */
const INTERVAL_TOLERANCE = 1e-9;

export function accuracyOf({ part, results }: TraitValidation, humans: HumanPairs): ModelAccuracy {
  const { trait, stratum, scale } = part;
  const pairs = humanMachinePairs(results);
  const unrounded = association(pairs);
  const rounded = association(pairs.map((pair) => ({ ...pair, b: roundToScale(pair.b, scale) })));
  const betweenRaters = association(raterPairs(pairs, humans, trait), NEEDS_TWO_RATINGS);

  return {
    trait,
    stratum,
    n: results.length,
    r: unrounded.r,
    roundedR: rounded.r,
    quadraticKappa: rounded.quadraticKappa,
    humanR: betweenRaters.r,
    humanKappa: betweenRaters.quadraticKappa,
    error: rootMeanSquareError(results),
    coverage: intervalCoverage(results, scale),
  };
}

export function cardResultOf({ part, results }: TraitValidation): ModelCardResult {
  const humanScores = results.map(({ human }) => human);
  const machineScores = results.map(({ machine }) => machine);
  const r = correlation(humanScores, machineScores);
  return {
    trait: part.trait,
    stratum: part.stratum,
    responses: results.length,
    speakers: new Set(results.map(({ example }) => example.speaker)).size,
    r: Number.isFinite(r) ? r : null,
    error: rootMeanSquareError(results),
  };
}

/** The human score is a, and the machine's is b. A speaker's responses share a block of the jackknife. */
export function humanMachinePairs(results: readonly HeldOutResult[]): ResponseScorePair[] {
  const blockOf = speakerBlocks(results.map(({ example }) => example.speaker));
  return results.map(({ example, human, machine }) => ({
    id: example.id,
    block: blockOf(example.speaker),
    a: human,
    b: machine,
  }));
}

/** The first and second ratings of those responses that have both. */
function raterPairs(responses: readonly ResponseScorePair[], humans: HumanPairs, trait: string): ScorePair[] {
  return responses.flatMap(({ id, block }) => {
    const ratings = humans[id]?.[trait];
    if (!ratings) return [];
    const [a, b] = ratings;
    return [{ block, a, b }];
  });
}

/** √(Σ (human − machine)² / n) */
function rootMeanSquareError(results: readonly HumanAndMachineScore[]): number {
  return Math.sqrt(mean(results.map(({ human, machine }) => (human - machine) ** 2)));
}

/**
 * Each fold's intervals come from the other folds' errors. On their own errors, they would cover 90% by
 * construction.
 */
function intervalCoverage(results: readonly HeldOutResult[], scale: Scale): number {
  let covered = 0;
  for (const [fold, members] of groupBy(results, (result) => result.fold)) {
    const margins = conformalMargins(results.filter((result) => result.fold !== fold));
    for (const { human, machine, uncertainty } of members) {
      const { low, high } = predictionInterval(machine, margins, scale, uncertainty);
      if (human >= low - INTERVAL_TOLERANCE && human <= high + INTERVAL_TOLERANCE) covered++;
    }
  }
  return covered / results.length;
}
