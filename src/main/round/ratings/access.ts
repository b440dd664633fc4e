/** Which of their assignments a rater may open: those still to do, and the few that they rated last. */
import { Refusal } from '../../../core/refusal';
import type { Database } from '../../database/database';
import { requireCalibrated } from '../calibration';
import { assignmentsBy, type Assignment } from '../sql/assignments';
import { latestRatingsBy, ratingsOf, type Rating } from '../sql/ratings';
import { formOfRating, type RatingFormValues } from './form';

export interface RevisableBundle {
  readonly bundle: string;
  /** When it was rated, in ISO 8601. */
  readonly at: string | null;
  readonly form: RatingFormValues;
}

/** How many of their latest ratings a rater may revise. It lets them mend a slip, and is a judgement. */
const REVISABLE_RATINGS = 10;
/** Imported ratings are in no bundle, so the search for bundles must end somewhere. */
const MOST_RATINGS_READ = 160;
/** Calibration is left out, because the rater has been shown its agreed scores. */
const REVISABLE_PURPOSES = ['live', 'check', 'back-reading'] as const;

/** The assignments of a bundle, if this person may rate it now. */
export async function requireOwnBundle(db: Database, person: string, bundle: string): Promise<Assignment[]> {
  const assignments = await assignmentsBy(db, 'bundle', [bundle]);
  const own = assignments.filter(
    ({ person_id, state, purpose }) =>
      person_id === person && (state === 'open' || state === 'done') && purpose !== 'transcription',
  );
  // A table may have rated some of a bundle's responses already.
  const open = own.filter(({ state }) => state === 'open');
  const toRate = open.length > 0 ? open : own;
  if (toRate.length === 0 || !(await isOpenOrRevisable(db, toRate[0]))) {
    throw new Refusal('That response is no longer yours to rate.');
  }
  if (toRate[0].purpose !== 'calibration') await requireCalibrated(db, person);
  return toRate;
}

/** Newest first. A bundle is stored as a rating of each of its responses, so more of those may have to be read. */
export async function revisableBundles(db: Database, person: string): Promise<RevisableBundle[]> {
  for (let limit = REVISABLE_RATINGS; ; limit *= 4) {
    const ratings = await latestRatingsBy(db, person, REVISABLE_PURPOSES, limit);
    const bundles = await bundlesOf(db, ratings);
    const isEnough =
      bundles.length >= REVISABLE_RATINGS || ratings.length < limit || limit >= MOST_RATINGS_READ;
    if (isEnough) return bundles.slice(0, REVISABLE_RATINGS);
  }
}

async function bundlesOf(db: Database, ratings: readonly Rating[]): Promise<RevisableBundle[]> {
  const assignmentIds = ratings.flatMap(({ assignment_id }) => assignment_id ?? []);
  const assignments = await assignmentsBy(db, 'id', assignmentIds);

  const byBundle = new Map<string, RevisableBundle>();
  for (const rating of ratings) {
    const bundle = assignments.find(({ id }) => id === rating.assignment_id)?.bundle;
    if (bundle !== undefined) {
      byBundle.set(bundle, { bundle, at: rating.rated_at, form: formOfRating(rating) });
    }
  }
  return [...byBundle.values()];
}

async function isOpenOrRevisable(db: Database, { state, person_id, bundle }: Assignment): Promise<boolean> {
  if (state === 'open') return true;
  const revisable = await revisableBundles(db, person_id);
  return revisable.some((recent) => recent.bundle === bundle);
}

/** The responses that these assignments have given no scores. A code can be given unheard, so it does not count. */
export async function keysNotYetScored(db: Database, assignments: readonly Assignment[]): Promise<number[]> {
  const ratings = await ratingsOf(
    db,
    assignments.map(({ response_key }) => response_key),
  );
  const isScored = ({ id, state }: Assignment): boolean =>
    state !== 'open' && !ratings.some(({ assignment_id, code }) => assignment_id === id && code !== null);
  return assignments.filter((assignment) => !isScored(assignment)).map(({ response_key }) => response_key);
}
