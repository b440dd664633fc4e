import { z } from 'zod';
import { Refusal } from '../../../core/refusal';
import { counted } from '../../../core/report/format';
import type { Context } from '../../app/handler';
import type { Database } from '../../database/database';
import { readSetting, writeSetting } from '../../database/settings';
import { seal } from '../../files/sealed';
import { writeAtomically } from '../../files/write';
import { countTranscriptDrafts } from '../../responses/sql/drafts';
import { revisionsOf } from '../../transcripts/sql/revisions';
import { assignmentsBy } from '../sql/assignments';
import { ratingHistoryOf } from '../sql/ratings';
import { PACKET_ORIGIN, RETURN_FILE, type ReturnManifest } from './format';

export interface ReturnCounts {
  readonly ratings: number;
  /** Transcripts, however many revisions each has. */
  readonly revisions: number;
}

/** How many ratings and transcripts an opened packet's last return held. */
const RETURNED_COUNT = { name: 'packets.returned', schema: z.number().default(0) };

/** A return holds all the work done so far, sent before or not, so that a lost one does no harm. */
export async function writeReturn({ project: { db }, notify }: Context, out: string): Promise<ReturnCounts> {
  const work = await workDone(db);
  const { format, version } = RETURN_FILE;
  const sealed = await seal({ format, version, ...work }, [], { recipient: work.origin.recipient });
  await writeAtomically(out, sealed, { isPrivate: true });
  await writeSetting(db, RETURNED_COUNT, sizeOf(work));

  const drafts = await countTranscriptDrafts(db);
  if (drafts > 0) {
    notify(`The file lacks ${counted(drafts, 'draft')} that you have not saved. Save, and send back again.`);
  }
  const transcribed = new Set(work.revisions.map(({ assignment_id }) => assignment_id));
  return { ratings: work.ratings.length, revisions: transcribed.size };
}

/** How many ratings and transcripts of an opened packet no return holds yet. */
export async function countUnreturned(db: Database): Promise<number> {
  const work = await workDone(db);
  const returned = await readSetting(db, RETURNED_COUNT);
  return sizeOf(work) - returned;
}

function sizeOf({ ratings, revisions }: ReturnManifest): number {
  return ratings.length + revisions.length;
}

async function workDone(db: Database): Promise<ReturnManifest> {
  const origin = await readSetting(db, PACKET_ORIGIN);
  if (!origin) throw new Refusal('This is a project, not an opened packet.');

  const history = await ratingHistoryOf(db, origin.person);
  const ratings = history.map((rating) => ({ ...rating, notes: JSON.parse(rating.notes) }));

  const assignments = await assignmentsBy(db, 'person_id', [origin.person]);
  const assignmentIds = new Map(assignments.map(({ response_key, id }) => [response_key, id]));
  const allRevisions = await revisionsOf(db, [...assignmentIds.keys()]);
  // A transcript with no author is one that came in the packet.
  const revisions = allRevisions
    .filter(({ author_id }) => author_id !== null)
    .map((revision) => ({
      ...revision,
      assignment_id: assignmentIds.get(revision.response_key),
      overrides: JSON.parse(revision.overrides),
    }));

  // Parsing drops the columns that a return does not carry.
  return RETURN_FILE.schema.parse({ origin, ratings, revisions });
}
