/** Trains a whole scoring model: a part for each trait in each stratum, each with its cross-validation. */
import { groupBy } from '../collections';
import { FEATURE_SETS, type FeatureSetName } from '../features/catalogue';
import { summarizeCorpus } from '../features/corpus-summary';
import { FOLD_COUNT } from '../learning/folds';
import type { Products } from '../matrix';
import type { Scale } from '../rating/scale';
import { Refusal } from '../refusal';
import type { RatedExample, TranscriptSource } from './example';
import { fitExplanation } from './explain';
import { conformalMargins, uncertaintyOf } from './intervals';
import { newCorpusCache, usesCorpus } from './learned-features';
import type { LearnerName } from './learners';
import { MODEL_FORMAT, MODEL_SCOPES, MODEL_VERSION, type ModelScope, type ScoringModel } from './model';
import { crossValidate, prepareTrainer, type Trainer, type TrainerSettings } from './training';
import { cardResultOf, type TraitValidation } from './validation';

export interface TrainingPlan {
  readonly name: string;
  readonly description: string;
  readonly language: string;
  readonly learner: LearnerName;
  readonly featureSet: FeatureSetName;
  /** Replaces the set's own features. */
  readonly features?: readonly string[];
  readonly scope: ModelScope;
  /** The text that the examples' features come from. */
  readonly source: TranscriptSource;
  /** The traits to train, each with its scale. */
  readonly scales: Readonly<Record<string, Scale>>;
}

interface TrainingOutcome {
  readonly model: ScoringModel;
  /** One for each of the model's parts. */
  readonly validations: TraitValidation[];
  /** A sentence for each part that could not be trained. */
  readonly skipped: string[];
}

/** Traits that the same responses of a stratum were rated on. They can share the work of training. */
interface TraitGroup {
  readonly stratum: string;
  readonly traits: readonly string[];
  /** All of the stratum's responses. */
  readonly members: readonly RatedExample[];
  /** Those that were rated on these traits. */
  readonly rated: readonly RatedExample[];
}

/** It is a judgement, and leaves about four responses to a fold. A useful model needs many more. */
const MINIMUM_RESPONSES = 20;
const MAXIMUM_REASONS_IN_REFUSAL = 3;
/** Held-out scores are stored to four decimals, which keeps the file small. */
const HELD_OUT_PRECISION = 1e4;

/**
 * Trains on the rated examples. An unrated one only gets a held-out score, if its speaker is among those trained
 * on.
 */
export async function buildModel(
  examples: readonly RatedExample[],
  plan: TrainingPlan,
  products: Products,
  corpusCache = newCorpusCache(),
): Promise<TrainingOutcome> {
  const features = plan.features ?? FEATURE_SETS[plan.featureSet];
  const settings: TrainerSettings = { learner: plan.learner, features, scales: plan.scales, corpusCache };
  const validations: TraitValidation[] = [];
  const skipped: string[] = [];

  for (const group of traitGroups(examples, plan)) {
    const { traits, reasons } = trainableTraits(group);
    skipped.push(...reasons);
    if (traits.length === 0) continue;

    const trainer = await prepareTrainer(group.rated, traits, settings, products);
    const trained = await trainAndValidate(trainer, { ...group, traits }, plan);
    validations.push(...trained);
  }

  if (validations.length === 0) {
    const reasons = skipped.slice(0, MAXIMUM_REASONS_IN_REFUSAL).join(' ');
    throw new Refusal(reasons || 'There are no analysed, rated responses to train on.');
  }
  return { validations, skipped, model: assembleModel(plan, features, validations) };
}

function traitGroups(examples: readonly RatedExample[], { scope, scales }: TrainingPlan): TraitGroup[] {
  const groups: TraitGroup[] = [];
  for (const [stratum, members] of groupBy(examples, MODEL_SCOPES[scope])) {
    const ratingPattern = (trait: string): string =>
      members.map(({ scores }) => Number(trait in scores)).join('');
    for (const traits of groupBy(Object.keys(scales), ratingPattern).values()) {
      const rated = members.filter(({ scores }) => traits[0] in scores);
      groups.push({ stratum, traits, members, rated });
    }
  }
  return groups;
}

