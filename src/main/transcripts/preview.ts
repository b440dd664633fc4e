import type { Context } from '../app/handler';
import { requirePermittedResponse } from '../responses/access';
import { summaryOf } from '../responses/sql/summaries';
import { machineView, type MachineView } from '../responses/views';
import { findUnknownWords, type UnknownWord } from './dictionary/unknown-words';
import { reanalyze } from './reanalysis';
import type { EditedTranscript } from './schemas';

interface TranscriptPreview extends MachineView {
  /** Why the response could not be scored. */
  readonly reason: string | null;
  readonly unknownWords: readonly UnknownWord[];
  readonly recognized: string | null;
}

/** The times, features and scores that this text would give. It stores nothing. */
export async function previewTranscript(
  context: Context,
  token: string,
  transcript: EditedTranscript,
): Promise<TranscriptPreview> {
  const { db } = context.project;
  const found = await requirePermittedResponse(context, token);
  const response = await summaryOf(db, found);
  const { analysis } = await reanalyze(context, response, transcript);

  const unknownWords = await findUnknownWords(context, transcript.text);
  const view = await machineView(context, response, {
    ...analysis.main,
    words: analysis.main.words.split(' ').filter(Boolean),
    embedding: analysis.embedding,
    isScorable: analysis.status === 'analyzed',
  });
  return { ...view, reason: analysis.reason, unknownWords, recognized: analysis.recognized?.text ?? null };
}
