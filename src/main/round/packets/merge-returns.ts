import { Refusal } from '../../../core/refusal';
import { counted } from '../../../core/report/format';
import type { AuditEvent } from '../../app/audit';
import type { Context, Notify } from '../../app/handler';
import type { Database } from '../../database/database';
import { readSetting } from '../../database/settings';
import { unseal } from '../../files/sealed';
import { hasFailedCalibration } from '../calibration';
import { changeRound } from '../change';
import { describeEnteredRatings, enterRatings } from '../ratings/enter';
import type { RatingEntry } from '../ratings/entry';
import { readRubricHistory } from '../setup/rubric-history';
import { assignmentsBy, type Assignment } from '../sql/assignments';
import { knownRatingIds } from '../sql/ratings';
import { RETURN_FILE, type ReturnedRating, type ReturnManifest } from './format';
import { PACKET_KEYS } from './keys';
import { mergeRevisions } from './merge-revisions';
import type { ReturnCounts } from './write-return';

/** What was new to the project. */
export interface MergeCounts extends ReturnCounts {
  /** Ratings and revisions of responses that have been deleted since. */
  readonly dropped: number;
}

interface ReturnFile extends ReturnManifest {
  readonly path: string;
}

/** A piece of returned work, with the project's own record of what was asked for. */
interface AssignedWork<Work> {
  readonly work: Work;
  readonly assignment: Assignment;
}

/** Merging only adds, so order and repetition do not matter. It takes all the files or none. */
export async function mergeReturnFiles(context: Context, paths: readonly string[]): Promise<MergeCounts> {
  const files: ReturnFile[] = [];
  for (const path of paths) files.push(await readReturn(context.project.db, path));
  const people = [...new Set(files.map(({ origin }) => origin.person))];

  function describe(merged: MergeCounts): AuditEvent {
    const contents = `${counted(merged.ratings, 'rating')} and ${counted(merged.revisions, 'transcript')}`;
    return { sentence: `Merged ${contents} from ${people.join(', ')}`, details: { ...merged, people } };
  }
  return changeRound(context, (db) => mergeAll(db, files, context.notify), describe, { mayBlank: true });
}

async function mergeAll(db: Database, files: readonly ReturnFile[], notify: Notify): Promise<MergeCounts> {
  const total = { ratings: 0, revisions: 0, dropped: 0 };
  // Calibration goes in first, from every file, since it decides whether a rater's other ratings are taken.
  for (const file of files) total.ratings += await mergeCalibration(db, file);
  for (const file of files) {
    const { ratings, revisions, dropped } = await mergeOne(db, file, notify);
    total.ratings += ratings;
    total.revisions += revisions;
    total.dropped += dropped;
  }
  return total;
}

async function readReturn(db: Database, path: string): Promise<ReturnFile> {
  const keys = await readSetting(db, PACKET_KEYS);
  const ifLocked = 'it comes from another project, or it is a packet and not its return';
  const { manifest } = await unseal(path, RETURN_FILE, keys, ifLocked);
  if (manifest.origin.recipient !== keys?.recipient) throw new Refusal(`${path} comes from another project.`);
  return { ...manifest, path };
}

async function assignmentsOfReturn(db: Database, { origin }: ReturnFile): Promise<Map<string, Assignment>> {
  const assignments = await assignmentsBy(db, 'person_id', [origin.person]);
  return new Map(assignments.map((assignment) => [assignment.id, assignment]));
}

async function mergeCalibration(db: Database, file: ReturnFile): Promise<number> {
  const ratings = matchAssignments(file.ratings, await assignmentsOfReturn(db, file));
  const calibration = ratings.filter(({ assignment }) => assignment.purpose === 'calibration');
  const { stored } = await enterRatings(
    db,
    calibration.map((rating) => returnedEntry(rating, file)),
    'return',
  );
  return stored;
}

async function mergeOne(db: Database, file: ReturnFile, notify: Notify): Promise<MergeCounts> {
  const { person } = file.origin;
  const assignments = await assignmentsOfReturn(db, file);
  const ratings = matchAssignments(file.ratings, assignments);
  const revisions = matchAssignments(file.revisions, assignments);

  const entries = ratings
    .filter(({ assignment }) => assignment.purpose !== 'calibration')
    .map((rating) => returnedEntry(rating, file));
  const newRatings = await mergeRatings(db, person, entries, notify);
  const newRevisions = await mergeRevisions(db, revisions, person, notify);

  const dropped = file.ratings.length + file.revisions.length - ratings.length - revisions.length;
  return { ratings: newRatings, revisions: newRevisions, dropped };
}

/** The work of a rater who has failed calibration stays in the return, until staff decide. Returns how many were new. */
async function mergeRatings(
  db: Database,
  person: string,
  entries: readonly RatingEntry[],
  notify: Notify,
): Promise<number> {
  if (await hasFailedCalibration(db, person)) {
    const known = await knownRatingIds(
      db,
      entries.map(({ id }) => id),
    );
    const held = counted(entries.length - known.size, 'other rating was', 'other ratings were');
    notify(
      `${person} did not pass calibration, so ${held} not taken. Keep the return: once you waive calibration, or they pass it, merge it again.`,
    );
    return 0;
  }

  const entered = await enterRatings(db, entries, 'return');
  for (const sentence of describeEnteredRatings(entered)) notify(`From ${person}: ${sentence}`);
  const { isOutdated } = await readRubricHistory(db);
  const outdated = entries.filter(
    ({ rubric_version_id, code }) => code === null && isOutdated(rubric_version_id),
  );
  if (entered.stored > 0 && outdated.length > 0) {
    notify(
      `From ${person}: ${counted(outdated.length, 'rating is', 'ratings are')} on an earlier rubric's scales, and cannot count in full.`,
    );
  }
  return entered.stored;
}

/** It leaves out work for which the person has no assignment. */
function matchAssignments<Work extends { assignment_id: string }>(
  returned: readonly Work[],
  assignments: ReadonlyMap<string, Assignment>,
): AssignedWork<Work>[] {
  return returned.flatMap((work) => {
    const assignment = assignments.get(work.assignment_id);
    return assignment ? [{ work, assignment }] : [];
  });
}

/** The response and the purpose are taken from the assignment, since the packet did not know them. */
function returnedEntry(
  { work, assignment }: AssignedWork<ReturnedRating>,
  { path }: ReturnFile,
): RatingEntry {
  return {
    ...work,
    place: `${path} holds a rating that cannot be right`,
    response_key: assignment.response_key,
    purpose: assignment.purpose,
    rater_id: assignment.person_id,
    notes: JSON.stringify(work.notes),
  };
}
