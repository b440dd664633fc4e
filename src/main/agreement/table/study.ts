import { basename } from 'node:path';
import type { AgreementStudy } from '../../../core/agreement/study';
import { Refusal } from '../../../core/refusal';
import { counted } from '../../../core/report/format';
import { readTable } from '../../files/tables/read';
import { findColumn, type InputTable } from '../../files/tables/table';
import { RATING_COLUMNS } from '../../responses/import/rating-table';
import { studyScale, type TableStudyOptions } from '../options';
import { describeTableOptions } from '../scope';
import { readLongLayout } from './long';
import { scoreTableOf } from './score-table';
import { readWideLayout } from './wide';

/** Names by which the header is found, when the user's raters are not among them. `sc1` is RSMTool's first rater. */
const USUAL_COLUMNS = ['rater_id', 'sc1', 'response_id'];

/** One trait's scores, from a table with a column for each rater or with a row for each rating. */
export async function readTableStudy(path: string, options: TableStudyOptions): Promise<AgreementStudy> {
  const namedRaters = options.raters ?? [];
  const table = await readTable(path, {
    encoding: options.encoding,
    expected: [...namedRaters, ...USUAL_COLUMNS],
  });
  if (new Set(namedRaters).size < namedRaters.length) throw new Refusal('A rater is named twice.');

  const isLong = hasLongLayout(table, options.raters);
  const scoreTable = scoreTableOf(table, options);
  const {
    raters,
    responses,
    trait,
    leftOut = [],
  } = isLong ? readLongLayout(scoreTable) : readWideLayout(scoreTable);

  const subject = trait ? `${basename(path)}: ${trait}` : basename(path);
  const unrated = responses.filter(({ ratings }) => ratings.length === 0);
  const ofResponses =
    unrated.length > 0 ? [`${counted(unrated.length, 'response')} with no rating left out.`] : [];
  return {
    title: `Agreement in ${subject}`,
    responses,
    raters,
    leftOut: [...leftOut, ...ofResponses],
    hasFixedRaters: !isLong || options.raters !== undefined,
    groupColumns: options.groups ?? [],
    scale: studyScale(responses, options.scale),
    isOfOutsideData: true,
    ...describeTableOptions(options, isLong),
  };
}

/** A table with a column of rater ids is long, unless the raters that the user names are its columns. */
function hasLongLayout(table: InputTable, raters: readonly string[] | undefined): boolean {
  const hasRaterIds = findColumn(table, 'rater_id', ...RATING_COLUMNS.rater_id) !== undefined;
  const ratersAreColumns = raters?.every((rater) => findColumn(table, rater) !== undefined) ?? false;
  return hasRaterIds && !ratersAreColumns;
}
