import { z } from 'zod';
import { STAFF_OR_VISITOR } from '../../app/actor';
import { handler } from '../../app/handler';
import { tableChoicesSchema } from '../../files/tables/choices';
import { studyFileErrors } from './files';
import { studyProjectErrors } from './project';

export const wordErrorHandlers = {
  /** Needs no project. */
  'errors.ofFiles': handler({
    roles: STAFF_OR_VISITOR,
    input: tableChoicesSchema.extend({
      reference: z.string(),
      hypothesis: z.string(),
      rival: z.string().optional(),
      verbatim: z.boolean().default(true),
      fragments: z.boolean().optional(),
      optionalWords: z.boolean().optional(),
      characters: z.boolean().optional(),
    }),
    run: (request, context) => studyFileErrors(context, request),
  }),

  'errors.ofProject': handler({
    input: z.object({
      against: z.enum(['corrected', 'reference', 'annotators']).default('corrected'),
      verbatim: z.boolean().default(true),
    }),
    run: (request, context) => studyProjectErrors(context, request),
  }),
};
