import { counted } from '../report/format';
import { sum } from '../summary';
import type { Rubric, Scores } from './rubric';
import { isAtLeast, isAtMost, type ScoreRange } from './scale';

export interface WeightedValue {
  readonly value: number;
  readonly weight: number;
}

export interface CutScore {
  readonly level: string;
  /** The lowest total that earns the level. */
  readonly from: number;
}

/** Reports and screens show a total with this many. */
const SHOWN_DECIMALS = 2;

/** Σ weight × value / Σ weight. Null where nothing has any weight. */
export function weightedMean(parts: readonly WeightedValue[]): number | null {
  const totalWeight = sum(parts.map(({ weight }) => weight));
  const weightedSum = sum(parts.map(({ value, weight }) => value * weight));
  return totalWeight > 0 ? weightedSum / totalWeight : null;
}

/** The weighted mean of a response's traits. Null unless it has them all. */
export function responseTotal({ traits }: Pick<Rubric, 'traits'>, scores: Scores): number | null {
  if (!traits.every(({ name }) => name in scores)) return null;
  return weightedMean(traits.map(({ name, weight }) => ({ value: scores[name], weight })));
}

/** The level of the highest cut score that a total reaches, if any. A total that is shown as 3.17 reaches 3.17. */
export function proficiencyLevel(total: number, cutScores: readonly CutScore[]): string | null {
  const shown = Number(total.toFixed(SHOWN_DECIMALS));
  const reached = cutScores.filter(({ from }) => isAtLeast(Math.max(total, shown), from));
  const highestFirst = reached.sort((a, b) => b.from - a.from);
  return highestFirst[0]?.level ?? null;
}

/** The lowest and the highest total that the rubric can give. */
export function totalRange({ traits }: Pick<Rubric, 'traits'>): ScoreRange {
  const totalAt = (end: keyof ScoreRange): number =>
    weightedMean(traits.map(({ scale, weight }) => ({ value: scale[end], weight }))) ?? 0;
  return { min: totalAt('min'), max: totalAt('max') };
}

/**
 * A cut score that no total can reach, or that every total passes on its way to the next. The lowest may be 0 on a
 * scale from 1, since that is a usual way to write "everyone else".
 */
export function cutScoreOffScale(cutScores: readonly CutScore[], range: ScoreRange): CutScore | undefined {
  const lowestFirst = cutScores.toSorted((a, b) => a.from - b.from);
  return lowestFirst.find(({ from }, index) => {
    if (!isAtMost(from, range.max)) return true;
    return index === 0 ? from < Math.min(0, range.min) : isAtMost(from, range.min);
  });
}

/** What a speaker's total depends on, besides their responses' own totals. */
export interface TotalRules {
  readonly promptWeights: Readonly<Record<string, number>>;
  readonly cutScores: readonly CutScore[];
  readonly codedResponses: 'withhold-total' | 'leave-out';
}

export interface ResponseOutcome {
  readonly prompt: string | null;
  readonly total: number | null;
  readonly isCoded: boolean;
}

export interface SpeakerTotal {
  /** The mean of the responses' totals, weighted by their prompts. */
  readonly total: number | null;
  readonly level: string | null;
  /** Why there is no total, or what it leaves out. */
  readonly remark: string | null;
}

export function promptWeight(promptWeights: TotalRules['promptWeights'], prompt: string | null): number {
  return prompt !== null && Object.hasOwn(promptWeights, prompt) ? promptWeights[prompt] : 1;
}

export function speakerTotal(responses: readonly ResponseOutcome[], rules: TotalRules): SpeakerTotal {
  const { promptWeights, cutScores, codedResponses } = rules;
  const scored = responses.flatMap(({ total, prompt }) =>
    total === null ? [] : [{ value: total, weight: promptWeight(promptWeights, prompt) }],
  );
  const codedCount = responses.filter(({ isCoded }) => isCoded).length;
  const unfinishedCount = responses.length - scored.length - codedCount;

  const isWithheld = unfinishedCount > 0 || (codedCount > 0 && codedResponses === 'withhold-total');
  const total = isWithheld ? null : weightedMean(scored);
  const level = total === null ? null : proficiencyLevel(total, cutScores);
  return { total, level, remark: remarkOn(total, unfinishedCount, codedCount) };
}

function remarkOn(total: number | null, unfinishedCount: number, codedCount: number): string | null {
  if (unfinishedCount > 0) {
    return `${counted(unfinishedCount, 'response has', 'responses have')} no final score yet.`;
  }
  if (codedCount > 0) return `${counted(codedCount, 'response')} could not be scored.`;
  return total === null ? 'Every task that was answered has a weight of 0.' : null;
}
