import type { StudyRating } from '../../../core/agreement/study';
import { groupBy } from '../../../core/collections';
import { Refusal } from '../../../core/refusal';
import { profileColumn } from '../../files/tables/column-profile';
import { leaveOutColumn, statedColumns, takeColumn, takeTableFor } from '../../files/tables/roles';
import { readRatingColumns, type ScoreColumn } from '../../files/tables/scores';
import {
  addNote,
  noteRowsLeftOut,
  placeOf,
  requireColumn,
  rowRefusal,
  type InputTable,
} from '../../files/tables/table';
import { columnReader } from '../../responses/import/columns';
import {
  codeInRow,
  conditionsInRow,
  raterReader,
  RATING_COLUMNS,
  type RatingReader,
} from '../../responses/import/rating-rows';
import { requireResponseIds, requireWholeIds } from '../../responses/import/response-ids';
import { STACKED_ROLES } from '../../responses/import/stacked-traits';
import { sortTraitColumns } from '../../responses/import/trait-columns';
import { DEPENDENCE_REASONS, dependenceOf } from '../independence';
import { ratingVariableName, someNames, type StudyOptions } from '../options';
import {
  describeLeftOut,
  groupNames,
  measuresIn,
  ratingAt,
  responseAt,
  scoreTableOf,
  SHARED_ROLES,
  type NumberColumn,
  type ScoreTable,
  type TableRatings,
} from './score-table';

/** A table with a row for each rating, and the scores of the trait that is studied. */
interface LongTable extends ScoreTable {
  readonly ratingReader: RatingReader;
  readonly scores: ScoreColumn & NumberColumn;
  raterAt(index: number): string;
}

/** A rating, and the index of its row. */
interface RatingRow {
  readonly rating: StudyRating;
  readonly index: number;
}

const NO_SCORE = 'with no score';

/** A row for each rating, and a column for each trait. */
export function readLongLayout(whole: InputTable, options: StudyOptions): TableRatings {
  takeTableFor(whole, 'ratings, with a row for each', [
    'trait',
    ...STACKED_ROLES,
    ...Object.keys(RATING_COLUMNS),
    ...SHARED_ROLES,
  ]);
  if (options.trait !== undefined) takeColumn(whole, requireColumn(whole, options.trait), 'trait');
  const table = requireResponseIds(whole, options.groups);
  const ratingReader = columnReader(table, RATING_COLUMNS);
  requireWholeIds(table, ratingReader.require('response_id'));
  const scoreTable = scoreTableOf(table, options);

  const { studied, factorColumns } = chooseTraits(scoreTable);
  const trait = options.trait ?? table.columns[studied];
  const { columns, range } = readRatingColumns(table, [studied], { scale: options.scale });
  const raterOf = raterReader(table, ratingReader);
  const long: LongTable = {
    ...scoreTable,
    ratingReader,
    scores: { name: trait, ...columns[0] },
    raterAt: (index) => raterOf(table.rows[index]),
  };

  const { scoredRows, leftOut } = independentRows(long);
  const raters = chooseRaters(long, scoredRows);
  const factors = factorColumns.map((column) =>
    column === studied ? long.scores : measuresIn(table, { name: table.columns[column], column }),
  );
  const rowsByResponse = groupBy(scoredRows, (index) => ratingReader.id(table.rows[index], 'response_id'));
  const responses = [...rowsByResponse.values()].map((rows) => {
    const ratingRows = ratingsAmong(long, rows, raters);
    const ratings = ratingRows.map(({ rating }) => rating);
    const response = responseAt(long, describingRow(long, rows), ratings);
    if (factors.length <= 1) return response;
    return { ...response, variables: ratingVariables(factors, ratingRows) };
  });
  return {
    raters,
    responses,
    trait,
    range,
    leftOut,
    groupColumns: groupNames(long),
    hasFixedRaters: options.raters !== undefined,
  };
}

/** Unless the user names the variables, the factor analysis relates the table's traits to each other. */
function chooseTraits({ table, options, variables }: ScoreTable): {
  studied: number;
  factorColumns: number[];
} {
  const { traits, doubtful, reasons } = sortTraitColumns(table);
  reasons.forEach((reason, column) => leaveOutColumn(table, column, reason));

  const stated = statedColumns(table, 'trait');
  const offered = stated.length > 0 ? stated : [...traits, ...doubtful];
  if (options.trait === undefined && offered.length !== 1) {
    const names = someNames(
      offered.length > 0 ? offered.map((column) => table.columns[column]) : table.columns,
    );
    throw new Refusal(`Name one trait of ${table.source} (--trait): ${names}.`);
  }
  const studied = options.trait === undefined ? offered[0] : requireColumn(table, options.trait);
  takeColumn(table, studied, 'trait');

  const isFactor = (column: number): boolean => column === studied || !profileColumn(table, column).hasText;
  const factorColumns = variables.length > 0 ? [] : traits.filter(isFactor);
  for (const column of [...traits, ...doubtful].filter((other) => other !== studied)) {
    if (factorColumns.includes(column)) takeColumn(table, column, 'variable', 'for the factor analysis only');
    else leaveOutColumn(table, column, 'not the trait that is studied');
  }
  return { studied, factorColumns };
}

