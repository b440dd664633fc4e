import { z } from 'zod';
import { FEATURES } from '../../core/features/catalogue';
import { FIRST_FEATURE_STAMP } from '../../core/features/stamp';
import type { ClassificationTree } from '../../core/learning/tree';
import { Refusal } from '../../core/refusal';
import { MODEL_FORMAT, MODEL_VERSION, type ScoringModel, type TraitModel } from '../../core/scoring/model';
import { float32ArraySchema } from './packed';
import { parseVersioned, type FileKind } from './versioned';

export const MAXIMUM_MODEL_BYTES = 300e6;

export const featureStampSchema = z
  .object({ encoder: z.string(), version: z.int() })
  .default(FIRST_FEATURE_STAMP);

const numbersSchema = z.array(z.number());

const treeSchema: z.ZodType<ClassificationTree> = z.lazy(() => {
  const splitSchema = z.object({
    feature: z.int().nonnegative(),
    threshold: z.number(),
    below: treeSchema,
    above: treeSchema,
    worth: z.number(),
  });
  return z.object({ counts: numbersSchema.min(1), split: splitSchema.optional() });
});

const fittedLearnerSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('linear'), intercept: z.number(), coefficients: numbersSchema }),
  z.object({
    kind: z.literal('svr'),
    intercept: z.number(),
    gamma: z.number(),
    weights: float32ArraySchema,
    vectors: z.object({ data: float32ArraySchema, width: z.int() }),
  }),
  z.object({ kind: z.literal('tree'), tree: treeSchema, points: numbersSchema }),
]);

const inputSchema = z.object({
  name: z.string(),
  isLogged: z.boolean(),
  isUsual: z.boolean(),
  centre: z.number(),
  spread: z.number().positive(),
  least: z.number(),
  most: z.number(),
});

const embeddingRegressorSchema = z.object({ intercept: z.number(), weights: float32ArraySchema });

const partSchema = z.object({
  trait: z.string(),
  stratum: z.string(),
  scale: z.object({ min: z.number(), max: z.number(), step: z.number().positive() }),
  margins: z
    .array(z.object({ upTo: z.number(), reach: z.number(), isRelative: z.boolean().optional() }))
    .min(1),
  explanation: z.object({ intercept: z.number(), coefficients: numbersSchema }).optional(),
  silenceLimit: z.number().min(0).lt(1).optional(),
  heldOut: z.record(z.string(), z.number()),
  inputs: z.array(inputSchema),
  profiles: z.object({
    soundProfile: embeddingRegressorSchema.optional(),
    wordProfile: embeddingRegressorSchema.optional(),
  }),
  fitted: fittedLearnerSchema,
});

const resultSchema = z.object({
  trait: z.string(),
  stratum: z.string(),
  responses: z.int(),
  speakers: z.int(),
  r: z.number().nullable(),
  error: z.number(),
});

const cardSchema = z.object({
  name: z.string(),
  language: z.string(),
  learner: z.string(),
  featureSet: z.string(),
  description: z.string(),
  results: z.array(resultSchema),
});

const corpusSummarySchema = z.object({
  prompts: z.array(z.object({ id: z.string(), counts: z.array(z.tuple([z.string(), z.int()])) })),
  languageModel: z.string(),
});

const SCORING_MODEL_FILE: FileKind<ScoringModel> = {
  format: MODEL_FORMAT,
  version: MODEL_VERSION,
  what: 'scoring model',
  schema: z.object({
    format: z.literal(MODEL_FORMAT),
    version: z.int(),
    card: cardSchema,
    measuredWith: featureStampSchema,
    source: z.enum(['best', 'recognized']).default('best'),
    scope: z.enum(['all', 'task', 'prompt']),
    parts: z.array(partSchema.refine(hasMatchingDimensions)).min(1),
    corpus: z.array(z.object({ promptId: z.string(), words: z.array(z.string()) })),
    corpusSummary: corpusSummarySchema.optional(),
    selection: z.record(z.string(), z.array(z.string())).optional(),
  }),
};

/** A model file is data and nothing else. `name` is for messages. */
export function parseScoringModel(name: string, text: string): ScoringModel {
  const model = parseVersioned(name, text, SCORING_MODEL_FILE);
  const inputs = model.parts.flatMap((part) => part.inputs);
  const unknown = inputs.find((input) => !Object.hasOwn(FEATURES, input.name));
  if (unknown) {
    throw new Refusal(
      `${name} was trained on a feature that this Earmark does not measure: ${unknown.name}.`,
    );
  }
  return model;
}

/** Whether the learner's parameters are for as many inputs as the part has. */
function hasMatchingDimensions({
  inputs,
  fitted,
  explanation,
}: Pick<TraitModel, 'inputs' | 'fitted' | 'explanation'>): boolean {
  if (explanation && explanation.coefficients.length !== inputs.length) return false;
  switch (fitted.kind) {
    case 'linear':
      return fitted.coefficients.length === inputs.length;
    case 'svr': {
      const { data, width } = fitted.vectors;
      return width === inputs.length && data.length === fitted.weights.length * width;
    }
    case 'tree':
      return isTreeFor(fitted.tree, inputs.length, fitted.points.length);
  }
}

/** Whether every node counts each score point, and splits on an input that exists. */
function isTreeFor({ counts, split }: ClassificationTree, inputCount: number, pointCount: number): boolean {
  if (counts.length !== pointCount) return false;
  if (!split) return true;
  if (split.feature >= inputCount) return false;
  return isTreeFor(split.below, inputCount, pointCount) && isTreeFor(split.above, inputCount, pointCount);
}
