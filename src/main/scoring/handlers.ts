import { z } from 'zod';
import { FEATURE_SET_NAMES } from '../../core/features/catalogue';
import { LEARNER_NAMES } from '../../core/scoring/learners';
import { handler } from '../app/handler';
import { tableChoicesSchema } from '../files/tables/choices';
import { importWordList, previewWordList } from './imported-list';
import { scoreProject } from './machine-scores';
import { listScoringModels } from './model-choice';
import { pronunciationFeedback } from './pronunciation';
import { studyScoringModels, trainScoringModel } from './training';

const wordListSchema = tableChoicesSchema.extend({ path: z.string() });

const trainingOptions = z.object({
  learner: z.enum(LEARNER_NAMES).default('ridge'),
  features: z.enum(FEATURE_SET_NAMES).default('standard'),
  per: z.enum(['all', 'task', 'prompt']).default('all'),
  /** `recognized` ignores corrected transcripts and reference texts. */
  source: z.enum(['best', 'recognized']).default('best'),
  trait: z.string().optional(),
});

export const scoringHandlers = {
  'scoring.train': handler({
    writes: true,
    input: trainingOptions.extend({ out: z.string().min(1) }),
    run: (options, context) => trainScoringModel(context, options),
  }),

  'scoring.study': handler({
    input: trainingOptions,
    run: (options, context) => studyScoringModels(context, options),
  }),

  'scoring.score': handler({
    writes: true,
    input: z.object({ path: z.string().optional(), id: z.string().optional() }),
    run: (model, context) => scoreProject(context, model),
  }),

  'scoring.models': handler({
    input: z.object({}),
    run: (_input, context) => listScoringModels(context),
  }),

  'scoring.pronunciation': handler({
    input: z.object({ id: z.string() }),
    run: ({ id }, { project }) => pronunciationFeedback(project.db, id),
  }),

  'scoring.importList': handler({
    writes: true,
    input: wordListSchema,
    run: ({ path, ...choices }, context) => importWordList(context, path, choices),
  }),

  'scoring.previewList': handler({
    input: wordListSchema,
    run: ({ path, ...choices }) => previewWordList(path, choices),
  }),
};
