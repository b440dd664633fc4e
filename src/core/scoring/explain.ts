/** Says why a response got its score. */
import { FEATURES, isHolistic } from '../features/catalogue';
import type { FeatureValues } from '../features/feature';
import type { LinearModel } from '../learning/linear';
import { decisionPath, goesBelow, type TreeSplit } from '../learning/tree';
import { formatNumber } from '../report/format';
import { sum } from '../summary';
import { inputRow, standardizeInput, unstandardizeInput, type ModelInput } from './inputs';
import { predictFitted, type FittedTree } from './learners';
import type { TraitModel, TraitScorer } from './model';
import { learnedScore } from './prediction';
import { fitWithSigns } from './signed-fit';
import { withSilenceRule } from './silence';

export interface ScoreReason {
  readonly feature: string;
  readonly label: string;
  readonly value: number | null;
  /**
   * What the score would lose if this feature were average. Null for a step through a tree, whose label says it
   * all.
   */
  readonly points: number | null;
}

const MAXIMUM_REASONS = 6;

/** For each training response. It shares the credit among features that say much the same. It is a judgement. */
const EXPLANATION_PENALTY = 0.05;

/** A tree gives the conditions that the response met, in order. Other learners give the features that matter most. */
export function explainScore(part: TraitModel, features: FeatureValues): ScoreReason[] {
  const { inputs, fitted } = part;
  if (fitted.kind === 'tree') return treeConditions(inputs, fitted, features);

  const reasons = [...pointsByFeature(part, features)].map(([name, points]) => ({
    feature: name,
    label: FEATURES[name].label,
    value: features[name] ?? null,
    points,
  }));
  return reasons
    .filter(({ points }) => points !== 0)
    .sort((a, b) => Math.abs(b.points) - Math.abs(a.points))
    .slice(0, MAXIMUM_REASONS);
}

/** How far a score is from an average response's, less what its reasons account for. Null where reasons have no points. */
export function unexplainedPoints(
  { explanation, fitted }: TraitModel,
  score: number,
  reasons: readonly ScoreReason[],
): number | null {
  if (!explanation || fitted.kind === 'tree') return null;
  return score - explanation.intercept - sum(reasons.map(({ points }) => points ?? 0));
}

/**
 * A global surrogate: the regression of a model's own scores on its named features, each held to its direction. A
 * holistic feature gets no weight, so what it shares with the named ones is credited to them.
 */
export function fitExplanation(
  { inputs }: TraitScorer,
  responses: readonly FeatureValues[],
  scores: readonly number[],
): LinearModel {
  const columns = inputs.map((input) =>
    Float64Array.from(responses, (features) =>
      isHolistic(input.name) ? 0 : standardizeInput(input, features[input.name]),
    ),
  );
  return fitWithSigns(inputs, columns, Float64Array.from(scores), EXPLANATION_PENALTY * scores.length);
}

/** One side of a split, in the feature's own unit, such as "wpsec < 2.10". */
export function describeSplit(
  inputs: readonly ModelInput[],
  split: TreeSplit,
  side: 'below' | 'above',
): string {
  const input = inputs[split.feature];
  const threshold = formatNumber(unstandardizeInput(input, split.threshold));
  return `${input.name} ${side === 'below' ? '<' : '≥'} ${threshold}`;
}

function treeConditions(
  inputs: readonly ModelInput[],
  { tree }: FittedTree,
  features: FeatureValues,
): ScoreReason[] {
  const row = inputRow(inputs, features);
  return decisionPath(tree, row).map((split) => {
    const { name } = inputs[split.feature];
    const label = describeSplit(inputs, split, goesBelow(split, row) ? 'below' : 'above');
    return { feature: name, label, value: features[name] ?? null, points: null };
  });
}

/** What the score would lose if each input were at its training mean, and what the rule on silence has taken. */
function pointsByFeature(part: TraitModel, features: FeatureValues): Map<string, number> {
  const { inputs, explanation } = part;
  const explaining = explanation ? { kind: 'linear' as const, ...explanation } : part.fitted;
  const row = inputRow(inputs, features);
  const explained = predictFitted(explaining, row);
  const points = new Map(
    inputs.map(({ name }, index) => [name, explained - predictFitted(explaining, row.with(index, 0))]),
  );

  const score = learnedScore(part, features);
  const lostToSilence = score - withSilenceRule(score, part, features);
  return points.set('pauseShare', (points.get('pauseShare') ?? 0) - lostToSilence);
}
