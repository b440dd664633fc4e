/** Finds the raters of a table with a row for each response, and a column for each rater. */
import { profileColumn } from '../../files/tables/column-profile';
import {
  columnForRole,
  columnsWithRole,
  openColumns,
  takeColumn,
  undecidedRefusal,
} from '../../files/tables/roles';
import { findColumn, findColumnAmong, requireColumn, type InputTable } from '../../files/tables/table';
import { hintOfName, LOOSE_RATER_ALIASES, namesSumOrMean, raterPositionOf } from './column-names';

export interface RaterColumn {
  readonly name: string;
  readonly column: number;
}

/**
 * `long` has a row for each rating, and `wide` a column for each rater. Null where nothing names a rater. The user's
 * `raters` may be columns, or else the ids in a long table.
 */
export function ratingLayoutOf(
  table: InputTable,
  raters: readonly string[] | undefined,
): 'long' | 'wide' | null {
  const areColumns = raters?.every((rater) => findColumn(table, rater) !== undefined) ?? false;
  if (areColumns || columnsWithRole(table, 'rater').length > 0) return 'wide';
  if (columnForRole(table, 'rater_id', ['rater']) !== undefined) return 'long';
  if (columnsNamedForRaters(table).length > 0) return 'wide';
  return columnForRole(table, 'rater_id', LOOSE_RATER_ALIASES) === undefined ? null : 'long';
}

/** Those that the user names, in that order. Without `named`, those that are named for raters. The user's roles add to either. */
export function takeRaterColumns(table: InputTable, named: readonly string[] | undefined): RaterColumn[] {
  const raters = new Map((named ?? []).map((name) => [requireColumn(table, name), name]));
  const found = [...columnsWithRole(table, 'rater'), ...(named ? [] : columnsNamedForRaters(table))];
  for (const column of found.sort((a, b) => a - b)) {
    if (!raters.has(column)) raters.set(column, table.plan.columns[column].name);
  }
  for (const column of raters.keys()) takeColumn(table, column, 'rater');
  return [...raters].map(([column, name]) => ({ name, column }));
}

/** Columns such as `rater1` and `sc2`, and `human` beside `human2`. A column of names under such a header holds no ratings. */
function columnsNamedForRaters(table: InputTable): number[] {
  const open = openColumns(table);
  const numbered = open.filter((column) => raterPositionOf(table.columns[column]) !== undefined);
  const positions = numbered.map((column) => raterPositionOf(table.columns[column]));
  // With `Rater 1 (fluency)` and `Rater 1 (grammar)`, the columns are neither raters nor traits.
  if (new Set(positions).size < positions.length) return [];
  if (numbered.every((column) => holdsNames(table, column))) return [];

  const second = positions.includes('1') ? undefined : numbered[positions.indexOf('2')];
  if (second === undefined) return numbered;
  const first = findColumnAmong(table, open, [table.columns[second].replace(/2$/, '')]);
  return first === undefined || first === second ? numbered : [first, ...numbered];
}

function holdsNames(table: InputTable, column: number): boolean {
  const { holdsScores, hasText } = profileColumn(table, column);
  return hasText && !holdsScores;
}

/** The open columns that hold scores, and whose names do not say that they are something else. */
export function columnsLikeScores(table: InputTable): number[] {
  return openColumns(table).filter(
    (column) => hintOfName(table.columns[column]) !== 'record' && profileColumn(table, column).holdsScores,
  );
}

/** Where the raters were only guessed from their headers, another column on their scale may be one more. */
export function requireNoOtherRater(table: InputTable, raters: readonly RaterColumn[]): void {
  const points = raters.flatMap(({ column }) => profileColumn(table, column).scores);
  const top = points.reduce((highest, score) => Math.max(highest, score), -Infinity);
  const areWhole = points.every(Number.isInteger);
  const couldBeGiven = (score: number): boolean =>
    score >= 0 && score <= 2 * top && Number.isInteger(areWhole ? score : 2 * score);

  const alike = columnsLikeScores(table).filter((column) => {
    const isResult = namesSumOrMean(table.columns[column]) || /final|resolved/i.test(table.columns[column]);
    return !isResult && profileColumn(table, column).scores.every(couldBeGiven);
  });
  if (alike.length > 0) {
    throw undecidedRefusal(table, alike, "could hold another rater's scores", ['rater', 'ignore']);
  }
}
