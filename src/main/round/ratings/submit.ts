import { existsSync } from 'node:fs';
import { hasListened } from '../../../core/rating/listening';
import { Refusal } from '../../../core/refusal';
import { authorOf } from '../../app/actor';
import type { Context } from '../../app/handler';
import { compute } from '../../compute/compute';
import { transact, type Database } from '../../database/database';
import { recordingPath, type Project } from '../../database/project';
import { readSetting } from '../../database/settings';
import { clipOf } from '../../responses/recordings';
import { requireResponse } from '../../responses/sql/responses';
import { summariesByKey, summaryOf } from '../../responses/sql/summaries';
import type { MachineView } from '../../responses/views';
import { listAnchors } from '../anchors';
import { showsMachineAfterSubmitting } from '../blindness';
import { readRubricHistory } from '../setup/rubric-history';
import { RATING_RULES } from '../setup/rules';
import type { Anchor } from '../sql/anchors';
import { recordShowing, setAssignmentState, type Assignment } from '../sql/assignments';
import { keysNotYetScored, requireOwnBundle } from './access';
import { dropRatingDraft } from './drafts';
import { enterRatings } from './enter';
import type { RatingEntry } from './entry';
import { entryFromForm, requireUsableVersion, type RatingFormValues } from './form';
import { machineViewForRater } from './rater-view';

/** What a rater is shown once their rating is in. */
export interface RatingFeedback {
  /** After a calibration rating. */
  readonly agreed: Pick<Anchor, 'scores' | 'feedback'> | null;
  /** Where the rules show the machine's view after submitting. */
  readonly revealed: MachineView | null;
}

/** Gives every response of the bundle the same rating. It is on disk when this returns. */
export async function submitRating(
  context: Context,
  bundle: string,
  form: RatingFormValues,
): Promise<RatingFeedback> {
  const { project } = context;
  const person = authorOf(context.actor);
  const { mustListen, visibility } = await readSetting(project.db, RATING_RULES);
  if (mustListen && form.code === null) {
    const assignments = await requireOwnBundle(project.db, person, bundle);
    await requireListened(context, assignments, form);
  }

  const first = await transact(project.db, async (db) => {
    const assignments = await requireOwnBundle(db, person, bundle);
    const [first] = assignments;
    const isUnanswerable = await isCalibrationWithoutRecording(db, project, first);
    if (isUnanswerable) await setAssignmentState(db, [first], 'withdrawn');
    else await rateBundle(db, assignments, form);

    if (showsMachineAfterSubmitting(visibility, first.purpose)) {
      await recordShowing(
        db,
        assignments.map(({ id }) => id),
        { saw_machine_score: 1 },
      );
    }
    return first;
  });
  return feedbackOn(context, first, showsMachineAfterSubmitting(visibility, first.purpose));
}

/** A revision of scores needs no listening, and nor does a response that has no recording. */
async function requireListened(
  context: Context,
  assignments: readonly Assignment[],
  form: RatingFormValues,
): Promise<void> {
  const keys = await keysNotYetScored(context.project.db, assignments);
  const responses = await summariesByKey(context.project.db, keys);
  for (const response of responses.values()) {
    const clip = clipOf(context.project, response);
    if (!clip) continue;
    const duration = response.duration ?? (await compute(context, 'clipSeconds', clip).catch(() => Infinity));
    if (!hasListened(form.played[response.token] ?? [], duration)) {
      throw new Refusal(
        'Listen to all of it first. If it cannot be played, choose the reason under the scales.',
      );
    }
  }
}

/** Nobody could score it, so it must not count against the rater. */
async function isCalibrationWithoutRecording(
  db: Database,
  project: Project,
  assignment: Assignment,
): Promise<boolean> {
  if (assignment.purpose !== 'calibration') return false;
  const { recording } = await requireResponse(db, 'key', assignment.response_key);
  return recording !== null && !existsSync(recordingPath(project, recording));
}

/** Each rating records the rubric and the help that were shown with it, whatever the rules have become since. */
async function rateBundle(
  db: Database,
  assignments: readonly Assignment[],
  form: RatingFormValues,
): Promise<void> {
  const history = await readRubricHistory(db);
  const entries: RatingEntry[] = [];
  for (const assignment of assignments) {
    const { token } = await requireResponse(db, 'key', assignment.response_key);
    entries.push({
      ...entryFromForm(form, token),
      response_key: assignment.response_key,
      rater_id: assignment.person_id,
      assignment_id: assignment.id,
      purpose: assignment.purpose,
      rubric_version_id: requireUsableVersion(history, form, assignment.shown_rubric_id),
      saw_machine_score: assignment.saw_machine_score,
    });
  }
  await enterRatings(db, entries, 'window');
  for (const { person_id, response_key } of assignments) await dropRatingDraft(db, person_id, response_key);
}

async function feedbackOn(
  context: Context,
  assignment: Assignment,
  showsMachine: boolean,
): Promise<RatingFeedback> {
  const { db } = context.project;
  if (showsMachine) {
    const response = await requireResponse(db, 'key', assignment.response_key);
    const summary = await summaryOf(db, response);
    return { agreed: null, revealed: await machineViewForRater(context, summary) };
  }

  const anchors = assignment.purpose === 'calibration' ? await listAnchors(db) : [];
  const anchor = anchors.find(({ responseKey }) => responseKey === assignment.response_key);
  return { agreed: anchor ? { scores: anchor.scores, feedback: anchor.feedback } : null, revealed: null };
}
