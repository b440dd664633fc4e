import { Refusal } from '../../core/refusal';
import { authorOf } from '../app/actor';
import type { Context } from '../app/handler';
import { transact, type Database } from '../database/database';
import { listAnchors } from '../round/anchors';
import { dropRatingDraft } from '../round/ratings/drafts';
import { enterRatings } from '../round/ratings/enter';
import type { RatingEntry } from '../round/ratings/entry';
import { entryFromForm, requireUsableVersion, type RatingFormValues } from '../round/ratings/form';
import { readRubricHistory } from '../round/setup/rubric-history';
import { ratingsOf, type Rating } from '../round/sql/ratings';
import { scoresInUse } from '../scoring/sql/scores';
import { requireResponse } from './sql/responses';

export interface StaffRating {
  /** The response's id. */
  readonly id: string;
  readonly form: RatingFormValues;
  readonly purpose: 'live' | 'adjudication';
  /** The version of the rubric that was on screen. Without it, the present one. */
  readonly rubricId?: string;
}

/** Staff rate and adjudicate from the review of a response, which hides nothing. So they saw whatever there was to see. */
export function rateAsStaff(context: Context, { id, form, purpose, rubricId }: StaffRating): Promise<void> {
  const rater = authorOf(context.actor);
  return transact(context.project.db, async (db) => {
    const { key, token } = await requireResponse(db, 'id', id);
    await requireNoAgreedScores(db, key);
    const history = await readRubricHistory(db);
    const machineScores = await scoresInUse(db, [key]);
    const ratings = await ratingsOf(db, [key]);

    const entry: RatingEntry = {
      ...entryFromForm(form, token),
      response_key: key,
      rater_id: rater,
      rubric_version_id: requireUsableVersion(history, form, rubricId),
      purpose: purposeBeside(ratings, rater, purpose),
      chosen_because: 'staff',
      saw_machine_score: machineScores.length > 0 ? 1 : 0,
      saw_other_ratings: ratings.some(({ rater_id }) => rater_id !== rater) ? 1 : 0,
    };
    await enterRatings(db, [entry], 'window');
    await dropRatingDraft(db, rater, key);
  });
}

/** Agreed scores override every rating, so one that was stored would change nothing. */
async function requireNoAgreedScores(db: Database, responseKey: number): Promise<void> {
  const anchors = await listAnchors(db);
  if (anchors.some((anchor) => anchor.responseKey === responseKey)) {
    throw new Refusal(
      'This response has agreed scores. Change those, or make it an ordinary response first.',
    );
  }
}

/** A ruling overrides live ratings, so whoever made it and scores again is changing their ruling. */
function purposeBeside(
  ratings: readonly Rating[],
  rater: string,
  purpose: StaffRating['purpose'],
): StaffRating['purpose'] {
  const ruling = ratings.findLast((rating) => rating.purpose === 'adjudication');
  if (!ruling || purpose === 'adjudication') return purpose;
  if (ruling.rater_id === rater) return 'adjudication';
  throw new Refusal(
    `${ruling.rater_id} has ruled on this response, so only another ruling can change its score.`,
  );
}
