/** What the rating screen is sent. */
import { authorOf } from '../../app/actor';
import type { Context } from '../../app/handler';
import type { Database } from '../../database/database';
import { readSetting } from '../../database/settings';
import { requireResponse } from '../../responses/sql/responses';
import { summaryOf, type ResponseSummary } from '../../responses/sql/summaries';
import { machineView, promptView, type MachineView, type PromptView } from '../../responses/views';
import { showsMachineWhileRating } from '../blindness';
import { calibrationStatusOf, type CalibrationStatus } from '../calibration';
import { readRubricHistory, type RubricHistory } from '../setup/rubric-history';
import { RATING_RULES } from '../setup/rules';
import { countOpenAssignments, nextAssignments, recordShowing, type Assignment } from '../sql/assignments';
import { findPacketView } from '../sql/packet-views';
import { ratingsOf } from '../sql/ratings';
import type { RubricVersion } from '../sql/rubrics';
import { requireOwnBundle, revisableBundles, type RevisableBundle } from './access';
import { readRatingDraft } from './drafts';
import { formOfRating, underPresentRubric, type RatingFormValues } from './form';

export interface RaterView {
  readonly calibrationStatus: CalibrationStatus;
  readonly rubric: RubricVersion | null;
  /** How many assignments are still to do. */
  readonly remaining: number;
  readonly recent: readonly RevisableBundle[];
  /** Null when the queue is empty, or the rater has failed calibration. */
  readonly task: RaterTask | null;
  /** The token of the second response in the queue, so that its audio can be fetched ahead. */
  readonly upcoming: string | null;
}

/**
 * One bundle, as a rater sees it. It holds no id, speaker or other person's rating, and a check looks like
 * any response.
 */
interface RaterTask {
  readonly bundle: string;
  readonly parts: readonly RaterTaskPart[];
  readonly mustListen: boolean;
  readonly isCalibration: boolean;
  readonly isRevision: boolean;
  /** The rating that is being revised. */
  readonly stored: RatingFormValues | null;
  /** What the rater began, and did not submit. */
  readonly draft: RatingFormValues | null;
}

/** One response of a bundle. */
interface RaterTaskPart {
  readonly token: string;
  readonly hasAudio: boolean;
  readonly prompt: PromptView;
  /** The transcript, only where there is no recording to rate. */
  readonly text: string | null;
  readonly machine: MachineView | null;
}

/** Its task is the bundle that is asked for, or else the head of the rater's queue. */
export async function raterView(context: Context, requestedBundle?: string): Promise<RaterView> {
  const { db } = context.project;
  const person = authorOf(context.actor);
  const calibrationStatus = await calibrationStatusOf(db, person);
  const history = await readRubricHistory(db);
  const queue = await nextAssignments(db, person, 2);

  const bundle = requestedBundle ?? queue.at(0)?.bundle;
  const hasTask = bundle !== undefined && calibrationStatus.calibration !== 'failed';
  return {
    calibrationStatus: calibrationStatus,
    rubric: history.present,
    remaining: await countOpenAssignments(db, person),
    recent: await revisableBundles(db, person),
    task: hasTask ? await raterTask(context, person, bundle, history) : null,
    upcoming: queue.length > 1 ? await tokenOf(db, queue[1]) : null,
  };
}

async function raterTask(
  context: Context,
  person: string,
  bundle: string,
  history: RubricHistory,
): Promise<RaterTask> {
  const { db } = context.project;
  const assignments = await requireOwnBundle(db, person, bundle);
  const [first] = assignments;
  const { visibility, mustListen } = await readSetting(db, RATING_RULES);

  const showsMachine = showsMachineWhileRating(visibility, first.purpose);
  const parts: RaterTaskPart[] = [];
  for (const { response_key } of assignments) parts.push(await taskPart(context, response_key, showsMachine));
  await recordWhatIsShown(db, assignments, history.present?.id ?? null, showsMachine);

  const stored = await storedForm(db, assignments, parts, history);
  const draft = await readRatingDraft(db, person, first.response_key, history);
  return {
    bundle,
    parts,
    mustListen: mustListen && stored?.code !== null,
    isCalibration: first.purpose === 'calibration',
    isRevision: stored !== null,
    stored,
    draft: draft && { ...draft, notes: draft.notes.map((note) => ({ token: parts[0].token, ...note })) },
  };
}

/** The rating that a bundle has, if any. Its responses share the scores, and each has notes of its own. */
async function storedForm(
  db: Database,
  assignments: readonly Assignment[],
  parts: readonly RaterTaskPart[],
  history: RubricHistory,
): Promise<RatingFormValues | null> {
  const ratings = await ratingsOf(
    db,
    assignments.map(({ response_key }) => response_key),
  );
  const own = assignments.map(({ id }) => ratings.findLast(({ assignment_id }) => assignment_id === id));
  const [first] = own;
  if (!first) return null;

  const notes = own.flatMap((rating, index) => {
    const { token } = parts[index];
    return rating ? formOfRating(rating).notes.map((note) => ({ ...note, token })) : [];
  });
  return underPresentRubric({ ...formOfRating(first), notes }, first.rubric_version_id, history);
}

/** What has been seen cannot be unseen, so the mark of the machine's scores is never taken off again. */
async function recordWhatIsShown(
  db: Database,
  assignments: readonly Assignment[],
  rubricId: string | null,
  showsMachine: boolean,
): Promise<void> {
  const changed = assignments.filter(
    ({ shown_rubric_id, saw_machine_score }) =>
      shown_rubric_id !== rubricId || (showsMachine && !saw_machine_score),
  );
  const ids = changed.map(({ id }) => id);
  await recordShowing(db, ids, {
    shown_rubric_id: rubricId,
    saw_machine_score: showsMachine ? 1 : undefined,
  });
}

/** A packet is used without models, and brings the view with it. */
export async function machineViewForRater(context: Context, response: ResponseSummary): Promise<MachineView> {
  const packed = await findPacketView<MachineView>(context.project.db, response.key);
  return packed ?? machineView(context, response);
}

async function taskPart(
  context: Context,
  responseKey: number,
  showsMachine: boolean,
): Promise<RaterTaskPart> {
  const { db } = context.project;
  const response = await requireResponse(db, 'key', responseKey);
  const summary = await summaryOf(db, response);
  const hasAudio = summary.recording !== null;
  return {
    token: summary.token,
    hasAudio,
    prompt: await promptView(db, summary),
    text: hasAudio ? null : summary.corrected,
    machine: showsMachine ? await machineViewForRater(context, summary) : null,
  };
}

async function tokenOf(db: Database, { response_key }: Assignment): Promise<string> {
  const { token } = await requireResponse(db, 'key', response_key);
  return token;
}
