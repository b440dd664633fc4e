import { groupBy } from '../../../core/collections';
import { roundToScale } from '../../../core/rating/scale';
import { Refusal } from '../../../core/refusal';
import { counted } from '../../../core/report/format';
import type { TranscriptPair } from '../../../core/text/error-tally';
import type { Operation } from '../../app/operation';
import { compute } from '../../compute/compute';
import type { ComputeTasks } from '../../compute/tasks';
import type { Database } from '../../database/database';
import { groupsOf } from '../../responses/groups';
import { countResponses, responsePages, type ResponseSummary } from '../../responses/sql/summaries';
import { comparableRatings, type ComparableRatings } from '../../round/ratings/comparable';
import { meanRating } from '../../scoring/rated-examples';
import { partlyCorrectedKeys } from '../sql/queue';
import { revisionsOf, type Revision } from '../sql/revisions';

/** Which two of a response's texts are compared. */
interface TextComparison {
  /** What a response needs in order to take part, as a user reads it. */
  readonly requirement: string;
  readonly requiredColumn: 'reference_text' | 'revision_id';
  readonly needsRevisions: boolean;
  reference(response: ResponseSummary): string | null;
  hypothesis(response: ResponseSummary, revisions: readonly Revision[]): string | null;
}

const COMPARISONS = {
  /** The recogniser against the corrected transcript. */
  corrected: {
    requirement: 'a corrected transcript and an analysis',
    requiredColumn: 'revision_id',
    needsRevisions: false,
    reference: ({ corrected }) => corrected,
    hypothesis: ({ recognized }) => recognized,
  },
  /** The recogniser against the text that was to be read. */
  reference: {
    requirement: 'a reference text and an analysis',
    requiredColumn: 'reference_text',
    needsRevisions: false,
    reference: ({ reference_text }) => reference_text,
    hypothesis: ({ recognized }) => recognized,
  },
  /** An earlier annotator against the one whose transcript is in force. */
  annotators: {
    requirement: 'transcripts by two people',
    requiredColumn: 'revision_id',
    needsRevisions: true,
    reference: ({ corrected }) => corrected,
    hypothesis: otherAnnotatorsText,
  },
} satisfies Record<string, TextComparison>;

/** The word errors in a project's responses: overall, and by prompt, score level and group. */
export async function studyProjectErrors(
  operation: Operation,
  { against, verbatim }: { against: keyof typeof COMPARISONS; verbatim: boolean },
): ReturnType<ComputeTasks['studyErrors']> {
  const { db, name } = operation.project;
  const comparison: TextComparison = COMPARISONS[against];
  const isOnTranscripts = comparison.requiredColumn === 'revision_id';
  const unfinished = isOnTranscripts ? await partlyCorrectedKeys(db) : new Set();
  const items: TranscriptPair[] = [];
  for await (const page of responsePages(db, { having: comparison.requiredColumn })) {
    const pairs = await pairTexts(
      db,
      page.filter(({ key }) => !unfinished.has(key)),
      comparison,
    );
    items.push(...pairs);
  }
  if (items.length === 0) throw new Refusal(`No response has ${comparison.requirement} yet.`);

  const total = await countResponses(db);
  const lacking = total - items.length - unfinished.size;
  const leftOut =
    lacking > 0 ? [`Left out: ${counted(lacking, 'response')} without ${comparison.requirement}.`] : [];
  if (unfinished.size > 0) {
    leftOut.push(`Left out: ${counted(unfinished.size, 'transcript')} still being corrected.`);
  }
  return compute(operation, 'studyErrors', { title: `Word errors in ${name}`, items, verbatim, leftOut });
}

async function pairTexts(
  db: Database,
  responses: readonly ResponseSummary[],
  comparison: TextComparison,
): Promise<TranscriptPair[]> {
  const keys = responses.map(({ key }) => key);
  const ratings = await comparableRatings(db, keys);
  const revisions = comparison.needsRevisions ? await revisionsOf(db, keys) : [];
  const revisionsByResponse = groupBy(revisions, ({ response_key }) => response_key);

  return responses.flatMap((response) => {
    const reference = comparison.reference(response);
    const hypothesis = comparison.hypothesis(response, revisionsByResponse.get(response.key) ?? []);
    if (reference === null || hypothesis === null) return [];
    const { groups, score } = breakdownOf(response, ratings);
    return [{ id: response.id, speaker: response.speaker_id, groups, score, reference, hypothesis }];
  });
}

/** The latest revision by someone other than the author of the one in force. */
function otherAnnotatorsText(response: ResponseSummary, revisions: readonly Revision[]): string | null {
  const inForce = revisions.find(({ id }) => id === response.revision_id);
  const other = revisions.findLast(({ author_id }) => author_id !== inForce?.author_id);
  return other?.text ?? null;
}

/** What the error rate is broken down by. The score is the mean rating of the rubric's first trait. */
function breakdownOf(
  response: ResponseSummary,
  ratings: ComparableRatings,
): Pick<TranscriptPair, 'groups' | 'score'> {
  const [trait] = Object.keys(ratings.scales);
  const score = meanRating(ratings, response.key, trait);
  const level = score === null ? '' : String(roundToScale(score, ratings.scales[trait]));
  return {
    score,
    groups: { prompt: response.prompt_id ?? '', [`${trait} level`]: level, ...groupsOf(response) },
  };
}
