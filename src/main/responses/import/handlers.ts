import { z } from 'zod';
import { STAFF_OR_VISITOR } from '../../app/actor';
import { handler } from '../../app/handler';
import { statedScaleSchema, tableChoicesSchema } from '../../files/tables/choices';
import { previewImport } from './preview';
import { runImport } from './run';

/** The paths to read, and the fields of `ImportOptions`. */
const importSchema = tableChoicesSchema.extend({
  paths: z.array(z.string().min(1)).min(1),
  pattern: z.string().optional(),
  channel: z.int().min(1).optional(),
  raters: z.array(z.string()).optional(),
  trait: z.string().min(1).optional(),
  scale: statedScaleSchema.optional(),
  transcripts: z.boolean().optional(),
  tier: z.string().optional(),
  candidate: z.array(z.string()).optional(),
  examiner: z.array(z.string()).optional(),
  candidates: z.array(z.object({ id: z.string(), name: z.string() })).optional(),
});

export const importHandlers = {
  'import.preview': handler({
    roles: STAFF_OR_VISITOR,
    input: importSchema,
    run: ({ paths, ...options }, context) => previewImport(context, paths, options),
  }),

  'import.run': handler({
    writes: true,
    roles: STAFF_OR_VISITOR,
    input: importSchema.extend({ folder: z.string().min(1).optional() }),
    run: ({ paths, folder, ...options }, context) => runImport(context, paths, options, folder),
  }),
};
