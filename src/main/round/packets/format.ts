/**
 * A packet takes one person's open work to another computer, where it opens as a small project. A return brings their
 * ratings and transcripts back. Each is a sealed file with one of these manifests.
 */
import { z } from 'zod';
import { ROLES } from '../../../core/rating/roles';
import { checksumSchema } from '../../files/checksum';
import { promptSchema } from '../../responses/schemas';
import type { MachineView } from '../../responses/views';
import { overridesSchema } from '../../transcripts/schemas';
import { rubricSchema, scoresSchema } from '../setup/rubric-schema';
import { ratingRulesSchema } from '../setup/rules';

const idSchema = z.string().min(1).max(200);

/** Where a packet comes from, and whom it is for. */
const originSchema = z.object({
  /** The project's public key, to which returns are encrypted. */
  recipient: z.string().regex(/^age1\w+$/),
  project: z.string(),
  person: idSchema,
  role: z.enum(ROLES),
});

const itemSchema = z.object({
  /** The id of the assignment, or a benchmark's own token. */
  token: idSchema,
  /** The checksum of one of the packet's files. */
  audio: checksumSchema.nullable(),
  prompt: idSchema.nullable(),
  reference: z.string().nullable(),
  /** The transcript, where it is to be corrected or there is no recording. */
  text: z.string().nullable(),
  /** Null for a benchmark. A check looks like any live response. */
  assignment: z
    .object({
      purpose: z.enum(['live', 'calibration', 'transcription']),
      bundle: idSchema,
      position: z.int(),
    })
    .nullable(),
  /** Only version 1 held the agreed scores of calibration, where the rater could have read them. */
  agreed: z.object({ scores: scoresSchema, feedback: z.string() }).nullable().default(null),
  /** What the machine made of it, where the rules let the rater see that. */
  machine: z
    .custom<MachineView>((value) => typeof value === 'object')
    .nullable()
    .default(null),
});

const packetSchema = z.object({
  /** Version 1 does not say. */
  madeAt: z.iso.datetime().nullable().default(null),
  origin: originSchema,
  rules: ratingRulesSchema,
  rubric: rubricSchema.extend({ id: idSchema, name: z.string(), version: z.int() }).nullable(),
  prompts: z.array(promptSchema),
  items: z.array(itemSchema),
  /** Where the work came in batches: the ids of the assignments that are in the others. From version 3. */
  otherWork: z.array(idSchema).default([]),
});

const returnedRatingSchema = z.object({
  id: idSchema,
  assignment_id: idSchema,
  rubric_version_id: idSchema,
  supersedes: idSchema.nullable(),
  rated_at: z.iso.datetime(),
  scores: scoresSchema,
  code: z.string().nullable(),
  comment: z.string().nullable(),
  notes: z.array(z.object({ time: z.number(), text: z.string() })),
  is_flagged: z.literal([0, 1]),
  saw_machine_score: z.literal([0, 1]).default(0),
  seconds_spent: z.number().nullable(),
  seconds_heard: z.number().nullable(),
});

const returnedRevisionSchema = z.object({
  id: idSchema,
  assignment_id: idSchema,
  parent_id: idSchema.nullable(),
  created_at: z.iso.datetime(),
  text: z.string(),
  overrides: overridesSchema,
  /** In version 1, saving was finishing. */
  is_finished: z.literal([0, 1]).default(1),
});

const returnSchema = z.object({
  origin: originSchema,
  ratings: z.array(returnedRatingSchema),
  revisions: z.array(returnedRevisionSchema),
});

export type PacketManifest = z.output<typeof packetSchema>;
export type PacketItem = z.output<typeof itemSchema>;
export type ReturnManifest = z.output<typeof returnSchema>;
export type ReturnedRating = z.output<typeof returnedRatingSchema>;
export type ReturnedRevision = z.output<typeof returnedRevisionSchema>;

export const PACKET_FILE = { format: 'earmark-packet', version: 3, what: 'packet', schema: packetSchema };
export const RETURN_FILE = {
  format: 'earmark-return',
  version: 2,
  what: 'return from a packet',
  schema: returnSchema,
};

/** The setting that marks a project as an opened packet. */
export const PACKET_ORIGIN = { name: 'packets.origin', schema: originSchema.nullable().default(null) };
