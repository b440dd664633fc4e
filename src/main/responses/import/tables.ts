/** A table's columns say whether it holds prompts, responses, ratings, or both of the last. */
import { Refusal } from '../../../core/refusal';
import type { TablePlan } from '../../../core/table-plan';
import { readTables } from '../../files/tables/read';
import {
  columnForRole,
  columnsWithRole,
  leaveOutColumn,
  takeTableFor,
  undecidedRefusal,
} from '../../files/tables/roles';
import { findColumn, headerRefusal, requireColumn, type InputTable } from '../../files/tables/table';
import { hintOfName, RESPONSE_ID_COLUMNS, SPEAKER_ALIASES } from './column-names';
import { crossedTraits, readCrossedRatings, type CrossedTrait } from './crossed-columns';
import { readPromptTable } from './prompt-table';
import {
  columnsLikeRatings,
  columnsLikeScores,
  ratingLayoutOf,
  requireNoOtherRater,
  takeRaterColumns,
} from './rater-columns';
import { RATING_COLUMNS, withoutRatingHistory } from './rating-rows';
import { readLongRatings, readWideRatings } from './rating-table';
import { parsedInput, type ImportOptions, type ParsedInput } from './records';
import { requireResponseIds } from './response-ids';
import {
  isTranscriptExport,
  readRatedResponses,
  readResponses,
  RESPONSE_COLUMNS,
  takeResponseColumns,
} from './response-table';
import { STACKED_ROLES, withTraitsAsColumns } from './stacked-traits';
import { rubricTraitNamed } from './trait-columns';

const RESPONSE_ROLES = [...Object.keys(RESPONSE_COLUMNS), 'group'];
const LONG_ROLES = [...Object.keys(RATING_COLUMNS), 'trait', ...STACKED_ROLES];
/** A change of role can turn any of these tables into another, so each offers the roles of all. */
const ALL_ROLES = [...new Set([...RESPONSE_ROLES, ...LONG_ROLES, 'rater', 'rater_name'])];
const NAME_THE_RATER = 'add a column rater_id, or say which column names the rater (--column NAME=rater_id)';

/** An input for each sheet that is read, and two for one that holds both responses and ratings. */
export async function readImportTables(path: string, options: ImportOptions): Promise<ParsedInput[]> {
  const tables = await readTables(path, { ...options, expected: [...RESPONSE_ID_COLUMNS, 'prompt_id'] });
  return tables.flatMap((table) => readImportTable(table, options, tables.length > 1));
}

/** `raters` holds for the tables that have those columns, and some table must. */
export function requireRatersUsed(plans: readonly TablePlan[], { raters }: ImportOptions): void {
  const columns = plans.flatMap(({ sheets }) => sheets).flatMap((sheet) => sheet.columns);
  if (!raters || plans.length === 0 || columns.some(({ role }) => role === 'rater')) return;
  const files = plans.map(({ file }) => file).join(' or ');
  throw new Refusal(`There is no column named ${raters[0]} in ${files}.`);
}

function readImportTable(whole: InputTable, options: ImportOptions, isOneOfSeveral: boolean): ParsedInput[] {
  whole.plan.roles = ALL_ROLES;
  const hasContent = holdsResponseContent(whole);
  const raters = ratersOf(whole, options);
  const layout = ratingLayoutOf(whole, raters);
  const hasIds = columnForRole(whole, 'response_id', RESPONSE_ID_COLUMNS) !== undefined;
  const crossed = layout ? [] : crossedTraits(whole);
  if (
    !hasIds &&
    !hasContent &&
    !layout &&
    crossed.length === 0 &&
    columnForRole(whole, 'prompt_id') !== undefined
  ) {
    return [readPromptTable(whole)];
  }

  const current = withoutRatingHistory(whole);
  const table = requireResponseIds(layout === 'long' ? withTraitsAsColumns(current) : current);
  const describesResponses = hasContent || [...table.fixedRoles.values()].some(isOnlyOfResponses);
  if (layout === 'wide') return readWideTable(table, { ...options, raters }, describesResponses);
  if (layout === 'long' && !describesResponses) return [readRatingTable(table, options)];
  if (layout === 'long' && holdsTraits(table, options)) return readMixedTable(table, options);
  if (crossed.length > 0) return readCrossedTable(table, crossed, options, describesResponses);
  if (!layout && columnsWithRole(table, 'trait').length > 0) {
    if (!isOneOfSeveral) {
      throw headerRefusal(table, `nothing says who gave these scores. To import them, ${NAME_THE_RATER}.`);
    }
    return describesResponses ? readMixedTable(table, options) : [readRatingTable(table, options)];
  }
  return [readResponseTable(table, options, { hasContent, isOneOfSeveral })];
}

function holdsResponseContent(table: InputTable): boolean {
  const names = ['audio', 'transcript', 'reference_text'] as const;
  const hasColumn = names.some((name) => columnForRole(table, name, RESPONSE_COLUMNS[name]) !== undefined);
  return hasColumn || isTranscriptExport(table);
}

