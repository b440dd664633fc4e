import type { Role } from '../../../core/rating/roles';
import { isAtLeast } from '../../../core/rating/scale';
import { formatNumber } from '../../../core/report/format';
import { sum } from '../../../core/summary';
import type { Database } from '../../database/database';
import { readSetting } from '../../database/settings';
import { listAnchors } from '../anchors';
import {
  accuracyOnAnchors,
  calibrationStatusOf,
  type AnchorAccuracy,
  type CalibrationStatus,
} from '../calibration';
import { RATING_RULES } from '../setup/rules';
import { countAssignments } from '../sql/assignments';
import { listPeople } from '../sql/people';
import { raterTotals } from '../sql/ratings';

interface RaterProgress {
  readonly id: string;
  readonly role: Role;
  /** Assignments of any purpose that are still to do. */
  readonly open: number;
  /** Live ratings and transcripts. */
  readonly done: number;
  /** Mean seconds on a live rating. */
  readonly spent: number | null;
  /** Mean seconds of audio played for a live rating. */
  readonly heard: number | null;
  readonly calibrationStatus: CalibrationStatus;
  /** On the hidden checks. */
  readonly checks: AnchorAccuracy;
}

export interface WatchedRater extends RaterProgress {
  /** Why staff should look at their work, as a sentence. */
  readonly concern: string | null;
}

/** Fewer hidden checks than this say too little about a rater. It is a judgement. */
const LEAST_CHECKS = 3;

/** For everyone in the project, whatever their role. */
export async function raterProgress(db: Database): Promise<WatchedRater[]> {
  const assignmentCounts = await countAssignments(db);
  const ratingTotals = await raterTotals(db);
  const anchors = await listAnchors(db);
  const { tolerance, passMark } = await readSetting(db, RATING_RULES);

  const progress: RaterProgress[] = [];
  for (const { id, role } of await listPeople(db)) {
    const own = assignmentCounts.filter(({ person_id }) => person_id === id);
    const open = own.filter(({ state }) => state === 'open');
    const transcribed = own.find(({ state, purpose }) => state === 'done' && purpose === 'transcription');
    const rated = ratingTotals.find(({ rater_id }) => rater_id === id);
    progress.push({
      id,
      role,
      open: sum(open.map(({ count }) => count)),
      done: (rated?.count ?? 0) + (transcribed?.count ?? 0),
      spent: rated?.spent ?? null,
      heard: rated?.heard ?? null,
      calibrationStatus: await calibrationStatusOf(db, id),
      checks: await accuracyOnAnchors(db, id, anchors, 'check', tolerance),
    });
  }
  const hasAnyoneFinished = progress.some(
    ({ role, done, open }) => role === 'rater' && done > 0 && open === 0,
  );
  return progress.map((rater) => ({ ...rater, concern: concernAbout(rater, passMark, hasAnyoneFinished) }));
}

/** The gravest, if there are several. */
function concernAbout(
  { role, done, open, calibrationStatus, checks }: RaterProgress,
  passMark: number,
  hasAnyoneFinished: boolean,
): string | null {
  if (calibrationStatus.calibration === 'failed') return 'Failed calibration, and cannot rate.';
  if (checks.accuracy !== null && checks.count >= LEAST_CHECKS && !isAtLeast(checks.accuracy, passMark)) {
    const accuracy = formatNumber(checks.accuracy, 'share');
    return `Matched ${accuracy} of the scores on ${checks.count} hidden checks, which is under the pass mark.`;
  }
  if (role === 'rater' && hasAnyoneFinished && done === 0 && open > 0) {
    return 'No rating has come in, and others have finished.';
  }
  return null;
}
