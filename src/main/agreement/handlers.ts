import { z } from 'zod';
import { STAFF_OR_VISITOR } from '../app/actor';
import { handler } from '../app/handler';
import { statedScaleSchema, tableChoicesSchema } from '../files/tables/choices';
import { studyAgreement } from './evaluate';
import { listStudyFilters } from './project/filters';
import { planTableStudy } from './table/study';

const tableStudySchema = tableChoicesSchema.extend({
  table: z.string(),
  raters: z
    .array(z.string().min(1))
    .min(1)
    .refine((names) => new Set(names).size === names.length, 'A rater is named twice.')
    .optional(),
  trait: z.string().optional(),
  machine: z.string().optional(),
  rival: z.string().optional(),
  groups: z.array(z.string()).optional(),
  smallestGroup: z.int().min(2).optional(),
  scale: statedScaleSchema.optional(),
  variables: z.array(z.string()).optional(),
  includeAssisted: z.boolean().optional(),
  includeTargeted: z.boolean().optional(),
});

export const agreementHandlers = {
  'agreement.evaluate': handler({
    roles: STAFF_OR_VISITOR,
    input: tableStudySchema.extend({
      /** Without it, the open project. */
      table: z.string().optional(),
      prompt: z.string().optional(),
      within: z.tuple([z.string(), z.string()]).optional(),
      from: z.iso.date().optional(),
      to: z.iso.date().optional(),
    }),
    run: (request, context) => studyAgreement(context, request),
  }),

  'agreement.plan': handler({
    roles: STAFF_OR_VISITOR,
    input: tableStudySchema,
    run: ({ table, ...options }) => planTableStudy(table, options),
  }),

  'agreement.filters': handler({
    input: z.object({}),
    run: (_input, { project }) => listStudyFilters(project.db),
  }),
};
