import { z } from 'zod';
import {
  ADAPTATION_FORMAT,
  ADAPTATION_VERSION,
  DEFAULT_WEIGHTS,
  type Adaptation,
} from '../../core/adaptation/adaptation';
import { LANGUAGE_CODES } from '../../core/text/language';
import { floats, parseVersioned } from './packed';

export const MOST_BEAM = 16;
export const dictionarySchema = z.record(z.string(), z.array(z.string().min(1)).min(1));

const schema: z.ZodType<Adaptation> = z.object({
  format: z.literal(ADAPTATION_FORMAT),
  version: z.int(),
  language: z.enum(LANGUAGE_CODES),
  description: z.string(),
  order: z.int().min(1).max(4),
  smoothing: z.enum(['kneser-ney', 'absolute']),
  cutoffs: z.array(z.int()),
  perPrompt: z.boolean(),
  sources: z
    .array(
      z.object({
        name: z.string(),
        arpa: z.string().optional(),
        sentences: z.array(z.object({ words: z.string(), prompt: z.string().nullable() })),
      }),
    )
    .max(2),
  weights: z.object({
    languageModel: z.number().min(0),
    wordBonus: z.number(),
    beam: z.int().min(1).max(MOST_BEAM),
    interpolation: z.number().min(0).max(1),
  }),
  means: floats.nullable(),
  adapter: z
    .object({
      recognizer: z.string(),
      texts: z.array(z.string()),
      width: z.int().min(1),
      rank: z.int().min(1),
      values: floats,
    })
    .refine(({ width, rank, values }) => values.length % (2 * width * rank) === 0)
    .nullable()
    .default(null),
  dictionary: dictionarySchema,
});

export function parseAdaptation(name: string, text: string): Adaptation {
  const adaptation = parseVersioned(name, text, {
    format: ADAPTATION_FORMAT,
    version: ADAPTATION_VERSION,
    what: 'adaptation',
    schema,
  });
  // The weights of the first version belong to another search, in which fillers cost nothing.
  const { interpolation } = adaptation.weights;
  return adaptation.version > 1
    ? adaptation
    : { ...adaptation, weights: { ...DEFAULT_WEIGHTS, interpolation } };
}
