import { Refusal } from '../../../core/refusal';
import { counted } from '../../../core/report/format';
import { sum } from '../../../core/summary';
import { takeTableFor } from '../../files/tables/roles';
import { readRatingColumns } from '../../files/tables/scores';
import {
  addNote,
  findColumn,
  placeOf,
  rowRefusal,
  type InputRow,
  type InputTable,
} from '../../files/tables/table';
import { requireNoOtherRater, takeRaterColumns } from '../../responses/import/rater-columns';
import { raterNamer } from '../../responses/import/rater-names';
import { withResponseIds } from '../../responses/import/response-ids';
import { someNames, type StudyOptions } from '../options';
import {
  describeLeftOut,
  groupNames,
  ratingAt,
  responseAt,
  scoreTableOf,
  SHARED_ROLES,
  type ScoreTable,
  type TableRatings,
} from './score-table';

/** A row for each response, and a column for each rater. */
export function readWideLayout(whole: InputTable, options: StudyOptions): TableRatings {
  takeTableFor(whole, 'ratings, with a column for each rater', ['rater', 'rater_name', ...SHARED_ROLES]);
  const raters = takeRaterColumns(whole, options.raters);
  if (raters.length === 0) {
    throw new Refusal(
      `Name the raters' columns of ${whole.source} (--raters A,B). It has ${someNames(whole.columns)}.`,
    );
  }

  const table = withResponseIds(whole, options.groups) ?? whole;
  const scoreTable = scoreTableOf(table, options);
  // RSMTool's format says which columns are its raters.
  const isFromRsmTool = findColumn(table, 'spkitemid') !== undefined && raters[0].name === 'sc1';
  if (!options.raters && !isFromRsmTool) requireNoOtherRater(table, raters);
  checkRepeatedIds(scoreTable);

  const raterColumns = raters.map(({ column }) => column);
  const { columns, range } = readRatingColumns(table, raterColumns, options);
  const raterOf = raterNamer(table, raters);
  const responses = table.rows.map((row, index) => {
    const ratings = columns.flatMap((scores, position) => {
      if (scores.values[index] === null) return [];
      return ratingAt(scoreTable, index, scores, raterOf(row, raters[position])) ?? [];
    });
    return responseAt(scoreTable, index, ratings);
  });

  const hasZero = columns.some(({ values }) => values.includes(0));
  if (isFromRsmTool && hasZero) {
    addNote(
      table,
      'A score of 0 counts. To leave those out, as RSMTool does by default, say that 0 means "not scored" (--not-scored 0).',
    );
  }
  const leftOut = describeLeftOut(sum(columns.map(({ codes }) => codes.size)), 'with a code');
  const hasFixedRaters = raters.every(({ nameColumn }) => nameColumn === undefined);
  const names = hasFixedRaters
    ? raters.map(({ name }) => name)
    : responses.flatMap(({ ratings }) => ratings.map(({ rater }) => rater));
  return {
    raters: [...new Set(names)],
    hasFixedRaters,
    responses,
    range,
    leftOut,
    groupColumns: groupNames(scoreTable),
  };
}

/** Sheets that list the same responses are different traits or drafts, and not more of one table. */
function checkRepeatedIds({ table, reader }: ScoreTable): void {
  const isJoined = table.rows.some(({ source }) => source !== table.rows[0].source);
  if (!reader.has('response_id')) {
    if (!isJoined) return;
    throw new Refusal(
      `${table.file} has several sheets, and no ids to show if they rate the same responses. Choose one sheet (--sheet).`,
    );
  }

  const firstRows = new Map<string | undefined, InputRow>();
  const repeats: InputRow[] = [];
  for (const row of table.rows) {
    const id = reader.text(row, 'response_id');
    const first = firstRows.get(id);
    if (id === undefined || !first) firstRows.set(id, row);
    else if (first.source === row.source) repeats.push(row);
    else {
      throw rowRefusal(
        table,
        row,
        `"${id}" is also at ${placeOf(table, first)}. Choose one sheet (--sheet).`,
      );
    }
  }
  if (repeats.length > 0) {
    const count = counted(repeats.length, 'row');
    addNote(
      table,
      `Counted as further responses: ${count} with an earlier row's id, the first at line ${repeats[0].line}.`,
    );
  }
}
