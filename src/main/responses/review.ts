import type { Timeline } from '../../core/alignment/timeline';
import type { RatingPurpose } from '../../core/rating/purpose';
import { compareTranscripts } from '../../core/text/transcript-comparison';
import type { Pairing } from '../../core/text/word-alignment';
import { frequencyBand } from '../../core/text/word-list';
import type { ResponseStatus } from '../analysis/sql/staleness';
import type { Context } from '../app/handler';
import type { Database } from '../database/database';
import { listAnchors } from '../round/anchors';
import { readRatingDraft } from '../round/ratings/drafts';
import { formOfRating, type RatingFormValues } from '../round/ratings/form';
import { responseResults, type ResponseResult } from '../round/results/response-results';
import { readRubricHistory, type RubricHistory } from '../round/setup/rubric-history';
import type { Anchor } from '../round/sql/anchors';
import { ratingsOf, type Rating } from '../round/sql/ratings';
import type { RubricVersion } from '../round/sql/rubrics';
import { builtInLists } from '../speech/word-lists';
import { groupsOf } from './groups';
import { machineOpinions, type MachineOpinions } from './model-opinions';
import { requireResponse } from './sql/responses';
import { summaryOf, type ResponseSummary } from './sql/summaries';
import { machineView, promptView, storedTimelines, type MachineView, type PromptView } from './views';

/** Everything about one response, for staff. */
export interface ResponseReview extends RatingReview {
  readonly id: string;
  readonly token: string;
  readonly status: ResponseStatus;
  readonly reason: string | null;
  readonly speaker: string | null;
  readonly groups: Record<string, string>;
  readonly channel: number | null;
  readonly hasAudio: boolean;
  readonly text: string | null;
  readonly prompt: PromptView;
  readonly machine: MachineView;
  readonly opinions: MachineOpinions;
  /** The timeline of the recognised text, where the machine's may be that of a better one. */
  readonly recognizedTimeline: Timeline | null;
  /**
   * The frequency band of each of the machine's words: 0 if the word list lacks it, and null if it is no
   * vocabulary.
   */
  readonly frequencyBands: (number | null)[];
  /** The recognised words, aligned with the transcript or the reference text. Null unless it has both. */
  readonly pairings: Pairing[] | null;
}

/** What people have made of a response. */
interface RatingReview {
  readonly rubric: RubricVersion | null;
  readonly ratings: ReviewedRating[];
  readonly result: ResponseResult;
  readonly anchor: Anchor | null;
  /** The reviewer's own unfinished rating. */
  readonly draft: RatingFormValues | null;
}

interface ReviewedRating extends RatingFormValues {
  readonly id: string;
  readonly rater: string;
  readonly purpose: RatingPurpose;
  /** Whether it was given on a trait or a scale that the rubric no longer has. */
  readonly isOutdated: boolean;
}

export async function reviewResponse(context: Context, id: string): Promise<ResponseReview> {
  const { db } = context.project;
  const found = await requireResponse(db, 'id', id);
  const response = await summaryOf(db, found);

  const machine = await machineView(context, response);
  const opinions = await machineOpinions(context, response);
  const timelines = await storedTimelines(db, response);
  const prompt = await promptView(db, response);
  const ratingReview = await reviewRatings(db, response, context.actor.id);

  const { recognized } = response;
  const trustedText = response.corrected ?? response.reference_text;
  const isComparable = trustedText !== null && recognized !== null;
  return {
    id,
    token: response.token,
    status: response.status,
    reason: response.reason,
    speaker: response.speaker_id,
    groups: groupsOf(response),
    channel: response.channel,
    hasAudio: response.recording !== null,
    text: trustedText ?? recognized,
    prompt,
    machine,
    opinions,
    recognizedTimeline: timelines?.recognized ?? null,
    frequencyBands: frequencyBands(machine.timeline, context.shell.appFolder),
    pairings: isComparable ? compareTranscripts(trustedText, recognized) : null,
    ...ratingReview,
  };
}

async function reviewRatings(
  db: Database,
  response: ResponseSummary,
  reviewer: string | null,
): Promise<RatingReview> {
  const { key } = response;
  const history = await readRubricHistory(db);
  const ratings = await ratingsOf(db, [key]);
  const [result] = await responseResults(db, [response]);
  const anchors = await listAnchors(db);
  const anchor = anchors.find(({ responseKey }) => responseKey === key) ?? null;
  const draft = reviewer === null ? null : await readRatingDraft(db, reviewer, key, history);
  return {
    rubric: history.present,
    ratings: ratings.map((rating) => reviewedRating(rating, history)),
    result,
    anchor,
    draft,
  };
}

/** Scores that no longer count stay in view, under the names that they were given for. */
function reviewedRating(rating: Rating, history: RubricHistory): ReviewedRating {
  const { id, rater_id, purpose, rubric_version_id } = rating;
  const isOutdated = history.isOutdated(rubric_version_id);
  const scores = isOutdated ? rating.scores : history.presentScores(rating.scores, rubric_version_id);
  return { id, rater: rater_id, purpose, isOutdated, ...formOfRating(rating), scores };
}

function frequencyBands(timeline: Timeline | null, appFolder: string): (number | null)[] {
  if (!timeline) return [];
  const { spoken } = builtInLists(appFolder);
  return timeline.words.map(({ form, kind }) =>
    kind === 'word' ? (frequencyBand(spoken, form) ?? 0) : null,
  );
}
