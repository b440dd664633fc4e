/** Reads the ratings of a table that is imported. */
import type { TraitRange } from '../../../core/rating/inferred-rubric';
import { leaveOutColumn, takeColumn, undecidedRefusal } from '../../files/tables/roles';
import { readRatingColumns, type ScoreColumn } from '../../files/tables/scores';
import {
  addNote,
  columnKey,
  headerRefusal,
  noteRowsLeftOut,
  type InputRow,
  type InputTable,
} from '../../files/tables/table';
import { columnReader, customColumnName } from './columns';
import { raterNamer, type RaterColumn } from './rater-names';
import {
  codeInRow,
  conditionsInRow,
  raterReader,
  ratingDates,
  RATING_COLUMNS,
  type RatingReader,
} from './rating-rows';
import type { ImportOptions, IncomingRating, ParsedInput } from './records';
import { requireWholeIds } from './response-ids';
import { rubricTraitNamed, sortTraitColumns } from './trait-columns';

export type TableRatings = Pick<ParsedInput, 'ratings' | 'ranges'>;

interface TraitScores extends ScoreColumn {
  readonly name: string;
}

/** The trait of ratings in the wide format, unless the user names it. */
const DEFAULT_TRAIT = 'score';

/**
 * The long format: a row for each rating, and a column for each trait. In a table that `alsoHoldsResponses`, the other
 * columns are left open, to be their groups.
 */
export function readLongRatings(
  table: InputTable,
  options: ImportOptions,
  { alsoHoldsResponses = false } = {},
): TableRatings {
  const read = columnReader(table, RATING_COLUMNS);
  requireWholeIds(table, read.require('response_id'));
  const { traits, doubtful, reasons } = sortTraitColumns(table, options.rubric);
  for (const column of traits) takeColumn(table, column, 'trait');
  if (!alsoHoldsResponses) reasons.forEach((reason, column) => leaveOutColumn(table, column, reason));
  if (doubtful.length > 0) {
    const roles = ['trait', alsoHoldsResponses ? 'group' : 'ignore'];
    throw undecidedRefusal(
      table,
      doubtful,
      'could be a trait, which would count in the total, or something else',
      roles,
    );
  }
  if (traits.length === 0 && !table.rows.every((row) => read.text(row, 'code') !== undefined)) {
    const advice =
      'Give each trait a column of numbers or levels, or say which column is one (--column NAME=trait).';
    throw headerRefusal(table, `no column holds scores. ${advice}`);
  }

  const ranges: TraitRange[] = [];
  const scores = traits.map((column): TraitScores => {
    const name = traitName(options, customColumnName(table, column));
    const { columns, range } = readRatingColumns(table, [column], { ...options, trait: name });
    if (range) ranges.push({ trait: name, ...range });
    return { name, ...columns[0] };
  });
  requireDistinctTraits(table, scores);
  return { ratings: ratingsInRows(table, read, scores, options), ranges };
}

/** The wide format: a row for each response, and a column for each rater's scores on one trait. */
export function readWideRatings(
  table: InputTable,
  raters: readonly RaterColumn[],
  options: ImportOptions,
): TableRatings {
  const read = columnReader(table, { response_id: [] });
  requireWholeIds(table, read.require('response_id'));
  const trait = traitName(options, options.trait ?? DEFAULT_TRAIT);
  const raterColumns = raters.map(({ column }) => column);
  const { columns, range } = readRatingColumns(table, raterColumns, { ...options, trait });
  addNote(table, `The raters' scores are for the trait "${trait}".`);
  const raterOf = raterNamer(table, raters);

  const ratings: IncomingRating[] = [];
  const unrated: InputRow[] = [];
  for (const [index, row] of table.rows.entries()) {
    const countBefore = ratings.length;
    for (const [position, { values, codes }] of columns.entries()) {
      const score = values[index];
      const code = storableCode(table, codes.get(index), options);
      if (score === null && code === null) continue;

      ratings.push({
        place: read.placeOf(row),
        response: read.id(row, 'response_id'),
        rater: raterOf(row, raters[position]),
        scores: score === null ? {} : { [trait]: score },
        code,
        comment: null,
        ratedAt: null,
      });
    }
    if (ratings.length === countBefore) unrated.push(row);
  }
  noteRowsLeftOut(table, unrated, 'with no score');
  return { ratings, ranges: range ? [{ trait, ...range }] : [] };
}

function traitName({ rubric }: ImportOptions, header: string): string {
  return rubricTraitNamed(rubric, header) ?? header;
}

function requireDistinctTraits(table: InputTable, traits: readonly TraitScores[]): void {
  const keys = traits.map(({ name }) => columnKey(name));
  const repeated = traits.find((_, index) => keys.indexOf(keys[index]) !== index);
  if (repeated) throw headerRefusal(table, `two columns are named ${repeated.name}.`);
}

function ratingsInRows(
  table: InputTable,
  read: RatingReader,
  traits: readonly TraitScores[],
  options: ImportOptions,
): IncomingRating[] {
  const raterOf = raterReader(table, read);
  const dates = ratingDates(table, read);

  const ratings: IncomingRating[] = [];
  const unrated: InputRow[] = [];
  for (const [index, row] of table.rows.entries()) {
    const scores = scoresInRow(traits, index);
    const hasScores = Object.keys(scores).length > 0;
    const codeAmongScores = hasScores
      ? undefined
      : traits.find(({ codes }) => codes.has(index))?.codes.get(index);
    const code = codeInRow(read, row, scores) ?? storableCode(table, codeAmongScores, options);
    if (!hasScores && code === null) {
      unrated.push(row);
      continue;
    }

    ratings.push({
      place: read.placeOf(row),
      response: read.id(row, 'response_id'),
      rater: raterOf(row),
      scores: code === null ? scores : {},
      code,
      ratedAt: dates?.[index] ?? null,
      comment: read.text(row, 'comment') ?? null,
      conditions: conditionsInRow(read, row),
    });
  }

  const hasComment = (row: InputRow): boolean => read.text(row, 'comment') !== undefined;
  noteRowsLeftOut(
    table,
    unrated.filter(hasComment),
    'with a comment, but no score or code for it to go with',
  );
  noteRowsLeftOut(
    table,
    unrated.filter((row) => !hasComment(row)),
    'with no score',
  );
  return ratings;
}

function scoresInRow(traits: readonly TraitScores[], rowIndex: number): Record<string, number> {
  const scores: Record<string, number> = {};
  for (const trait of traits) {
    const score = trait.values[rowIndex];
    if (score !== null) scores[trait.name] = score;
  }
  return scores;
}

/** A code in place of a score is kept as the rating's code, unless staff wrote a rubric that lacks it. */
function storableCode(table: InputTable, code: string | undefined, { rubric }: ImportOptions): string | null {
  if (code === undefined) return null;
  if (!rubric || rubric.isInferred || rubric.codes.includes(code)) return code;
  addNote(table, `The rubric has no code "${code}", so no rating is kept for it.`);
  return null;
}
