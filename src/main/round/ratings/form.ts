import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import { isNoteOn } from '../../../core/rating/notes';
import { traitScale } from '../../../core/rating/rubric';
import { isOnScale } from '../../../core/rating/scale';
import { requireCompleteRating } from '../../../core/rating/validation';
import { Refusal } from '../../../core/refusal';
import { coversPresentRubric, type RubricHistory } from '../setup/rubric-history';
import { scoresSchema } from '../setup/rubric-schema';
import type { Rating } from '../sql/ratings';
import type { RatingEntry } from './entry';

/** What a rater enters, with the times that the window measures. */
export const ratingFormSchema = z.object({
  scores: scoresSchema,
  code: z.string().nullable().default(null),
  comment: z.string().max(10_000).default(''),
  /** Comments pinned to moments, in seconds. `token` says of which response, where a form covers several. */
  notes: z
    .array(z.object({ time: z.number().min(0), text: z.string().max(2000), token: z.string().optional() }))
    .max(200)
    .default([]),
  /** A flag sends the response to an adjudicator. */
  isFlagged: z.boolean().default(false),
  secondsSpent: z.number().min(0).default(0),
  secondsHeard: z.number().min(0).default(0),
  /** By the token of each response, the whole seconds of it that have been played, counted from 0. */
  played: z.record(z.string(), z.array(z.int().min(0))).default({}),
});
export type RatingFormValues = z.output<typeof ratingFormSchema>;

export function formOfRating(rating: Rating): RatingFormValues {
  return {
    scores: rating.scores,
    code: rating.code,
    comment: rating.comment ?? '',
    notes: JSON.parse(rating.notes),
    isFlagged: rating.is_flagged === 1,
    secondsSpent: rating.seconds_spent ?? 0,
    secondsHeard: rating.seconds_heard ?? 0,
    played: {},
  };
}

/** The columns of a rating that is made now, with this form, of the response that has this token. */
export function entryFromForm(
  form: RatingFormValues,
  token: string,
): Omit<RatingEntry, 'response_key' | 'rater_id' | 'purpose' | 'rubric_version_id'> {
  const notes = form.notes.filter((note) => isNoteOn(note, token));
  return {
    id: randomUUID(),
    rated_at: new Date().toISOString(),
    scores: form.scores,
    code: form.code,
    comment: form.comment || null,
    notes: JSON.stringify(notes.map(({ time, text }) => ({ time, text }))),
    is_flagged: form.isFlagged ? 1 : 0,
    seconds_spent: form.secondsSpent,
    seconds_heard: form.secondsHeard,
  };
}

/** The form as the present rubric can hold it: scores under their present names, and nothing that it would refuse. */
export function underPresentRubric(
  form: RatingFormValues,
  versionId: string,
  history: RubricHistory,
): RatingFormValues {
  const carried = Object.entries(history.presentScores(form.scores, versionId));
  const valid = carried.filter(([trait, score]) => {
    const scale = traitScale(history.present, trait);
    return scale !== undefined && isOnScale(score, scale);
  });
  const code = history.present?.codes.find((known) => known === form.code) ?? null;
  return { ...form, scores: Object.fromEntries(valid), code };
}

/** The version that a form was filled in under. It is refused if a change since would leave its scores useless. */
export function requireUsableVersion(
  history: RubricHistory,
  form: RatingFormValues,
  shownId?: string | null,
): string {
  if (!history.present) throw new Refusal('The project has no rubric yet. Staff can set one under Set-up.');
  if (!shownId || shownId === history.present.id) return history.present.id;

  const shown = history.versions.get(shownId);
  if (shown) requireCompleteRating(shown, form);
  if (form.code !== null || coversPresentRubric(history, form.scores, shownId)) return shownId;
  throw new Refusal(
    'The rubric has changed since this response was shown. Open it again, and check your scores.',
  );
}
