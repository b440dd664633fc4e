import { z } from 'zod';
import { RESOLUTION_STATUSES } from '../../../core/rating/resolution';
import { handler } from '../../app/handler';
import { scoresSchema } from '../setup/rubric-schema';
import { recordAppeal, speakerLockRubric } from './appeal';
import { writeCandidateReports } from './candidate-reports';
import { lockRound } from './lock';
import { responsesWithStatus, resultsOverview, searchSpeakerResults } from './overview';

export const resultHandlers = {
  'results.overview': handler({
    input: z.object({}),
    run: (_input, { project }) => resultsOverview(project.db),
  }),

  'results.withStatus': handler({
    input: z.object({ status: z.enum(RESOLUTION_STATUSES) }),
    run: ({ status }, { project }) => responsesWithStatus(project.db, status),
  }),

  'results.speakers': handler({
    input: z.object({ search: z.string().default('') }),
    run: ({ search }, { project }) => searchSpeakerResults(project.db, search),
  }),

  'results.lock': handler({
    writes: true,
    input: z.object({}),
    run: (_input, context) => lockRound(context),
  }),

  /** With a `code`, the response becomes one that cannot be scored. */
  'results.appeal': handler({
    writes: true,
    input: z.object({
      id: z.string(),
      scores: scoresSchema.default({}),
      code: z.string().nullable().default(null),
      reason: z.string().trim().min(1, 'Give the reason for the appeal.'),
    }),
    run: (appeal, context) => recordAppeal(context, appeal),
  }),

  'results.speakerLockRubric': handler({
    input: z.object({ id: z.string() }),
    run: ({ id }, { project }) => speakerLockRubric(project.db, id),
  }),

  'results.reports': handler({
    input: z.object({ out: z.string().min(1), speaker: z.string().optional() }),
    run: ({ out, speaker }, context) => writeCandidateReports(context, out, speaker),
  }),
};
