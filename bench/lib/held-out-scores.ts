/** The built-in models' scores of speechocean762, with the same speakers held out of every stage. */
import { analyzedReadings, type AnalyzedReading } from '../../scripts/lib/analyzed-readings';
import { ratedExamples, type BuiltInPlan } from '../../scripts/lib/built-in-plans';
import { isCleanSentence } from '../../scripts/lib/readings';
import type { FeatureValues } from '../../src/core/features/feature';
import { lazy, memoized } from '../../src/core/lazy';
import type { HumanAndMachineScore } from '../../src/core/scoring/intervals';
import { withSilenceRule } from '../../src/core/scoring/silence';
import { prepareTrainer, type TrainedScorers } from '../../src/core/scoring/training';
import { correlation, standardDeviation } from '../../src/core/summary';
import { PRODUCTS } from '../../src/main/speech/onnx/products';

export interface HeldOutScore extends HumanAndMachineScore {
  readonly reading: AnalyzedReading;
  readonly features: FeatureValues;
}

export const readings = lazy(analyzedReadings);

/** For a plan, gives its scorers as trained without a fold. */
const foldScorersOf = memoized(
  async (plan: BuiltInPlan): Promise<(fold: number) => Promise<TrainedScorers>> => {
    const all = await readings();
    const foldBySpeaker = new Map(all.map(({ speaker, fold }) => [speaker, fold]));
    const examples = ratedExamples(all, plan);
    const folds = examples.map(({ speaker }) => Number(foldBySpeaker.get(speaker)));
    const trainer = await prepareTrainer(examples, Object.keys(plan.scales), plan, PRODUCTS, folds);
    return memoized((fold: number) => trainer.fitWithout([fold]));
  },
);

/** From the first text that the plan takes of a response: the reference text, or for delivery the recognised one. */
export async function heldOutScore(
  plan: BuiltInPlan,
  trait: string,
  reading: AnalyzedReading,
): Promise<HeldOutScore> {
  const scorersWithout = await foldScorersOf(plan);
  const { score } = await scorersWithout(reading.fold);
  const [example] = ratedExamples([reading], plan);
  const { features, scores } = example;
  const learned = score(example)[Object.keys(plan.scales).indexOf(trait)];
  const machine = withSilenceRule(learned, { ...plan, scale: plan.scales[trait] }, features);
  return { reading, features, human: scores[trait], machine };
}

export async function heldOutScores(plan: BuiltInPlan, trait: string): Promise<HeldOutScore[]> {
  const scores: HeldOutScore[] = [];
  for (const reading of await readings()) scores.push(await heldOutScore(plan, trait, reading));
  return scores;
}

/** Models are trained on passages and degraded copies too, but only these were rated by the experts. */
export function sentencesOnly(scores: readonly HeldOutScore[]): HeldOutScore[] {
  return scores.filter(({ reading }) => isCleanSentence(reading));
}

/** Pearson's r. */
export function agreement(pairs: readonly HumanAndMachineScore[]): number {
  const humans = pairs.map(({ human }) => human);
  const machines = pairs.map(({ machine }) => machine);
  return correlation(humans, machines);
}

export function expertSpread(pairs: readonly HumanAndMachineScore[]): number {
  return standardDeviation(pairs.map(({ human }) => human));
}
