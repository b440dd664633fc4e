/** What the transcript editor is sent. */
import type { Timeline } from '../../core/alignment/timeline';
import { isSameTranscript } from '../../core/text/edited-transcript';
import { inParagraphs } from '../../core/text/paragraphs';
import { authorOf } from '../app/actor';
import type { Context } from '../app/handler';
import type { Database } from '../database/database';
import { readSetting } from '../database/settings';
import { requirePermittedResponse } from '../responses/access';
import { readDraft, type DraftKey } from '../responses/sql/drafts';
import type { Response } from '../responses/sql/responses';
import { summaryOf, type ResponseSummary } from '../responses/sql/summaries';
import { promptView, storedTimelines, type PromptView } from '../responses/views';
import { PACKET_ORIGIN } from '../round/packets/format';
import { draftSchema, type EditedTranscript, type TranscriptDraft } from './schemas';
import { revisionsOf, signOffsOf } from './sql/revisions';

export interface RevisionView extends EditedTranscript {
  readonly id: string;
  readonly author: string | null;
  readonly at: string;
  readonly isInForce: boolean;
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
  const revisions = await revisionViews(db, response);
  const saved = savedTranscript(response, revisions);
  const stored = await readDraft(db, draftKey(authorOf(context.actor), response));
  const draft = stored === null ? null : draftSchema.parse(stored);
  return {
    timeline: await savedTimeline(db, response),
    id: response.id,
    hasAudio: response.recording !== null,
    duration: response.duration,
    prompt: await promptView(db, response),
    revisions,
    saved,
    parent: response.revision_id,
    draft: draft && !isSameTranscript(draft, saved) ? draft : null,
    canAlign: !(await isPacket(db)),
  };
}

export async function revisionViews(db: Database, response: Response): Promise<RevisionView[]> {
  const revisions = await revisionsOf(db, [response.key]);
  const ids = revisions.map(({ id }) => id);
  const signOffs = await signOffsOf(db, ids);
  return revisions.map(({ id, author_id, created_at, text, overrides }) => ({
    id,
    text,
    author: author_id,
    at: created_at,
    overrides: JSON.parse(overrides),
    isInForce: id === response.revision_id,
    signedBy: signOffs.filter(({ revision_id }) => revision_id === id).map(({ person_id }) => person_id),
  }));
}

export function savedTranscript(
  response: ResponseSummary,
  revisions: readonly RevisionView[],
): EditedTranscript {
  const inForce = revisions.find(({ isInForce }) => isInForce);
  return inForce ?? { text: inParagraphs(response.recognized ?? ''), overrides: [] };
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

export async function isPacket(db: Database): Promise<boolean> {
  const origin = await readSetting(db, PACKET_ORIGIN);
  return origin !== null;
}
