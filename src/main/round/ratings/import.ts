/** Ratings that were given outside Earmark, and arrive in tables. */
import { groupBy } from '../../../core/collections';
import { inferRubric, withoutCorrectedSlips, type TraitRange } from '../../../core/rating/inferred-rubric';
import { traitScale, type RubricDraft } from '../../../core/rating/rubric';
import { Refusal } from '../../../core/refusal';
import type { Notify } from '../../app/handler';
import type { Database } from '../../database/database';
import { checksumOf } from '../../files/checksum';
import { columnKey } from '../../files/tables/table';
import { withoutAudioExtension } from '../../responses/import/audio-files';
import type { IncomingRating } from '../../responses/import/records';
import { responseKeysById } from '../../responses/sql/responses';
import { hasFailedCalibration } from '../calibration';
import { reviseRubric } from '../setup/rubric-history';
import { ensurePeople, listPeople } from '../sql/people';
import { distinctScoresInForce } from '../sql/ratings';
import { currentRubric, type RubricVersion } from '../sql/rubrics';
import { enterRatings, type EnteredRatings } from './enter';
import { canonicalScores, RATING_ID_LENGTH, type RatingEntry } from './entry';

const INFERRED_RUBRIC_NAME = 'From imported ratings';

interface IdentifiedRating extends IncomingRating {
  readonly id: string;
  readonly responseKey: number;
}

/** A row that repeats a rater's rating changes nothing, and one that differs from it corrects it. */
export async function importRatings(
  db: Database,
  rows: readonly IncomingRating[],
  ranges: readonly TraitRange[],
  notify: Notify,
): Promise<EnteredRatings> {
  if (rows.length === 0) return { stored: 0, corrections: 0, overridden: 0, notCounted: new Map() };

  const ratings = await identifyRatings(db, rows);
  const rubric = await rubricFor(db, ratings, ranges);
  await admitRaters(db, ratings, notify);
  const entries = inOrderOfRating(ratings).map((rating) => entryOf(rating, rubric));
  if (!rubric.isInferred) return enterRatings(db, entries, 'table');

  const scoresBefore = await distinctScoresInForce(db);
  const entered = await enterRatings(db, entries, 'table');
  if (entered.corrections > 0) {
    const scoresNow = await distinctScoresInForce(db);
    await reviseRubric(db, INFERRED_RUBRIC_NAME, withoutCorrectedSlips(rubric, scoresBefore, scoresNow));
  }
  return entered;
}

/** A table may bring new raters, but not ratings by someone whom the window would not let rate. */
async function admitRaters(db: Database, ratings: readonly IncomingRating[], notify: Notify): Promise<void> {
  const people = await listPeople(db);
  const newcomers: string[] = [];
  for (const [rater, [{ place }]] of groupBy(ratings, (rating) => rating.rater)) {
    const person = people.find(({ id }) => id === rater);
    const lookalike = people.find(({ id }) => id.toLowerCase() === rater.toLowerCase());
    if (!person && lookalike) {
      throw new Refusal(
        `${place}: the project has a rater "${lookalike.id}", but none "${rater}". Write the name as it has it.`,
      );
    }
    const newLookalike = newcomers.find((name) => name.toLowerCase() === rater.toLowerCase());
    if (newLookalike !== undefined) {
      throw new Refusal(
        `${place}: "${rater}" and "${newLookalike}" differ only in case. Write the name in one way.`,
      );
    }
    if (person?.role === 'annotator') {
      throw new Refusal(`${place}: ${rater} is an annotator, and cannot rate.`);
    }
    if (person && (await hasFailedCalibration(db, rater))) {
      throw new Refusal(`${place}: ${rater} has not passed calibration. Offer it again, or waive it.`);
    }
    if (!person) newcomers.push(rater);
  }

  await ensurePeople(db, newcomers, 'rater');
  const hadRaters = people.some(({ role }) => role === 'rater');
  if (hadRaters && newcomers.length > 0) notify(`New to the project as raters: ${newcomers.join(', ')}.`);
}

