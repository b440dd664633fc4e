import { FEATURE_STAMP } from '../../core/features/stamp';
import { counted } from '../../core/report/format';
import type { TrainingPlan } from '../../core/scoring/build';
import type { RatedExample, TranscriptSource } from '../../core/scoring/example';
import { stampMismatch } from '../../core/scoring/prediction';
import type { HumanPairs } from '../../core/scoring/validation';
import { LANGUAGES } from '../../core/text/language';
import { ANALYSIS_SETTINGS } from '../analysis/settings';
import type { Context } from '../app/handler';
import type { Operation } from '../app/operation';
import { compute } from '../compute/compute';
import type { ComputeTasks } from '../compute/tasks';
import { readSetting } from '../database/settings';
import { toCheckedJson } from '../files/versioned';
import { writeAtomically } from '../files/write';
import { builtInLists } from '../speech/word-lists';
import { readRatedExamples, requireTraitScale, type RatedExampleSet } from './rated-examples';

type TrainingResult = Awaited<ReturnType<ComputeTasks['train']>>;

interface TrainingOptions {
  readonly learner: TrainingPlan['learner'];
  readonly features: TrainingPlan['featureSet'];
  /** Whether there is one model for all responses, or one for each task type or prompt. */
  readonly per: TrainingPlan['scope'];
  readonly source: TranscriptSource;
  /** Without it, every trait of the rubric. */
  readonly trait?: string;
}

interface TrainingData {
  readonly examples: readonly RatedExample[];
  readonly humans: HumanPairs;
  readonly plan: TrainingPlan;
}

/** Trains a model on the project's ratings and writes it to `out`. Returns its cross-validated accuracy. */
export async function trainScoringModel(
  context: Context,
  options: TrainingOptions & { readonly out: string },
): Promise<Omit<TrainingResult, 'model'>> {
  const data = await readTrainingData(context, options);
  const { model, accuracies, report } = await compute(context, 'train', data);
  await writeAtomically(options.out, toCheckedJson(model));
  if (stampMismatch(model, FEATURE_STAMP)) {
    context.notify(
      'The model learned from the analyses of an earlier version of Earmark, so it can score no new analysis. For one that can, analyse the project and train again.',
    );
  }
  return { accuracies, report };
}

/** Compares feature sets and amounts of training data, for the trait that is named or else the rubric's first. */
export async function studyScoringModels(
  operation: Operation,
  options: TrainingOptions,
): ReturnType<ComputeTasks['studyModels']> {
  const { examples, humans, plan } = await readTrainingData(operation, options);
  const [[trait, scale]] = Object.entries(plan.scales);
  const { examples: recognized } = await readRatedExamples(operation, 'recognized');
  const { language } = await readSetting(operation.project.db, ANALYSIS_SETTINGS);
  const lists = LANGUAGES[language].hasBuiltInScoring ? builtInLists(operation.shell.appFolder) : null;
  return compute(operation, 'studyModels', {
    examples,
    humans,
    plan: { ...plan, scales: { [trait]: scale } },
    recognized,
    lists,
  });
}

async function readTrainingData(
  operation: Operation,
  { learner, features, per, source, trait }: TrainingOptions,
): Promise<TrainingData> {
  const { name, db } = operation.project;
  const exampleSet = await readRatedExamples(operation, source);
  const { examples, ratings } = exampleSet;
  const scales = trait === undefined ? ratings.scales : { [trait]: requireTraitScale(ratings, trait) };
  const { language } = await readSetting(db, ANALYSIS_SETTINGS);

  const rated = examples.filter(({ scores }) => Object.keys(scores).length > 0);
  const plan: TrainingPlan = {
    name: `${name}, ${learner}`,
    description: `Trained on ${counted(rated.length, 'rated response')} of ${name}. Its scores are on that project's rubric.`,
    language,
    learner,
    featureSet: features,
    scope: per,
    source,
    scales,
  };
  return { examples, humans: doubleRatings(exampleSet, Object.keys(scales)), plan };
}

/** By response id and trait, the first two ratings. The raters' agreement is the yardstick for the model's. */
function doubleRatings({ responses, ratings }: RatedExampleSet, traits: readonly string[]): HumanPairs {
  const pairsOf = (responseKey: number): HumanPairs[string] => {
    const [first, second] = ratings.byResponse.get(responseKey) ?? [];
    if (!second) return {};
    const sharedTraits = traits.filter((trait) => trait in first.scores && trait in second.scores);
    return Object.fromEntries(
      sharedTraits.map((trait) => [trait, [first.scores[trait], second.scores[trait]]]),
    );
  };
  return Object.fromEntries(responses.map(({ id, key }) => [id, pairsOf(key)]));
}