/** As in a project, a rating is left out if it has a code, or if the table says that it was not independent. */
function independentRows({ table, ratingReader, options, scores }: LongTable): {
  scoredRows: number[];
  leftOut: string[];
} {
  function reasonToLeaveOut(index: number): string | null {
    const row = table.rows[index];
    const score = scores.values[index];
    const code = codeInRow(ratingReader, row, { [scores.name]: score ?? 0 }) ?? scores.codes.get(index);
    if (code !== undefined) return 'with a code';
    if (score === null) return NO_SCORE;
    const dependence = dependenceOf(conditionsInRow(ratingReader, row) ?? {}, options);
    return dependence && DEPENDENCE_REASONS[dependence];
  }

  const byReason = groupBy(table.rows.keys(), reasonToLeaveOut);
  const leftOut: string[] = [];
  for (const [why, indices] of byReason) {
    if (why === null) continue;
    const rows = indices.map((index) => table.rows[index]);
    noteRowsLeftOut(table, rows, why);
    if (why !== NO_SCORE) leftOut.push(...describeLeftOut(rows.length, why));
  }
  return { scoredRows: byReason.get(null) ?? [], leftOut };
}

function chooseRaters(
  { table, options, raterAt }: LongTable,
  scoredRows: readonly number[],
): readonly string[] {
  const present = new Set(scoredRows.map(raterAt));
  const absent = options.raters?.find((rater) => !present.has(rater));
  if (absent !== undefined) {
    throw new Refusal(`${table.source} has no ratings by "${absent}". Its raters are ${someNames(present)}.`);
  }

  const raters = options.raters ?? [...present];
  const others = options.raters ? scoredRows.filter((index) => !raters.includes(raterAt(index))) : [];
  const otherRows = others.map((index) => table.rows[index]);
  noteRowsLeftOut(table, otherRows, 'by raters who were not chosen');
  return raters;
}

/** The ratings by these raters in one response's rows, the earliest first. */
function ratingsAmong(long: LongTable, rows: readonly number[], raters: readonly string[]): RatingRow[] {
  const ratingRows: RatingRow[] = [];
  for (const [rater, ownRows] of groupBy(rows, long.raterAt)) {
    checkRepeats(long, ownRows, rater);
    if (!raters.includes(rater)) continue;
    const [index] = ownRows;
    const rating = ratingAt(long, index, long.scores, rater);
    if (rating) ratingRows.push({ rating, index });
  }
  return ratingRows.sort((a, b) => a.rating.order - b.rating.order);
}

/** A rater's rating of a response may be listed twice, but not with two scores. */
function checkRepeats(
  { table, reader, scores }: LongTable,
  [first, ...repeats]: readonly number[],
  rater: string,
): void {
  if (repeats.length === 0) return;
  const clash = repeats.find((index) => scores.values[index] !== scores.values[first]);
  if (clash === undefined) {
    addNote(table, 'A rating that is listed twice counts once.');
    return;
  }

  const firstRow = table.rows[first];
  const id = reader.id(firstRow, 'response_id');
  const place = firstRow.source === undefined ? `line ${firstRow.line}` : placeOf(table, firstRow);
  throw rowRefusal(
    table,
    table.rows[clash],
    `${rater} already gave "${id}" another ${scores.name}, at ${place}.`,
  );
}

/** The machine's score need be in only one of a response's rows. That row then stands for the response. */
function describingRow({ machine }: ScoreTable, rows: readonly number[]): number {
  return rows.find((index) => machine !== null && machine.values[index] !== null) ?? rows[0];
}

function ratingVariables(
  traits: readonly NumberColumn[],
  ratingRows: readonly RatingRow[],
): Record<string, number> {
  const variables: Record<string, number> = {};
  for (const { name, values } of traits) {
    for (const [position, { index }] of ratingRows.entries()) {
      const score = values[index];
      if (score !== null) variables[ratingVariableName(name, position)] = score;
    }
  }
  return variables;
}
