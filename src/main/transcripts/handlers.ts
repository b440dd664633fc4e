import { z } from 'zod';
import { FORMAT_NAMES } from '../../core/formats/transcript-formats';
import { compareTranscripts } from '../../core/text/transcript-comparison';
import { handler } from '../app/handler';
import { saveTranscript, saveTranscriptDraft, signOffTranscript } from './editing';
import { exportOwnTranscripts, listTranscripts } from './lists';
import { previewTranscript } from './preview';
import { refreshAnalysis } from './reanalysis';
import { draftSchema, transcriptSchema } from './schemas';
import { alignStretch } from './stretch';
import { openTranscript } from './transcript-view';

const roles = ['staff', 'annotator'] as const;
const byToken = z.object({ token: z.string() });
const edit = byToken.extend(transcriptSchema.shape);

export const transcriptHandlers = {
  'transcripts.queue': handler({
    roles,
    input: z.object({
      list: z.enum(['to-do', 'own', 'to-check']).default('to-do'),
      order: z.enum(['confidence', 'prompt', 'random']).default('confidence'),
      search: z.string().trim().max(200).default(''),
    }),
    run: (choice, context) => listTranscripts(context, choice),
  }),

  'transcripts.open': handler({
    roles,
    input: byToken,
    run: ({ token }, context) => openTranscript(context, token),
  }),

  'transcripts.draft': handler({
    roles,
    writes: true,
    input: byToken.extend(draftSchema.shape),
    run: ({ token, ...draft }, context) => saveTranscriptDraft(context, token, draft),
  }),

  'transcripts.preview': handler({
    roles,
    input: edit,
    run: ({ token, ...transcript }, context) => previewTranscript(context, token, transcript),
  }),

  /** Times some words within a stretch of the recording, counting from its start. */
  'transcripts.alignStretch': handler({
    roles,
    input: edit.extend({ samples: z.instanceof(Float32Array), sampleRate: z.int().min(1000) }),
    run: ({ token, ...stretch }, context) => alignStretch(context, token, stretch),
  }),

  'transcripts.difference': handler({
    roles,
    input: z.object({ from: z.string(), to: z.string() }),
    run: async ({ from, to }) => compareTranscripts(to, from),
  }),

  'transcripts.save': handler({
    roles,
    writes: true,
    input: edit.extend({ parent: z.string().nullable(), isFinished: z.boolean().default(true) }),
    run: ({ token, ...revision }, context) => saveTranscript(context, token, revision),
  }),

  /** It follows a save, and is a call of its own so that nobody waits for it. */
  'transcripts.analyze': handler({
    roles,
    writes: true,
    input: byToken,
    run: ({ token }, context) => refreshAnalysis(context, token),
  }),

  'transcripts.signOff': handler({
    roles,
    writes: true,
    input: byToken.extend({ revision: z.string() }),
    run: ({ token, revision }, context) => signOffTranscript(context, token, revision),
  }),

  'transcripts.exportOwn': handler({
    roles,
    input: z.object({ format: z.enum(FORMAT_NAMES), out: z.string().min(1) }),
    run: ({ format, out }, context) => exportOwnTranscripts(context, format, out),
  }),
};
