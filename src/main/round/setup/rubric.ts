import { carriedTraits } from '../../../core/rating/comparability';
import type { RubricDraft } from '../../../core/rating/rubric';
import { counted } from '../../../core/report/format';
import { sum } from '../../../core/summary';
import type { Context } from '../../app/handler';
import type { Database } from '../../database/database';
import { listAnchors } from '../anchors';
import { changeRound, type WarnOfLoss } from '../change';
import { countRatingsByRubric } from '../sql/ratings';
import { currentRubric, type RubricVersion } from '../sql/rubrics';
import { readRubricHistory, reviseRubric, type RubricHistory } from './rubric-history';
import { cautionOnCutScores } from './rules';

/** Once staff have saved a rubric it is theirs, and imports no longer widen it. Run it through `changeRound`. */
export async function adoptRubric(
  db: Database,
  name: string,
  draft: RubricDraft,
  warn: WarnOfLoss,
): Promise<RubricVersion> {
  const before = await readRubricHistory(db);
  const anchorsBefore = await listAnchors(db);
  const rubric = await reviseRubric(db, name, { ...draft, isInferred: false });
  const after = await readRubricHistory(db);
  const anchorsAfter = await listAnchors(db);

  const counts = await countRatingsByRubric(db);
  const lapsing = counts.filter(({ rubric_version_id }) => losesTraits(rubric_version_id, before, after));
  const ratings = sum(lapsing.map(({ count }) => count));
  if (ratings > 0) {
    warn(
      `${counted(ratings, 'rating')} would no longer count on the traits that go or that get another scale.`,
    );
  }
  const anchors = anchorsBefore.length - anchorsAfter.length;
  if (anchors > 0) warn(`The agreed scores of ${counted(anchors, 'anchor')} would no longer fit the rubric.`);
  return rubric;
}

function losesTraits(versionId: string, before: RubricHistory, after: RubricHistory): boolean {
  const kept = after.carriedNames(versionId);
  return before.carriedNames(versionId).some((name) => !kept.includes(name));
}

export function saveRubricAsStaff(context: Context, name: string, draft: RubricDraft): Promise<number> {
  return changeRound(
    context,
    async (db, warn) => {
      const earlier = await currentRubric(db);
      const rubric = await adoptRubric(db, name, draft, warn);
      for (const [then, now] of earlier ? carriedTraits(earlier, rubric) : []) {
        if (then !== now) context.notify(`The scores given for ${then} now count for ${now}.`);
      }
      await cautionOnCutScores(db, context.notify);
      return rubric.version;
    },
    (version) => ({ sentence: `Saved version ${version} of the rubric`, details: { version } }),
  );
}
