import { reportableGroups } from '../../../core/agreement/groups';
import { speakerKey } from '../../../core/agreement/study';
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
  /** For the report. */
  readonly description: string;
  /** What a response needs in order to take part, as a user reads it. */
  readonly requirement: string;
  readonly requiredColumn: 'reference_text' | 'revision_id';
  readonly needsRevisions: boolean;
  reference(response: ResponseSummary): string | null;
  hypothesis(response: ResponseSummary, revisions: readonly Revision[]): string | null;
}

interface ProjectPair extends TranscriptPair {
  readonly userGroups: TranscriptPair['groups'];
}

const COMPARISONS = {
  corrected: {
    description: 'The recogniser against the corrected transcripts.',
    requirement: 'a corrected transcript and an analysis',
    requiredColumn: 'revision_id',
    needsRevisions: false,
    reference: ({ corrected }) => corrected,
    hypothesis: ({ recognized }) => recognized,
  },
  reference: {
    description: 'The recogniser against the texts that were to be read.',
    requirement: 'a reference text and an analysis',
    requiredColumn: 'reference_text',
    needsRevisions: false,
    reference: ({ reference_text }) => reference_text,
    hypothesis: ({ recognized }) => recognized,
  },
  annotators: {
    description: 'An earlier annotator against the one whose transcript is in force.',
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
  const pairs: ProjectPair[] = [];
  let standardCount = 0;
  for await (const page of responsePages(db, { having: comparison.requiredColumn })) {
    const finished = page.filter(({ key }) => !unfinished.has(key));
    const ofLearners = finished.filter(({ use }) => use !== 'standard');
    standardCount += finished.length - ofLearners.length;
    pairs.push(...(await pairTexts(db, ofLearners, comparison)));
  }
  if (pairs.length === 0) throw new Refusal(`No response has ${comparison.requirement} yet.`);

  const { items, leftOut } = withReportableGroups(pairs);
  const lacking = (await countResponses(db)) - pairs.length - standardCount - unfinished.size;
  if (lacking > 0) {
    leftOut.push(`Left out: ${counted(lacking, 'response')} without ${comparison.requirement}.`);
  }
  if (unfinished.size > 0) {
    leftOut.push(`Left out: ${counted(unfinished.size, 'transcript')} still being corrected.`);
  }
  if (standardCount > 0) leftOut.push(`Left out: ${counted(standardCount, 'standard reading')}.`);
  const scope = [comparison.description, `${counted(items.length, 'response')}.`];
  return compute(operation, 'studyErrors', {
    title: `Word errors in ${name}`,
    scope,
    items,
    verbatim,
    leftOut,
  });
}

/** Adds those of the user's groups that may be shown, and says which may not. */
function withReportableGroups(pairs: readonly ProjectPair[]): { items: TranscriptPair[]; leftOut: string[] } {
  const columns = new Set(pairs.flatMap(({ userGroups }) => Object.keys(userGroups)));
  const reportable = new Map(
    [...columns].map((column) => {
      const members = pairs.map((pair) => ({
        speaker: speakerKey(pair),
        group: pair.userGroups[column] ?? '',
      }));
      return [column, reportableGroups(column, members)];
    }),
  );
  const items = pairs.map(({ userGroups, ...pair }) => {
    const shown = Object.entries(userGroups).filter(([column, group]) =>
      reportable.get(column)?.names.has(group),
    );
    return { ...pair, groups: { ...pair.groups, ...Object.fromEntries(shown) } };
  });
  return { items, leftOut: [...reportable.values()].flatMap(({ leftOut }) => leftOut ?? []) };
}

async function pairTexts(
  db: Database,
  responses: readonly ResponseSummary[],
  comparison: TextComparison,
): Promise<ProjectPair[]> {
  const keys = responses.map(({ key }) => key);
  const ratings = await comparableRatings(db, keys);
  const revisions = comparison.needsRevisions ? await revisionsOf(db, keys) : [];
  const revisionsByResponse = groupBy(revisions, ({ response_key }) => response_key);

  return responses.flatMap((response) => {
    const reference = comparison.reference(response);
    const hypothesis = comparison.hypothesis(response, revisionsByResponse.get(response.key) ?? []);
    if (reference === null || hypothesis === null) return [];
    const { groups, score } = breakdownOf(response, ratings);
    const { id, speaker_id: speaker } = response;
    return [{ id, speaker, groups, score, reference, hypothesis, userGroups: groupsOf(response) }];
  });
}

/** The latest revision by someone other than the author of the one in force. */
function otherAnnotatorsText(response: ResponseSummary, revisions: readonly Revision[]): string | null {
  const inForce = revisions.find(({ id }) => id === response.revision_id);
  const other = revisions.findLast(({ author_id }) => author_id !== inForce?.author_id);
  return other?.text ?? null;
}

/** What the error rate is broken down by, besides the user's groups. The score is the mean rating of the rubric's first trait. */
function breakdownOf(
  response: ResponseSummary,
  ratings: ComparableRatings,
): Pick<TranscriptPair, 'groups' | 'score'> {
  const groups: Record<string, string> = { prompt: response.prompt_id ?? '' };
  const [trait] = Object.keys(ratings.scales);
  const score = trait === undefined ? null : meanRating(ratings, response.key, trait);
  if (score !== null) groups[`${trait} level`] = String(roundToScale(score, ratings.scales[trait]));
  return { score, groups };
}
