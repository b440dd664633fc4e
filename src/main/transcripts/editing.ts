/** The acts of an annotator: typing a draft, saving it, finishing, and signing off a colleague's transcript. */
import { randomUUID } from 'node:crypto';
import { Refusal } from '../../core/refusal';
import { isSameTranscript } from '../../core/text/edited-transcript';
import { tokenize } from '../../core/text/tokens';
import { authorOf } from '../app/actor';
import { logged } from '../app/audit';
import { requireConfirmation, type Context } from '../app/handler';
import { transact, type Database } from '../database/database';
import { requirePermittedResponse } from '../responses/access';
import { writeDraft } from '../responses/sql/drafts';
import { requireResponse, type Response } from '../responses/sql/responses';
import { summaryOf } from '../responses/sql/summaries';
import { isPacket } from '../round/packets/is-packet';
import { assignmentsBy, setAssignmentState } from '../round/sql/assignments';
import type { TranscriptDraft } from './schemas';
import { addRevisions, addSignOff } from './sql/revisions';
import { draftKey, savedTranscripts } from './transcript-view';

interface TranscriptToSave extends TranscriptDraft {
  /** Without this, the response stays in its annotator's queue. */
  readonly isFinished: boolean;
}

interface SavedRevision {
  /** Of the revision that is now in force, if there is one. */
  readonly id: string | null;
  /** False where nothing had changed, so that the revision, its author and its sign-offs stand. */
  readonly isNew: boolean;
}

/** A draft that says the same as the saved transcript is no draft. */
export async function saveTranscriptDraft(
  context: Context,
  token: string,
  draft: TranscriptDraft,
): Promise<void> {
  const { db } = context.project;
  const author = authorOf(context.actor);
  const found = await requirePermittedResponse(context, token);
  const response = await summaryOf(db, found);
  const { saved } = await savedTranscripts(db, response);
  await writeDraft(db, draftKey(author, response), isSameTranscript(draft, saved) ? null : draft);
}

/** Puts a transcript in force. Its analysis is then pending, until `refreshAnalysis` or the next run. */
export async function saveTranscript(
  context: Context,
  token: string,
  transcript: TranscriptToSave,
): Promise<SavedRevision> {
  await requirePermittedResponse(context, token);
  const author = authorOf(context.actor);
  if (tokenize(transcript.text).length === 0) {
    throw new Refusal(
      'An empty transcript cannot be saved. If nothing is said, write [noise] or [unintelligible].',
    );
  }

  return transact(context.project.db, async (db) => {
    const response = await requireResponse(db, 'token', token);
    const saved = await putInForce(context, db, response, transcript);
    await writeDraft(db, draftKey(author, response), null);
    if (transcript.isFinished) await closeAssignments(db, response);
    return saved;
  });
}

async function putInForce(
  context: Context,
  db: Database,
  response: Response,
  transcript: TranscriptToSave,
): Promise<SavedRevision> {
  const { inForce, saved } = await savedTranscripts(db, await summaryOf(db, response));
  const isUnchanged = isSameTranscript(saved, transcript);
  if (isUnchanged) {
    // A packet brings the recogniser's text as a revision of nobody's, which nobody has finished.
    const isOnlyProposed = inForce?.author === null && (await isPacket(db));
    const wasFinished = inForce?.isFinished && !isOnlyProposed;
    if (wasFinished || !transcript.isFinished) return { id: response.revision_id, isNew: false };
  }
  if (!isUnchanged && inForce && inForce.id !== transcript.parent) {
    const newer =
      inForce.author === null ? 'A transcript was imported' : `${inForce.author} has saved a transcript`;
    requireConfirmation(context, [
      `${newer} since you began. Yours would take its place, and it would stay among the revisions.`,
    ]);
  }

  const id = randomUUID();
  await addRevisions(db, [
    {
      id,
      response_key: response.key,
      parent_id: inForce?.id ?? null,
      author_id: authorOf(context.actor),
      created_at: new Date().toISOString(),
      text: transcript.text,
      overrides: JSON.stringify(transcript.overrides),
      is_finished: transcript.isFinished ? 1 : 0,
    },
  ]);
  return { id, isNew: true };
}

async function closeAssignments(db: Database, response: Response): Promise<void> {
  const assignments = await assignmentsBy(db, 'response_key', [response.key]);
  const open = assignments.filter(({ purpose, state }) => purpose === 'transcription' && state === 'open');
  await setAssignmentState(db, open, 'done');
}

/** Records that a second person has checked a revision, which must be the one in force. */
export async function signOffTranscript(context: Context, token: string, revisionId: string): Promise<void> {
  const response = await requirePermittedResponse(context, token);
  const person = authorOf(context.actor);

  async function signOff(db: Database): Promise<void> {
    const { inForce } = await savedTranscripts(db, await summaryOf(db, response));
    if (inForce?.id !== revisionId) {
      throw new Refusal('A newer transcript has been saved. Read that one before you sign it off.');
    }
    if (!inForce.isFinished) throw new Refusal('A transcript is signed off once it is finished.');
    if (inForce.author === person) {
      throw new Refusal('A transcript is signed off by someone other than its author.');
    }
    if (await isPacket(db)) {
      throw new Refusal('Transcripts are signed off in the project, and not in a packet.');
    }
    await addSignOff(db, revisionId, person);
  }

  await logged(context, signOff, () => ({
    sentence: `Signed off the transcript of "${response.id}"`,
    details: { id: response.id, revision: revisionId },
    responseKey: response.key,
  }));
}
