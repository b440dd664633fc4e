/** Reasons for a person to check a machine score. The limits are judgements, not fitted values. */
import { FEATURES } from '../features/catalogue';
import type { FeatureValues } from '../features/feature';
import type { ScoringExample } from './example';
import type { ModelInput } from './inputs';
import type { ScoringModel, TraitScorer } from './model';
import { featuresForModel, traitModelsFor } from './prediction';

interface FlagRule {
  /** A comparison with a feature that the response lacks is false, so the rule then does not apply. */
  applies(features: FeatureValues, recordingSeconds?: number): boolean;
  readonly message: string;
}

/** In syllables a second. */
const MAXIMUM_ARTICULATION_RATE = 7;
/** The share of four-word phrases, in a response of at least so many words. */
const RECYCLING = { maximumShare: 0.25, minimumWords: 12 };
/** The share of three-word phrases. */
const MAXIMUM_COPIED_SHARE = 0.4;
/** A shorter answer may well be on topic without a word of the prompt. */
const MINIMUM_WORDS_FOR_OFF_TOPIC = 30;
/** The share of the text's words. */
const MINIMUM_COMPLETENESS = 0.7;
/** The share of a recording of at least so many seconds that an open answer fills. */
const SPEAKING = { minimumShare: 0.3, minimumSeconds: 30 };
/** A feature is unlike the training data when it lies beyond their range by this share of that range. */
const EXTRAPOLATION_SHARE = 0.15;
const MAXIMUM_NAMED_FEATURES = 3;

/** Ways of raising a score without speaking well. */
const GAMING_RULES: readonly FlagRule[] = [
  {
    applies: ({ articulationRate }) => articulationRate > MAXIMUM_ARTICULATION_RATE,
    message: 'The speech is unusually fast.',
  },
  {
    applies: recyclesPhrases,
    message: 'The same phrases are said again and again.',
  },
  {
    applies: ({ promptCopy }) => promptCopy > MAXIMUM_COPIED_SHARE,
    message: 'Much of the response repeats the prompt.',
  },
  {
    applies: ({ relevance, numwds }) => relevance === 0 && numwds >= MINIMUM_WORDS_FOR_OFF_TOPIC,
    message: "The response may be off topic: it uses none of the prompt's content words.",
  },
  {
    applies: ({ completeness }) => completeness < MINIMUM_COMPLETENESS,
    message: 'Much of the text was not read.',
  },
  {
    applies: isMostlySilent,
    message: 'Most of the recording is silent, so the score rests on little speech.',
  },
];

/** A response has one set of flags, which holds those of all of its traits. */
export function responseFlags(model: ScoringModel, example: ScoringExample): string[] {
  const outlying = traitModelsFor(model, example).flatMap((part) =>
    outlyingInputs(part, featuresForModel(model, part, example)),
  );
  return flagsOf(example.features, outlying, example.recordingSeconds);
}

/** Those of one trait. */
export function reviewFlags(
  scorer: TraitScorer,
  features: FeatureValues,
  recordingSeconds?: number,
): string[] {
  return flagsOf(features, outlyingInputs(scorer, features), recordingSeconds);
}

function outlyingInputs({ inputs }: TraitScorer, features: FeatureValues): ModelInput[] {
  return inputs.filter((input) => isFarOutsideTraining(input, features[input.name]));
}

function flagsOf(
  features: FeatureValues,
  outlying: readonly ModelInput[],
  recordingSeconds?: number,
): string[] {
  const flags = GAMING_RULES.filter(({ applies }) => applies(features, recordingSeconds)).map(
    ({ message }) => message,
  );
  if (outlying.length > 0) {
    const labels = new Set(outlying.map(({ name }) => FEATURES[name].label.toLowerCase()));
    const named = [...labels].slice(0, MAXIMUM_NAMED_FEATURES);
    flags.push(`It is unlike the training data in ${named.join(', ')}.`);
  }
  return flags;
}

/** The repetitions in a text that is read aloud are not the reader's doing. */
function recyclesPhrases(features: FeatureValues): boolean {
  const { recycledShare, numwds } = features;
  return !isReadAloud(features) && numwds >= RECYCLING.minimumWords && recycledShare > RECYCLING.maximumShare;
}

/** Silence after the last word costs no points, so giving up early would pass unseen. A reading ends with its text. */
function isMostlySilent(features: FeatureValues, recordingSeconds = 0): boolean {
  const isLong = recordingSeconds >= SPEAKING.minimumSeconds;
  return !isReadAloud(features) && isLong && features.segdur < SPEAKING.minimumShare * recordingSeconds;
}

function isReadAloud({ completeness }: FeatureValues): boolean {
  return completeness !== undefined;
}

function isFarOutsideTraining({ least, most }: ModelInput, value: number): boolean {
  const distanceOutside = Math.max(least - value, value - most);
  return distanceOutside > EXTRAPOLATION_SHARE * (most - least);
}
