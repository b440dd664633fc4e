import { z } from 'zod';
import {
  ADAPTATION_FORMAT,
  ADAPTATION_VERSION,
  DEFAULT_DECODING_WEIGHTS,
  type Adaptation,
} from '../../core/adaptation/adaptation';
import { FEATURE_STAMP } from '../../core/features/stamp';
import { Refusal } from '../../core/refusal';
import { LANGUAGE_CODES } from '../../core/text/language';
import { float32ArraySchema } from './packed';
import { featureStampSchema } from './scoring-model';
import { parseVersioned, type FileKind } from './versioned';

/** In hypotheses. The time of a search grows with its beam, so this bounds what a file or a setting can ask for. */
export const MAXIMUM_BEAM_WIDTH = 16;

/** Each word's pronunciations. */
export const dictionarySchema = z.record(z.string(), z.array(z.string().min(1)).min(1));

const sourceSchema = z.object({
  name: z.string(),
  arpa: z.string().optional(),
  sentences: z.array(z.object({ words: z.string(), prompt: z.string().nullable() })),
});

const weightsSchema = z.object({
  languageModel: z.number().min(0),
  wordBonus: z.number(),
  beam: z.int().min(1).max(MAXIMUM_BEAM_WIDTH),
  interpolation: z.number().min(0).max(1),
});

/** Its values are whole pairs of matrices, each of `width` by `rank`. */
const adapterSchema = z
  .object({
    recognizer: z.string(),
    texts: z.array(z.string()),
    width: z.int().min(1),
    rank: z.int().min(1),
    values: float32ArraySchema,
  })
  .refine(({ width, rank, values }) => values.length % (2 * width * rank) === 0);

const ADAPTATION_FILE: FileKind<Adaptation> = {
  format: ADAPTATION_FORMAT,
  version: ADAPTATION_VERSION,
  what: 'adaptation',
  schema: z.object({
    format: z.literal(ADAPTATION_FORMAT),
    version: z.int(),
    measuredWith: featureStampSchema,
    language: z.enum(LANGUAGE_CODES),
    description: z.string(),
    order: z.int().min(1).max(4),
    smoothing: z.enum(['kneser-ney', 'absolute']),
    cutoffs: z.array(z.int()),
    perPrompt: z.boolean(),
    sources: z.array(sourceSchema).max(2),
    weights: weightsSchema,
    means: float32ArraySchema.nullable(),
    adapter: adapterSchema.nullable().default(null),
    dictionary: dictionarySchema,
  }),
};

/** `name` is for messages. */
export function parseAdaptation(name: string, text: string): Adaptation {
  const adaptation = parseVersioned(name, text, ADAPTATION_FILE);
  const { encoder } = adaptation.measuredWith;
  if (adaptation.means && encoder !== FEATURE_STAMP.encoder) {
    throw new Refusal(
      `${name} was made for the encoder ${encoder}, but this Earmark measures with ${FEATURE_STAMP.encoder}. Adapt again.`,
    );
  }
  if (adaptation.version > 1) return adaptation;

  // The weights of the first version belong to another search, in which fillers cost nothing.
  const { interpolation } = adaptation.weights;
  return { ...adaptation, weights: { ...DEFAULT_DECODING_WEIGHTS, interpolation } };
}