function isOnlyOfResponses(role: string): boolean {
  return role !== 'response_id' && RESPONSE_ROLES.includes(role);
}

/** A table that has some of the named raters must have them all. */
function ratersOf(table: InputTable, { raters }: ImportOptions): readonly string[] | undefined {
  if (!raters?.some((rater) => findColumn(table, rater) !== undefined)) return undefined;
  for (const rater of raters) requireColumn(table, rater);
  return raters;
}

function readResponseTable(
  table: InputTable,
  { rubric }: ImportOptions,
  { hasContent, isOneOfSeveral }: { hasContent: boolean; isOneOfSeveral: boolean },
): ParsedInput {
  takeTableFor(table, 'responses', RESPONSE_ROLES);
  const read = takeResponseColumns(table);
  // With no recording or text, numbers are as likely to be ratings as groups.
  const scores = hasContent ? columnsLikeRatings(table, rubric) : columnsLikeScores(table);
  if (scores.length > 0) {
    const doubt = 'could hold scores, but the table has no rater_id and no columns named for raters';
    const bySheet = isOneOfSeveral
      ? ', or if each sheet is named for its rater, say that they are traits (--column NAME=trait)'
      : '';
    const { message } = undecidedRefusal(table, scores, doubt, ['rater', 'group']);
    throw new Refusal(`${message} If they are traits, ${NAME_THE_RATER}${bySheet}.`);
  }
  return parsedInput(table.source, 'responses', { responses: readResponses(table, read) });
}

function readRatingTable(table: InputTable, options: ImportOptions): ParsedInput {
  takeTableFor(table, 'ratings, with a row for each', LONG_ROLES);
  leaveOutResponseDetails(table);
  return parsedInput(table.source, 'ratings', readLongRatings(table, options));
}

/** They would otherwise be taken for scores, where they are numbers. */
function leaveOutResponseDetails(table: InputTable): void {
  const columns = [columnForRole(table, 'speaker_id', SPEAKER_ALIASES), columnForRole(table, 'prompt_id')];
  for (const column of columns) {
    if (column !== undefined) leaveOutColumn(table, column, 'a table of ratings changes no response');
  }
}

/** A table of responses may name who is to rate each, and hold no ratings. Then its numbers are groups. */
function holdsTraits(table: InputTable, { rubric }: ImportOptions): boolean {
  if (columnsWithRole(table, 'trait').length > 0) return true;
  takeResponseColumns(table);
  const scores = columnsLikeScores(table).filter(
    (column) => column !== columnForRole(table, 'rater_id', RATING_COLUMNS.rater_id),
  );
  const names = scores.map((column) => table.columns[column]);
  if (names.some((name) => hintOfName(name) === 'trait' || rubricTraitNamed(rubric, name))) return true;
  if (scores.length === 0) return false;
  throw undecidedRefusal(table, scores, "could hold the rater's scores, or groups", ['trait', 'group']);
}

function readMixedTable(table: InputTable, options: ImportOptions): ParsedInput[] {
  takeTableFor(table, 'responses and ratings, with a row for each rating', [
    ...RESPONSE_ROLES,
    ...LONG_ROLES,
  ]);
  const read = takeResponseColumns(table);
  const ratings = readLongRatings(table, options, { alsoHoldsResponses: true });
  return [
    parsedInput(table.source, 'responses', { responses: readRatedResponses(table, read) }),
    parsedInput(table.source, 'ratings', ratings),
  ];
}

function readWideTable(
  table: InputTable,
  options: ImportOptions,
  describesResponses: boolean,
): ParsedInput[] {
  const content = `${describesResponses ? 'responses and ' : ''}ratings, with a column for each rater`;
  takeTableFor(table, content, [...RESPONSE_ROLES, 'rater', 'rater_name']);
  const raters = takeRaterColumns(table, options.raters);
  const read = describesResponses ? takeResponseColumns(table) : null;
  if (!read) leaveOutResponseDetails(table);
  if (!options.raters) requireNoOtherRater(table, raters);

  const ratings = parsedInput(table.source, 'ratings', readWideRatings(table, raters, options));
  if (!read) return [ratings];
  return [parsedInput(table.source, 'responses', { responses: readResponses(table, read) }), ratings];
}

function readCrossedTable(
  table: InputTable,
  traits: readonly CrossedTrait[],
  options: ImportOptions,
  describesResponses: boolean,
): ParsedInput[] {
  const content = `${describesResponses ? 'responses and ' : ''}ratings, with a column for each rater and trait`;
  takeTableFor(table, content, [...RESPONSE_ROLES, 'trait', 'rater_name']);
  const ratings = parsedInput(table.source, 'ratings', readCrossedRatings(table, traits, options));
  if (!describesResponses) return [ratings];
  const responses = readResponses(table, takeResponseColumns(table));
  return [parsedInput(table.source, 'responses', { responses }), ratings];
}
