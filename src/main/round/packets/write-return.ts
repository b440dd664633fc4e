import { z } from 'zod';
import { Refusal } from '../../../core/refusal';
import type { Database } from '../../database/database';
import { readSetting, writeSetting } from '../../database/settings';
import { seal } from '../../files/sealed';
import { writeAtomically } from '../../files/write';
import { revisionsOf } from '../../transcripts/sql/revisions';
import { assignmentsBy } from '../sql/assignments';
import { ratingHistoryOf } from '../sql/ratings';
import { PACKET_ORIGIN, RETURN_FILE, type ReturnManifest } from './format';

export interface ReturnCounts {
  readonly ratings: number;
  /** Of transcripts. */
  readonly revisions: number;
}

/** How many ratings and transcripts an opened packet's last return held. */
const RETURNED_COUNT = { name: 'packets.returned', schema: z.number().default(0) };

/** A return holds all the work done so far, sent before or not, so that a lost one does no harm. */
export async function writeReturn(db: Database, out: string): Promise<ReturnCounts> {
  const work = await workDone(db);
  const { format, version } = RETURN_FILE;
  const sealed = await seal({ format, version, ...work }, [], { recipient: work.origin.recipient });
  await writeAtomically(out, sealed, { isPrivate: true });
  await writeSetting(db, RETURNED_COUNT, sizeOf(work));
  return { ratings: work.ratings.length, revisions: work.revisions.length };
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
  const byResponse = new Map(assignments.map((assignment) => [assignment.response_key, assignment]));
  const allRevisions = await revisionsOf(db, [...byResponse.keys()]);
  // A transcript with no author is one that came in the packet.
  const revisions = allRevisions
    .filter(({ author_id }) => author_id !== null)
    .map((revision) => ({
      ...revision,
      assignment_id: byResponse.get(revision.response_key)?.id,
      is_finished: byResponse.get(revision.response_key)?.state === 'done',
      overrides: JSON.parse(revision.overrides),
    }));

  // Parsing drops the columns that a return does not carry.
  return RETURN_FILE.schema.parse({ origin, ratings, revisions });
}
