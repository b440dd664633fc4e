/** What the transcript editor is sent. */
import type { Timeline } from '../../core/alignment/timeline';
import { isSameTranscript } from '../../core/text/edited-transcript';
import { inParagraphs } from '../../core/text/paragraphs';
import { authorOf } from '../app/actor';
import type { Context } from '../app/handler';
import type { Database } from '../database/database';
import { requirePermittedResponse } from '../responses/access';
import { readDraft, type DraftKey } from '../responses/sql/drafts';
import type { Response } from '../responses/sql/responses';
import { summaryOf, type ResponseSummary } from '../responses/sql/summaries';
import { promptView, storedTimelines, type PromptView } from '../responses/views';
import { isPacket } from '../round/packets/is-packet';
import { draftSchema, type EditedTranscript, type TranscriptDraft } from './schemas';
import { revisionsOf, signOffsOf } from './sql/revisions';

export interface RevisionView extends EditedTranscript {
  readonly id: string;
  readonly author: string | null;
  readonly at: string;
  readonly isInForce: boolean;
  readonly isFinished: boolean;
  readonly signedBy: readonly string[];
}

interface TranscriptView {
  /** That of `saved`, which serves until the recording has been analysed again. */
  readonly timeline: Timeline | null;
  /** Of the response. */
  readonly id: string;
  readonly hasAudio: boolean;
  /** In seconds. Null until it has been analysed. */
  readonly duration: number | null;
  readonly prompt: PromptView;
  /** The oldest comes first. */
  readonly revisions: readonly RevisionView[];
  readonly inForce: RevisionView | null;
  /** The revision in force or, before the first, the recognised text. */
  readonly saved: EditedTranscript;
  /** The id of the revision in force, which an edit starts from. */
  readonly parent: string | null;
  /** What this person typed and did not save. */
  readonly draft: TranscriptDraft | null;
  /** False in a packet, which is used without models. */
  readonly canAlign: boolean;
}

export async function openTranscript(context: Context, token: string): Promise<TranscriptView> {
  const { db } = context.project;
  const found = await requirePermittedResponse(context, token);
  const response = await summaryOf(db, found);
  const { revisions, inForce, saved } = await savedTranscripts(db, response);
  const stored = await readDraft(db, draftKey(authorOf(context.actor), response));
  const draft = stored === null ? null : draftSchema.parse(stored);
  return {
    timeline: await savedTimeline(db, response),
    id: response.id,
    hasAudio: response.recording !== null,
    duration: response.duration,
    prompt: await promptView(db, response),
    revisions,
    inForce,
    saved,
    parent: response.revision_id,
    draft: draft && !isSameTranscript(draft, saved) ? draft : null,
    canAlign: !(await isPacket(db)),
  };
}

/** What has been saved of a response. */
export async function savedTranscripts(
  db: Database,
  response: ResponseSummary,
): Promise<Pick<TranscriptView, 'revisions' | 'inForce' | 'saved'>> {
  const revisions = await revisionViews(db, response);
  const inForce = revisions.find(({ isInForce }) => isInForce) ?? null;
  const saved = inForce ?? { text: inParagraphs(response.recognized ?? ''), overrides: [] };
  return { revisions, inForce, saved };
}

async function revisionViews(db: Database, response: Response): Promise<RevisionView[]> {
  const revisions = await revisionsOf(db, [response.key]);
  const ids = revisions.map(({ id }) => id);
  const signOffs = await signOffsOf(db, ids);
  return revisions.map(({ id, author_id, created_at, text, overrides, is_finished }) => ({
    id,
    text,
    author: author_id,
    at: created_at,
    overrides: JSON.parse(overrides),
    isInForce: id === response.revision_id,
    isFinished: is_finished === 1,
    signedBy: signOffs.filter(({ revision_id }) => revision_id === id).map(({ person_id }) => person_id),
  }));
}

/** Before the first revision, the main timeline may be that of the reference text, which is not what the editor shows. */
async function savedTimeline(db: Database, response: ResponseSummary): Promise<Timeline | null> {
  const timelines = await storedTimelines(db, response);
  if (!timelines) return null;
  return response.revision_id ? timelines.main : timelines.recognized;
}

export function draftKey(person: string, response: Response): DraftKey {
  return { person, responseKey: response.key, kind: 'transcript' };
}