/** The traits that can be trained, and a sentence for each of the others. */
function trainableTraits(group: TraitGroup): { traits: string[]; reasons: string[] } {
  const where = group.stratum ? ` in ${group.stratum}` : '';
  const traits: string[] = [];
  const reasons: string[] = [];
  for (const trait of group.traits) {
    const reason = untrainableReason(group.rated, trait);
    if (reason) reasons.push(`No model for ${trait}${where}: ${reason}.`);
    else traits.push(trait);
  }
  return { traits, reasons };
}

function untrainableReason(rated: readonly RatedExample[], trait: string): string | null {
  const speakerCount = new Set(rated.map(({ speaker }) => speaker)).size;
  if (rated.length < MINIMUM_RESPONSES || speakerCount < FOLD_COUNT) {
    return (
      `it has ${rated.length} analysed, rated responses from ${speakerCount} speakers, ` +
      `and a model needs at least ${MINIMUM_RESPONSES} from ${FOLD_COUNT}`
    );
  }
  const distinctScores = new Set(rated.map(({ scores }) => scores[trait]));
  return distinctScores.size < 2 ? 'every response has the same score' : null;
}

/** Cross-validates the group's traits, and then trains them on all folds. */
async function trainAndValidate(
  trainer: Trainer,
  { stratum, traits, members, rated }: TraitGroup,
  { scales, featureSet }: TrainingPlan,
): Promise<TraitValidation[]> {
  // The final model will know these speakers, so even their unrated responses need a held-out score.
  const foldBySpeaker = new Map(rated.map(({ speaker }, index) => [speaker, trainer.folds[index]]));
  const examples = members.filter(({ speaker }) => foldBySpeaker.has(speaker));
  const folds = examples.map(({ speaker }) => Number(foldBySpeaker.get(speaker)));
  const heldOutScores = await crossValidate(trainer, examples, folds);

  const { scorers, score, featuresOf } = await trainer.fitWithout([]);
  if (scorers.some(({ inputs }) => inputs.length === 0)) {
    throw new Refusal(`The responses have none of the features of the set "${featureSet}".`);
  }

  const finalScores = rated.map(score);
  const ratedFeatures = rated.map(featuresOf);
  return traits.map((trait, traitIndex) => {
    const machineScores = heldOutScores.map((scores) => scores[traitIndex]);
    const results = examples.flatMap((example, index) => {
      if (!(trait in example.scores)) return [];
      const uncertainty = uncertaintyOf(example.features);
      return [
        {
          example,
          fold: folds[index],
          human: example.scores[trait],
          machine: machineScores[index],
          uncertainty,
        },
      ];
    });
    const margins = conformalMargins(results);
    const heldOut = scoresByFingerprint(examples, machineScores);
    const explanation = fitExplanation(
      scorers[traitIndex],
      ratedFeatures.map((ofTraits) => ofTraits[traitIndex]),
      finalScores.map((scores) => scores[traitIndex]),
    );
    return {
      results,
      part: { ...scorers[traitIndex], trait, stratum, scale: scales[trait], margins, explanation, heldOut },
    };
  });
}

function scoresByFingerprint(
  examples: readonly RatedExample[],
  scores: readonly number[],
): Record<string, number> {
  const rounded = scores.map((score) => Math.round(HELD_OUT_PRECISION * score) / HELD_OUT_PRECISION);
  return Object.fromEntries(examples.map(({ fingerprint }, index) => [fingerprint, rounded[index]]));
}

function assembleModel(
  { name, description, language, learner, featureSet, scope, source }: TrainingPlan,
  features: readonly string[],
  validations: readonly TraitValidation[],
): ScoringModel {
  const trainedOn = new Set(validations.flatMap(({ results }) => results.map(({ example }) => example)));
  const transcripts = [...trainedOn].map(({ promptId, words }) => ({ promptId, words }));
  return {
    format: MODEL_FORMAT,
    version: MODEL_VERSION,
    card: { name, description, language, learner, featureSet, results: validations.map(cardResultOf) },
    measuredWith: validations[0].results[0].example.measuredWith,
    source,
    scope,
    parts: validations.map(({ part }) => part),
    corpus: [],
    corpusSummary: usesCorpus(features) ? summarizeCorpus(transcripts) : undefined,
  };
}
