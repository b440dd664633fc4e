/** Fits a learner on some folds of a training set. All that it learns, it learns from those folds alone. */
import type { FeatureValues } from '../features/feature';
import { memoized } from '../lazy';
import { FOLD_COUNT, indicesByFold, speakerFolds } from '../learning/folds';
import type { Products } from '../matrix';
import type { Scale } from '../rating/scale';
import { clamp } from '../summary';
import type { RatedExample, ScoringExample } from './example';
import { fitInput, standardizeInput, type InputColumn } from './inputs';
import {
  isEmbeddingFeature,
  isLearnedFeature,
  newCorpusCache,
  prepareFeatureLearner,
  type CorpusCache,
  type FeatureLearner,
  type TrainingSet,
} from './learned-features';
import { LEARNERS, predictFitted, type LearnerName } from './learners';
import type { TraitScorer } from './model';

export interface TrainerSettings {
  readonly learner: LearnerName;
  readonly features: readonly string[];
  /** By trait. */
  readonly scales: Readonly<Record<string, Scale>>;
  readonly corpusCache?: CorpusCache;
}

export interface Trainer {
  /** The fold of each training example. */
  readonly folds: readonly number[];
  fitWithout(heldOutFolds: readonly number[]): Promise<TrainedScorers>;
}

/** Each array has an entry for each trait. */
export interface TrainedScorers {
  readonly scorers: TraitScorer[];
  score(example: ScoringExample): number[];
  /** The measured features, together with the learned ones. */
  featuresOf(example: ScoringExample): FeatureValues[];
}

/** What all of a trainer's fits share. */
interface TrainerContext extends TrainingSet, Pick<TrainerSettings, 'learner' | 'scales'> {
  readonly products: Products;
  readonly learnFeatures: FeatureLearner;
  /** A measured feature's value in each example. */
  measuredValues(name: string): (number | undefined)[];
}

export function foldsBySpeaker(examples: readonly { readonly speaker: string }[]): number[] {
  const speakers = examples.map(({ speaker }) => speaker);
  return speakerFolds(speakers, FOLD_COUNT);
}

/** Every example must have a score for every one of `traits`. */
export async function prepareTrainer(
  examples: readonly RatedExample[],
  traits: readonly string[],
  settings: TrainerSettings,
  products: Products,
  folds: readonly number[] = foldsBySpeaker(examples),
): Promise<Trainer> {
  const { learner, scales, corpusCache = newCorpusCache() } = settings;
  const features = LEARNERS[learner].needsPlainFeatures
    ? settings.features.filter((name) => !isEmbeddingFeature(name))
    : settings.features;
  const set = { examples, folds, traits, features };

  const learnFeatures = await prepareFeatureLearner(set, corpusCache, products);
  const measuredValues = memoized((name: string) => examples.map((example) => example.features[name]));
  const context = { ...set, learner, scales, products, learnFeatures, measuredValues };
  return { folds, fitWithout: (heldOutFolds) => fitScorers(context, heldOutFolds) };
}

/**
 * For each example, its score on each trait from a model that never saw its fold. `folds` holds each one's fold.
 * `heldOutWith` can keep further folds from that model.
 */
export async function crossValidate(
  trainer: Trainer,
  examples: readonly ScoringExample[],
  folds: readonly number[],
  heldOutWith: (fold: number) => number[] = (fold) => [fold],
): Promise<number[][]> {
  const scores = new Array<number[]>(examples.length);
  for (const [fold, indices] of indicesByFold(folds)) {
    const { score } = await trainer.fitWithout(heldOutWith(fold));
    for (const index of indices) scores[index] = score(examples[index]);
  }
  return scores;
}

async function fitScorers(context: TrainerContext, heldOutFolds: readonly number[]): Promise<TrainedScorers> {
  const { examples, folds, traits, scales } = context;
  const rows = [...examples.keys()].filter((index) => !heldOutFolds.includes(folds[index]));
  const columnsFor = await prepareColumns(context, rows, heldOutFolds);
  const learned = await context.learnFeatures(heldOutFolds);

  const scorers: TraitScorer[] = [];
  for (const [traitIndex, trait] of traits.entries()) {
    const columns = columnsFor(traitIndex);
    const inputs = columns.map(({ input }) => input);
    // With no inputs, least squares still gives the mean score.
    const learner = inputs.length > 0 ? LEARNERS[context.learner] : LEARNERS.linear;
    const fitted = await learner.fit({
      inputs,
      columns: columns.map(({ values }) => values),
      targets: Float64Array.from(rows, (row) => examples[row].scores[trait]),
      speakers: rows.map((row) => examples[row].speaker),
      scale: scales[trait],
      products: context.products,
    });
    scorers.push({ inputs, profiles: learned.regressors[traitIndex], fitted });
  }

  const score = (example: ScoringExample): number[] => {
    const learnedValues = learned.valuesFor(example);
    return traits.map((trait, index) =>
      scoreWith(scorers[index], scales[trait], example, learnedValues[index]),
    );
  };
  const featuresOf = (example: ScoringExample): FeatureValues[] =>
    learned.valuesFor(example).map((values) => ({ ...example.features, ...values }));
  return { scorers, score, featuresOf };
}

/**
 * Gives the standardised columns of the training rows for a trait, by its index. Only the learned ones differ by
 * trait.
 */
async function prepareColumns(
  context: TrainerContext,
  rows: readonly number[],
  heldOutFolds: readonly number[],
): Promise<(traitIndex: number) => InputColumn[]> {
  const options = { allowsLogarithm: !LEARNERS[context.learner].needsPlainFeatures };
  const learnedValues = await crossFitLearnedFeatures(context, heldOutFolds);

  const measuredColumn = memoized((name: string) => {
    const allValues = context.measuredValues(name);
    const values = rows.map((row) => allValues[row]);
    return fitInput(name, values, options);
  });
  const learnedColumn = (name: string, traitIndex: number): InputColumn | null => {
    const values = rows.map((row) => learnedValues[row][traitIndex][name]);
    return fitInput(name, values, options);
  };

  return (traitIndex) =>
    context.features
      .map((name) => (isLearnedFeature(name) ? learnedColumn(name, traitIndex) : measuredColumn(name)))
      .filter((column) => column !== null);
}

/**
 * The learned features of the training examples, by example and then by trait. Each example's are learned without
 * its own fold as well, as in stacked generalisation (Wolpert, 1992). Otherwise they would fit it better than they
 * fit a new response, and the learner would trust them too much.
 */
async function crossFitLearnedFeatures(
  { examples, folds, learnFeatures }: TrainerContext,
  heldOutFolds: readonly number[],
): Promise<FeatureValues[][]> {
  const values = new Array<FeatureValues[]>(examples.length);
  for (const [fold, indices] of indicesByFold(folds)) {
    if (heldOutFolds.includes(fold)) continue;
    const learned = await learnFeatures([...heldOutFolds, fold]);
    for (const index of indices) values[index] = learned.valuesFor(examples[index]);
  }
  return values;
}

function scoreWith(
  { inputs, fitted }: TraitScorer,
  scale: Scale,
  { features }: ScoringExample,
  learnedValues: FeatureValues,
): number {
  const row = inputs.map((input) =>
    standardizeInput(input, learnedValues[input.name] ?? features[input.name]),
  );
  return clamp(predictFitted(fitted, row), scale.min, scale.max);
}
