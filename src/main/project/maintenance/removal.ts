import { benchmarksOf } from '../../../core/rating/benchmarks';
import { ExplainedFailure, Refusal } from '../../../core/refusal';
import { counted } from '../../../core/report/format';
import { requireConfirmation, type Context } from '../../app/handler';
import { backupPath, listBackups } from '../../database/backups';
import { withUnmigrated, type Database } from '../../database/database';
import { isDamaged } from '../../database/integrity';
import type { Project } from '../../database/project';
import { causeOf } from '../../files/read';
import { finishErasures } from '../../responses/erasure/finish';
import { recordingsOnlyOf, surveyProject } from '../../responses/erasure/survey';
import { deleteResponses, journalErasure, workedOnAmong } from '../../responses/sql/erasure';
import { responseOutlines, responsesBy } from '../../responses/sql/responses';
import { responsePages, type ResponseFilter } from '../../responses/sql/summaries';
import { changeRound } from '../../round/change';
import { currentRubric } from '../../round/sql/rubrics';

export interface RemovalCounts {
  readonly removed: number;
  /** How many passed the filter, but hold someone's work. */
  readonly kept: number;
}

/** Takes back an import: of the responses that pass the filter, erases those that hold nobody's work. */
export async function removeResponses(context: Context, filter: ResponseFilter): Promise<RemovalCounts> {
  const { project } = context;
  const setAside = await tokensWithWorkSetAside(project);
  const { tokens, kept } = await findRemovable(project.db, filter, setAside);
  if (tokens.length === 0) {
    if (kept === 0) throw new Refusal('No such response is in the project.');
    throw new Refusal(
      'A response that has been assigned, rated, corrected or locked goes only when its speaker is deleted.',
    );
  }

  const count = counted(tokens.length, 'response');
  const staying =
    kept > 0 ? [`${counted(kept, 'response stays', 'responses stay')}, with people's work.`] : [];
  requireConfirmation(context, [...staying, `This would remove ${count} for good.`]);

  const recordings = await recordingsGoingWith(project, new Set(tokens));
  await changeRound(
    context,
    async (db) => {
      const now = await findRemovable(db, filter, setAside);
      if (now.tokens.join() !== tokens.join()) {
        throw new Refusal('Someone has just worked on these responses. Try again.');
      }
      await deleteResponses(db, tokens);
      await journalErasure(db, { isOfSpeaker: false, tokens, misattributed: [], recordings });
    },
    () => ({ sentence: `Removed ${count}`, details: { responses: tokens.length } }),
  );
  await finishOwnErasure(project);
  return { removed: tokens.length, kept };
}

/** A failure here is no refusal: the responses have gone, but the user must not believe that their traces have. */
export async function finishOwnErasure(project: Project): Promise<void> {
  try {
    await finishErasures(project);
  } catch (error) {
    throw new ExplainedFailure(
      `The responses are deleted, but traces of them are still on the disk: ${causeOf(error)}. Earmark clears them when it next opens the project.`,
      { cause: error },
    );
  }
}

async function recordingsGoingWith(project: Project, tokens: ReadonlySet<string>): Promise<string[]> {
  const { responses } = await surveyProject(project);
  const going = responses.filter(({ token }) => tokens.has(token));
  const staying = responses.filter(({ token }) => !tokens.has(token));
  return recordingsOnlyOf(going, staying);
}

/** An erasure reaches the backups, and so would destroy the work that a restore has set aside in one. */
async function tokensWithWorkSetAside({ folder }: Project): Promise<Set<string>> {
  async function readWorkedOn(db: Database): Promise<string[]> {
    const responses = await responseOutlines(db);
    const workedOn = await workedOnAmong(
      db,
      responses.map(({ key }) => key),
    );
    const withWork = await responsesBy(db, 'key', [...workedOn]);
    return withWork.map(({ token }) => token);
  }

  const tokens: string[][] = [];
  for (const name of await listBackups(folder, 'beforeRestore')) {
    const path = backupPath(folder, name);
    if (!(await isDamaged(path))) tokens.push(await withUnmigrated(path, readWorkedOn));
  }
  return new Set(tokens.flat());
}

/** A benchmark of the rubric is kept too. */
async function findRemovable(
  db: Database,
  filter: ResponseFilter,
  setAside: ReadonlySet<string>,
): Promise<{ tokens: string[]; kept: number }> {
  const rubric = await currentRubric(db);
  const benchmarks = benchmarksOf(rubric);

  const tokens: string[] = [];
  let kept = 0;
  for await (const page of responsePages(db, filter)) {
    const keys = page.map(({ key }) => key);
    const workedOn = await workedOnAmong(db, keys);
    for (const { key, token } of page) {
      if (workedOn.has(key) || setAside.has(token) || benchmarks.includes(token)) kept += 1;
      else tokens.push(token);
    }
  }
  return { tokens, kept };
}
