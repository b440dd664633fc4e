import { groupBy } from '../../../core/collections';
import type { Notify } from '../../app/handler';
import type { Database } from '../../database/database';
import { changeResponse, responsesBy } from '../../responses/sql/responses';
import { keepRevisions, revisionsOf, type Revision } from '../../transcripts/sql/revisions';
import { setAssignmentState, type Assignment } from '../sql/assignments';
import type { ReturnedRevision } from './format';

/** Takes in an annotator's returned transcripts, and closes the work that they have finished. Returns how many were new. */
export async function mergeRevisions(
  db: Database,
  returned: readonly { readonly work: ReturnedRevision; readonly assignment: Assignment }[],
  person: string,
  notify: Notify,
): Promise<number> {
  const revised: number[] = [];
  for (const [responseKey, ofResponse] of groupBy(returned, ({ assignment }) => assignment.response_key)) {
    const records = ofResponse.map(({ work }) => ({
      id: work.id,
      parent_id: work.parent_id,
      created_at: work.created_at,
      text: work.text,
      overrides: JSON.stringify(work.overrides),
      is_finished: work.is_finished,
      response_key: responseKey,
      author_id: person,
    }));
    if ((await keepRevisions(db, records)) > 0) revised.push(responseKey);
  }

  const shelved = await adoptLatestRevisions(db, revised, person);
  if (shelved.length > 0) {
    notify(
      `Someone else has also corrected ${shelved.join(', ')}, and their transcript stays in force. That of ${person} is under Revisions in Transcribe.`,
    );
  }

  const finished = returned.filter(({ work }) => work.is_finished);
  await setAssignmentState(
    db,
    finished.map(({ assignment }) => assignment),
    'done',
  );
  return revised.length;
}

/** Returns the ids of the responses whose returned transcript waits among the revisions. */
async function adoptLatestRevisions(
  db: Database,
  responseKeys: readonly number[],
  person: string,
): Promise<string[]> {
  const revisions = await revisionsOf(db, responseKeys);
  const histories = groupBy(revisions, ({ response_key }) => response_key);
  const shelved: string[] = [];
  for (const { key, id, revision_id } of await responsesBy(db, 'key', responseKeys)) {
    const history = histories.get(key) ?? [];
    const parents = new Set(history.map(({ parent_id }) => parent_id));
    const latest = history.findLast((revision) => revision.author_id === person && !parents.has(revision.id));
    if (!latest) continue;

    const inForce = history.find((revision) => revision.id === revision_id);
    if (givesWay(inForce, latest)) await changeResponse(db, key, { revision_id: latest.id });
    else shelved.push(id);
  }
  return shelved;
}

/** Another person's transcript stays in force, unless they only began it and the returned one is finished. */
function givesWay(inForce: Revision | undefined, returned: Revision): boolean {
  if (!inForce?.author_id || inForce.author_id === returned.author_id) return true;
  return inForce.is_finished < returned.is_finished;
}
