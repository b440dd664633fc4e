import { z } from 'zod';
import { isOnScale, MOST_SCALE_STEPS, stepCount } from '../../../core/rating/scale';
import { nameSchema } from '../../responses/schemas';

/** Only the shape. Whether scores fit a rubric is decided in `core/rating/validation`. */
export const scoresSchema = z.record(z.string(), z.number());

const scaleSchema = z
  .object({ min: z.number(), max: z.number(), step: z.number().positive() })
  .refine((scale) => scale.max > scale.min && isOnScale(scale.max, scale), {
    error: 'The highest score must lie a whole number of steps above the lowest.',
    path: ['max'],
  })
  .refine((scale) => stepCount(scale) <= MOST_SCALE_STEPS, {
    error: `A scale can have at most ${MOST_SCALE_STEPS} steps.`,
    path: ['step'],
  });

const levelSchema = z.object({
  score: z.number(),
  text: z.string(),
  benchmarks: z.array(z.string()).readonly().default([]),
});

const traitSchema = z.object({
  /** Give it to rename a trait. Without it, a trait is known by its name. */
  id: z.string().min(1).optional(),
  name: nameSchema,
  scale: scaleSchema,
  weight: z.number().min(0).default(1),
  levels: z.array(levelSchema).readonly().default([]),
});

export const rubricSchema = z.object({
  traits: z
    .array(traitSchema)
    .min(1, 'A rubric needs at least one trait.')
    .readonly()
    .refine(haveDistinctNames, 'Two traits have the same name.')
    .refine(haveDistinctIds, 'Two traits have the same id.')
    .refine(
      (traits) => traits.some(({ weight }) => weight > 0),
      'At least one trait needs a weight above 0.',
    ),
  codes: z.array(nameSchema).readonly().default([]),
  isInferred: z.boolean().default(false),
});

function haveDistinctNames(traits: readonly { name: string }[]): boolean {
  return new Set(traits.map(({ name }) => name)).size === traits.length;
}

function haveDistinctIds(traits: readonly { id?: string }[]): boolean {
  const ids = traits.flatMap(({ id }) => id ?? []);
  return new Set(ids).size === ids.length;
}
