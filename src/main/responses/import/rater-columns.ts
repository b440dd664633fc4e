/** Finds the raters of a table with a row for each response, and a column for each rater. */
import { parseCefrLevel } from '../../../core/rating/level-labels';
import type { Rubric } from '../../../core/rating/rubric';
import { profileColumn } from '../../files/tables/column-profile';
import { parseNumber } from '../../files/tables/numbers';
import {
  columnForRole,
  columnsWithRole,
  openColumns,
  takeColumn,
  undecidedRefusal,
} from '../../files/tables/roles';
import {
  addNote,
  findColumn,
  findColumnAmong,
  requireColumn,
  type InputTable,
} from '../../files/tables/table';
import {
  hintOfName,
  LOOSE_RATER_ALIASES,
  namesSoleScore,
  namesSumOrMean,
  positionOfScore,
  raterAndTraitOf,
  raterPositionOf,
} from './column-names';
import { pairedColumns, type RaterColumn } from './rater-names';
import { rubricTraitNamed } from './trait-columns';

/** Every pair of columns is compared, so these bound the time. */
const COMPARED_COLUMNS = 50;
const COMPARED_ROWS = 100;
/** Trained raters are within a point of each other nearly always, and two unrelated codes seldom are. A judgement. */
const LEAST_ADJACENT_SHARE = 0.9;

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
  if (pairedColumns(table).length > 0 || columnsNamedForRaters(table).length > 0) return 'wide';
  return columnForRole(table, 'rater_id', LOOSE_RATER_ALIASES) === undefined ? null : 'long';
}

/** Those that the user names, in that order. Without `named`, those that are named for raters. The user's roles add to either. */
export function takeRaterColumns(table: InputTable, named: readonly string[] | undefined): RaterColumn[] {
  if (named && pairedColumns(table).length > 0) {
    addNote(
      table,
      'The raters go by their columns, since those were named (--raters). Otherwise the names beside their scores are read.',
    );
  }
  const pairs = named ? [] : pairedColumns(table);
  for (const { name, column, nameColumn } of pairs) {
    takeColumn(table, nameColumn, 'rater_name', `who gave ${name}`);
    takeColumn(table, column, 'rater');
  }

  const raters = new Map((named ?? []).map((name) => [requireColumn(table, name), name]));
  const found = [...columnsWithRole(table, 'rater'), ...(named ? [] : columnsNamedForRaters(table))];
  for (const column of inRatersOrder(table, found)) {
    if (!raters.has(column)) raters.set(column, table.plan.columns[column].name);
  }
  for (const column of raters.keys()) takeColumn(table, column, 'rater');
  return [...raters].map(
    ([column, name]) => pairs.find((pair) => pair.column === column) ?? { name, column },
  );
}

/** `sc1` is the first rater even if it stands after `sc2`. Where some have no number, the table's order holds. */
function inRatersOrder({ columns }: InputTable, found: readonly number[]): number[] {
  const numberOf = (column: number): number =>
    Number(raterPositionOf(columns[column]) ?? positionOfScore(columns[column]));
  const areNumbered = !found.map(numberOf).some(Number.isNaN);
  return found.toSorted((a, b) => (areNumbered ? numberOf(a) - numberOf(b) : a - b));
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
  // Initials look like codes, but not where other columns hold the raters' scores.
  const hasOtherScores = table.columns.some((name) => raterAndTraitOf(name) !== undefined);
  return !holdsScores && (hasText || hasOtherScores);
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

/**
 * In a table of responses, numbers are groups. But a column that is called `score` or is a trait of the rubric may be
 * ratings, and so may two columns that agree as raters do.
 */
export function columnsLikeRatings(table: InputTable, rubric: Rubric | null | undefined): number[] {
  const columns = columnsLikeScores(table).slice(0, COMPARED_COLUMNS);
  const sample = table.rows.slice(0, COMPARED_ROWS);
  const values = columns.map((column) =>
    sample.map(({ cells }) => parseNumber(cells[column]) ?? parseCefrLevel(cells[column]) ?? NaN),
  );
  return columns.filter((column, index) => {
    const name = table.columns[column];
    if (namesSoleScore(name) || rubricTraitNamed(rubric, name) !== undefined) return true;
    return values.some((other, otherIndex) => otherIndex !== index && agreeAsRaters(values[index], other));
  });
}

/** NaN stands for a cell with no score. Columns of yes and no, as 1 and 0, are always close, and do not count. */
function agreeAsRaters(first: readonly number[], second: readonly number[]): boolean {
  const gaps = first.map((score, row) => Math.abs(score - second[row])).filter((gap) => !Number.isNaN(gap));
  const points = new Set([...first, ...second].filter((score) => !Number.isNaN(score)));
  const adjacent = gaps.filter((gap) => gap <= 1);
  return points.size > 2 && gaps.length > 1 && adjacent.length >= LEAST_ADJACENT_SHARE * gaps.length;
}
