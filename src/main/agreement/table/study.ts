import { basename } from 'node:path';
import type { AgreementStudy } from '../../../core/agreement/study';
import { counted } from '../../../core/report/format';
import { attemptReading, type ReadingAttempt } from '../../files/tables/choices';
import { readTable } from '../../files/tables/read';
import { requireChoicesUsed } from '../../files/tables/roles';
import { findColumn } from '../../files/tables/table';
import { ratingLayoutOf } from '../../responses/import/rater-columns';
import { withoutRatingHistory } from '../../responses/import/rating-rows';
import { withTraitsAsColumns } from '../../responses/import/stacked-traits';
import { studyScale, type TableStudyOptions } from '../options';
import { describeTableOptions } from '../scope';
import { readLongLayout } from './long';
import { takeMachineColumns } from './score-table';
import { readWideLayout } from './wide';

/** Names by which the header is found, when the user's raters are not among them. `sc1` is RSMTool's first rater. */
const USUAL_COLUMNS = ['response_id', 'rater_id', 'sc1', 'rater1'];
/** Either of these can turn the table into the other layout. */
const LAYOUT_ROLES = ['rater', 'rater_id', 'trait'];

/** One trait's scores, from a table with a column for each rater or with a row for each rating. */
export async function readTableStudy(path: string, options: TableStudyOptions): Promise<AgreementStudy> {
  const { raters: namedRaters = [], plans = [] } = options;
  const whole = await readTable(path, { ...options, plans, expected: [...USUAL_COLUMNS, ...namedRaters] });
  whole.plan.roles = LAYOUT_ROLES;

  const isLong = ratingLayoutOf(whole, options.raters) === 'long';
  const current = withoutRatingHistory(whole);
  takeMachineColumns(current, options);
  const hasTraitColumn = options.trait !== undefined && findColumn(current, options.trait) !== undefined;
  const table = isLong && !hasTraitColumn ? withTraitsAsColumns(current, options.groups) : current;
  requireChoicesUsed(plans, options);
  const { raters, responses, trait, range, leftOut, groupColumns, hasFixedRaters } = isLong
    ? readLongLayout(table, options)
    : readWideLayout(table, options);

  const subject = trait ? `${basename(path)}: ${trait}` : basename(path);
  const unrated = responses.filter(({ ratings }) => ratings.length === 0);
  const ofResponses =
    unrated.length > 0 ? [`${counted(unrated.length, 'response')} with no rating left out.`] : [];
  return {
    title: `Agreement in ${subject}`,
    responses,
    raters,
    leftOut: [...leftOut, ...ofResponses],
    hasFixedRaters,
    groupColumns,
    scale: studyScale(responses, options.scale ?? (range ? { ...range, step: 0 } : undefined)),
    isOfOutsideData: true,
    ...describeTableOptions(options, isLong),
  };
}

/** How the table would be read, and the number of its responses. */
export function planTableStudy(path: string, options: TableStudyOptions): Promise<ReadingAttempt<number>> {
  return attemptReading(async (plans) => {
    const { responses } = await readTableStudy(path, { ...options, plans });
    return responses.length;
  });
}