/** Ratings must fit a rubric that staff have written. Without one, the rubric is made to fit the ratings. */
async function rubricFor(
  db: Database,
  ratings: readonly IncomingRating[],
  ranges: readonly TraitRange[],
): Promise<RubricVersion> {
  const rubric = await currentRubric(db);
  if (rubric && !rubric.isInferred) return rubric;
  const inferred = inferRubric(rubric, ratings, ranges);
  requireOneSpelling(inferred, rubric);
  return reviseRubric(db, INFERRED_RUBRIC_NAME, inferred);
}

/** `Fluency` in one table and `fluency` in another would count twice in the total. */
function requireOneSpelling({ traits }: RubricDraft, earlier: RubricDraft | null): void {
  for (const alike of groupBy(traits, ({ name }) => columnKey(name)).values()) {
    const names = alike.map(({ name }) => name);
    if (names.length === 1 || names.every((name) => traitScale(earlier, name))) continue;
    throw new Refusal(`The tables name one trait in several ways: ${names.join(', ')}. Give it one name.`);
  }
}

function entryOf(rating: IdentifiedRating, rubric: RubricVersion): RatingEntry {
  return {
    id: rating.id,
    place: rating.place,
    response_key: rating.responseKey,
    rater_id: rating.rater,
    rubric_version_id: rubric.id,
    purpose: 'live',
    scores: rating.scores,
    code: rating.code,
    comment: rating.comment,
    rated_at: rating.ratedAt,
    ...rating.conditions,
  };
}

/** One rating for each rater of each response. */
async function identifyRatings(
  db: Database,
  written: readonly IncomingRating[],
): Promise<IdentifiedRating[]> {
  const responseIds = new Set(written.flatMap(({ response }) => [response, withoutAudioExtension(response)]));
  const keys = await responseKeysById(db, [...responseIds]);
  // Raters write the name of the file that they heard, and a response from a folder is named for its file.
  const rows = written.map((row) => {
    const stem = withoutAudioExtension(row.response);
    return !keys.has(row.response) && keys.has(stem) ? { ...row, response: stem } : row;
  });
  const unmatched = rows.find(({ response }) => !keys.has(response));
  if (unmatched) {
    throw new Refusal(
      `${unmatched.place}: the project has no response "${unmatched.response}". Import the responses first.`,
    );
  }

  const rowsByRating = groupBy(rows, ({ response, rater }) => `${response}\0${rater}`);
  return [...rowsByRating.values()].map((own) => {
    const rating = own.reduce(joinRows);
    return { id: idOf(rating), responseKey: Number(keys.get(rating.response)), ...rating };
  });
}

/** One rater's rows for one response may hold different traits, but must not contradict each other. */
function joinRows(first: IncomingRating, next: IncomingRating): IncomingRating {
  const contradicted = Object.keys(next.scores).find(
    (trait) => trait in first.scores && first.scores[trait] !== next.scores[trait],
  );
  if (contradicted !== undefined || first.code !== next.code) {
    throw new Refusal(
      `${next.place}: ${next.rater} already gave "${next.response}" another ${contradicted ?? 'rating'}, at ${first.place}.`,
    );
  }
  return { ...first, comment: first.comment ?? next.comment, scores: { ...first.scores, ...next.scores } };
}

/** The same table gives the same ids in any project. */
function idOf({ response, rater, scores, code }: IncomingRating): string {
  const content = JSON.stringify([response, rater, canonicalScores(scores), code]);
  return checksumOf(content).slice(0, RATING_ID_LENGTH);
}

/**
 * The order of the table, except that the ratings of one response trade places to stand by date, where all have one.
 * That makes the earliest its first rating.
 */
function inOrderOfRating(ratings: readonly IdentifiedRating[]): IdentifiedRating[] {
  const byResponse = groupBy(ratings, ({ responseKey }) => responseKey);
  for (const own of byResponse.values()) {
    const areDated = own.every(({ ratedAt }) => ratedAt);
    if (areDated) own.sort((a, b) => Date.parse(String(a.ratedAt)) - Date.parse(String(b.ratedAt)));
  }
  return ratings.flatMap(({ responseKey }) => byResponse.get(responseKey)?.shift() ?? []);
}
