/**
 * Repeats two published studies on a project's own ratings of one trait: the comparison of feature sets and the feature
 * correlations of Yoon, Bhat and Zechner (2012), and the classification tables of Zechner, Bejar and Hemat (2007).
 */
import { FEATURE_SET_NAMES, type FeatureSetName } from '../features/catalogue';
import { crossFittedFeatures } from '../features/cross-fitting';
import type { FrequencyLists } from '../features/input';
import { memoized } from '../lazy';
import { FOLD_COUNT } from '../learning/folds';
import type { Products } from '../matrix';
import { Refusal } from '../refusal';
import { counted, formatStatistic } from '../report/format';
import {
  newReport,
  note,
  type LineChart,
  type Report,
  type ReportBlock,
  type ReportSection,
} from '../report/report';
import { buildModel, type TrainingPlan } from './build';
import type { RatedExample, ScoringExample } from './example';
import { featureCorrelationTable } from './feature-correlations';
import { newCorpusCache } from './learned-features';
import { learningCurve, type LearningCurvePoint } from './learning-curve';
import type { TraitModel } from './model';
import { pooledPairs } from './pooling';
import { accuracyTable, confusionMatrix } from './report-tables';
import { prepareTrainer, type Trainer } from './training';
import {
  accuracyOf,
  type HeldOutResult,
  type HumanPairs,
  type ModelAccuracy,
  type TraitValidation,
} from './validation';

export interface ModelStudyInput {
  readonly examples: readonly RatedExample[];
  /** The same responses from their recognised transcripts, where these differ. */
  readonly recognized: readonly ScoringExample[];
  readonly humans: HumanPairs;
  /** With the scale of one trait. */
  readonly plan: TrainingPlan;
  readonly lists: FrequencyLists | null;
}

interface FeatureSetAccuracy extends ModelAccuracy {
  readonly featureSet: FeatureSetName;
}

/** More ratings would help if the last quarter of them still raised r by this much. It is a judgement. */
const WORTHWHILE_GAIN = 0.005;
/** The fold that stands for the paper's test corpus. */
const TEST_FOLD = 0;
const MINIMUM_POOLED_PAIRS = 2 * FOLD_COUNT;

export async function studyModels(input: ModelStudyInput, products: Products): Promise<Report> {
  const { examples, recognized, humans, plan, lists } = input;
  const corpusCache = newCorpusCache();
  const validate = memoized(async (featureSet: FeatureSetName) => {
    const { validations } = await buildModel(examples, { ...plan, featureSet }, products, corpusCache);
    return mergeStrata(validations);
  });

  // The plan's own set comes first, because a refusal of it ends the study.
  const validation = await validate(plan.featureSet);
  const accuracies = await compareFeatureSets(validate, humans);

  const { part } = validation;
  const rated = validation.results.map(({ example }) => example);
  const features = part.inputs.map(({ name }) => name);
  const trainer = await prepareTrainer(rated, [part.trait], { ...plan, features, corpusCache }, products);
  const curve = await learningCurve(trainer, rated, part.trait);
  const classification = await classificationSection(validation, trainer, recognized);

  const comparisonTable = accuracyTable(
    `The ${plan.learner} learner on each set`,
    accuracies,
    (row) => row.featureSet,
  );
  return newReport({
    title: `Features and models for ${part.trait}`,
    scope: [`${counted(rated.length, 'rated response')}, with the ${plan.learner} learner.`],
    findings: [bestSetFinding(accuracies), moreRatingsFinding(curve)],
    sections: [
      { title: 'Feature sets', blocks: [comparisonTable, learningCurveChart(curve)] },
      classification,
      {
        title: 'Features',
        blocks: [responseCorrelations(rated, trainer.folds, part), ...pooledCorrelations(rated, lists, part)],
        isFolded: true,
      },
    ],
  });
}

/** The results of all strata together. The first stratum's part stands for them all. */
function mergeStrata(validations: readonly TraitValidation[]): TraitValidation {
  return {
    part: { ...validations[0].part, stratum: '' },
    results: validations.flatMap(({ results }) => results),
  };
}

