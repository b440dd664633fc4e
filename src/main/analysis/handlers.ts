import { z } from 'zod';
import { STAFF_OR_VISITOR } from '../app/actor';
import { handler } from '../app/handler';
import { analyzeProject } from './catch-up';
import { rememberedSettings } from './overrides';
import { analysisSettingsSchema } from './settings';
import { analyzeShard } from './shards/analyze';
import { mergeShards } from './shards/merge';

/** What is not given stays as the project remembers it. `adaptation` is a file, or null to switch it off. */
const runOptions = analysisSettingsSchema.partial().extend({
  pauses: analysisSettingsSchema.shape.pauses.partial().optional(),
  cores: z.int().min(1).optional(),
});

export const analysisHandlers = {
  'analysis.settings': handler({
    input: z.object({}),
    run: (_input, { project }) => rememberedSettings(project.db),
  }),

  'analysis.run': handler({
    writes: true,
    input: runOptions.extend({ score: z.boolean().default(false) }),
    run: (request, context) => analyzeProject(context, request),
  }),

  /** The project need not be open. */
  'analysis.shard': handler({
    roles: STAFF_OR_VISITOR,
    input: runOptions
      .extend({
        folder: z.string().optional(),
        index: z.int().min(1),
        count: z.int().min(1),
        out: z.string().min(1),
      })
      .refine(({ index, count }) => index <= count, 'A shard is numbered from 1 to the number of shards.'),
    run: (request, context) => analyzeShard(context, request),
  }),

  'analysis.merge': handler({
    writes: true,
    input: z.object({ paths: z.array(z.string()).min(1) }),
    run: ({ paths }, context) => mergeShards(context, paths),
  }),
};
