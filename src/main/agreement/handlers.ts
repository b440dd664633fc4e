import { z } from 'zod';
import { STAFF_OR_VISITOR } from '../app/actor';
import { handler } from '../app/handler';
import { studyAgreement } from './evaluate';
import { listStudyFilters } from './project/filters';

export const agreementHandlers = {
  'agreement.evaluate': handler({
    roles: STAFF_OR_VISITOR,
    input: z.object({
      /** Without it, the open project. */
      table: z.string().optional(),
      raters: z.array(z.string().min(1)).min(1).optional(),
      trait: z.string().optional(),
      machine: z.string().optional(),
      rival: z.string().optional(),
      groups: z.array(z.string()).optional(),
      smallestGroup: z.int().min(2).optional(),
      scale: z.object({ min: z.number(), max: z.number(), step: z.number().min(0) }).optional(),
      variables: z.array(z.string()).optional(),
      encoding: z.string().optional(),
      prompt: z.string().optional(),
      within: z.tuple([z.string(), z.string()]).optional(),
      from: z.iso.date().optional(),
      to: z.iso.date().optional(),
      includeAssisted: z.boolean().optional(),
      includeTargeted: z.boolean().optional(),
    }),
    run: (request, context) => studyAgreement(context, request),
  }),

  'agreement.filters': handler({
    input: z.object({}),
    run: (_input, { project }) => listStudyFilters(project.db),
  }),
};