/** A set that cannot be trained on these responses is left out. */
async function compareFeatureSets(
  validate: (featureSet: FeatureSetName) => Promise<TraitValidation>,
  humans: HumanPairs,
): Promise<FeatureSetAccuracy[]> {
  const accuracies: FeatureSetAccuracy[] = [];
  for (const featureSet of FEATURE_SET_NAMES) {
    try {
      const validation = await validate(featureSet);
      accuracies.push({ featureSet, ...accuracyOf(validation, humans) });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return accuracies;
}

function bestSetFinding(accuracies: readonly FeatureSetAccuracy[]): string {
  const correlationOf = ({ r }: FeatureSetAccuracy): number => r.value ?? 0;
  const best = accuracies.reduce((leader, next) =>
    correlationOf(next) > correlationOf(leader) ? next : leader,
  );
  return `The feature set "${best.featureSet}" does best, with r ${formatStatistic(best.r)} on unseen speakers.`;
}

function moreRatingsFinding(curve: readonly LearningCurvePoint[]): string {
  const [previous, last] = curve.slice(-2);
  if (last.r <= 0) return 'The model does not follow the ratings, so nobody can say whether more would help.';
  const gain = last.r - previous.r;
  return gain > WORTHWHILE_GAIN
    ? `More ratings would help: the last quarter of them still raised r by ${gain.toFixed(3)}.`
    : 'More ratings would add little: the learning curve has flattened.';
}

function learningCurveChart(curve: readonly LearningCurvePoint[]): LineChart {
  return {
    kind: 'lines',
    title: 'Learning curve',
    xTitle: 'Rated responses trained on',
    yTitle: 'r on unseen speakers',
    series: [{ label: 'r', points: curve.map(({ responses, r }) => [responses, r]) }],
  };
}

/**
 * The paper's three conditions: cross-validation, then test speakers with their transcripts, and with the
 * recogniser's.
 */
async function classificationSection(
  { part: { trait, scale }, results }: TraitValidation,
  trainer: Trainer,
  recognized: readonly ScoringExample[],
): Promise<ReportSection> {
  const { score } = await trainer.fitWithout([TEST_FOLD]);
  const rescored = ({ example }: HeldOutResult, version: ScoringExample): HeldOutResult => {
    const [machine] = score(version);
    return { example, fold: TEST_FOLD, human: example.scores[trait], machine };
  };

  const testSet = results.filter((_, index) => trainer.folds[index] === TEST_FOLD);
  const recognizedById = new Map(recognized.map((example) => [example.id, example]));
  const fromBestText = testSet.map((result) => rescored(result, result.example));
  const fromRecognizedText = testSet.flatMap((result) => {
    const version = recognizedById.get(result.example.id);
    return version ? [rescored(result, version)] : [];
  });

  return {
    title: 'Classification',
    isFolded: true,
    blocks: [
      ...confusionMatrix('Cross-validated', results, scale),
      ...confusionMatrix('A fifth of the speakers, best transcripts', fromBestText, scale),
      ...confusionMatrix('The same speakers, recognised transcripts', fromRecognizedText, scale),
    ],
  };
}

function responseCorrelations(
  rated: readonly RatedExample[],
  folds: readonly number[],
  { trait, scale }: TraitModel,
): ReportBlock {
  const crossFitted = crossFittedFeatures(rated, folds);
  const examples = rated.map((example, index) => ({
    ...example,
    features: { ...example.features, ...crossFitted[index] },
  }));
  return featureCorrelationTable(
    'Correlations with the ratings, and means by score level',
    examples,
    trait,
    scale,
  );
}

function pooledCorrelations(
  rated: readonly RatedExample[],
  lists: FrequencyLists | null,
  { trait, scale }: TraitModel,
): ReportBlock[] {
  const pairs = pooledPairs(rated, trait, lists);
  if (pairs.length < MINIMUM_POOLED_PAIRS) return [];

  const summedScale = { ...scale, min: 2 * scale.min, max: 2 * scale.max };
  return [
    featureCorrelationTable('Vocabulary in pooled pairs of responses', pairs, trait, summedScale),
    note("Two of a speaker's responses of one task type are joined, and their scores summed."),
  ];
}
