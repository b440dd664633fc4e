import { z } from 'zod';
import { intervalSchema } from '../responses/schemas';

/** What an annotator has set by hand for single words, in place of the aligner's times and labels. */
export const overridesSchema = z.array(
  z.object({
    index: z.int().min(0),
    time: intervalSchema.optional(),
    label: z.enum(['read', 'mispronounced']).optional(),
  }),
);

export const transcriptSchema = z.object({
  text: z.string().max(500_000),
  overrides: overridesSchema.default([]),
});

/** A text, with the word times and labels that were set by hand. */
export type EditedTranscript = z.output<typeof transcriptSchema>;

/** `parent` is the revision that the editing began from. Drafts from Earmark 0.1.0 do not say. */
export const draftSchema = transcriptSchema.extend({ parent: z.string().nullable().default(null) });
export type TranscriptDraft = z.output<typeof draftSchema>;
