import { z } from 'zod';
import { handler } from '../app/handler';
import { ratingFormSchema } from '../round/ratings/form';
import { channelAudio, chooseChannel, countChannels } from './channels';
import { responseFilterSchema } from './filter';
import { responseListPage } from './list';
import { cohortNorms } from './norms';
import { reviewResponse } from './review';
import { intervalSchema, nameSchema } from './schemas';
import { splitResponse } from './segmentation';
import { countByStatus } from './sql/summaries';
import { rateAsStaff } from './staff-rating';

const byId = z.object({ id: z.string() });
const byChannel = byId.extend({ channel: z.int().min(0).nullable() });

export const responseHandlers = {
  'responses.counts': handler({
    input: z.object({}),
    run: (_input, { project }) => countByStatus(project.db),
  }),

  'responses.list': handler({
    input: responseFilterSchema.extend({
      /** The key of the last row of the page before. */
      after: z.int().default(0),
      limit: z.int().min(1).max(1000).default(100),
    }),
    run: ({ after, limit, ...filter }, { project }) => responseListPage(project.db, filter, after, limit),
  }),

  'responses.review': handler({
    input: byId,
    run: ({ id }, context) => reviewResponse(context, id),
  }),

  'responses.norms': handler({
    input: byId,
    run: ({ id }, context) => cohortNorms(context, id),
  }),

  'responses.rate': handler({
    writes: true,
    input: byId.extend({
      form: ratingFormSchema,
      purpose: z.enum(['live', 'adjudication']),
      rubricId: z.string().optional(),
    }),
    run: (rating, context) => rateAsStaff(context, rating),
  }),

  'responses.channels': handler({
    input: byId,
    run: ({ id }, context) => countChannels(context, id),
  }),

  'responses.channelAudio': handler({
    input: byChannel,
    run: ({ id, channel }, context) => channelAudio(context, id, channel),
  }),

  'responses.setChannel': handler({
    writes: true,
    input: byChannel,
    run: ({ id, channel }, context) => chooseChannel(context, id, channel),
  }),

  'responses.split': handler({
    writes: true,
    roles: ['staff', 'annotator'],
    input: z.object({
      token: z.string(),
      parts: z.array(z.object({ prompt: nameSchema, span: intervalSchema })).min(1),
    }),
    run: ({ token, parts }, context) => splitResponse(context, token, parts),
  }),
};
