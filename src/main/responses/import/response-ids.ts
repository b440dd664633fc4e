/** Finds the column that says which response a row is of. */
import { profileColumn } from '../../files/tables/column-profile';
import { absentRoleRefusal, columnForRole, openColumns, takeColumn } from '../../files/tables/roles';
import { addNote, findColumn, rowRefusal, type InputTable } from '../../files/tables/table';
import { LOOSE_RATER_ALIASES, namesLikelyId, RESPONSE_ID_COLUMNS, SPEAKER_ALIASES } from './column-names';

/** How a spreadsheet shows, and saves, a number with too many digits for it. */
const ROUNDED_NUMBER = /^\d([.,]\d+)?E\+\d\d$/;

/** The table, with a column in the role `response_id`. */
export function requireResponseIds(table: InputTable, otherUses: readonly string[] = []): InputTable {
  const found = withResponseIds(table, otherUses);
  if (!found) throw absentRoleRefusal(table, 'response_id');
  return found;
}

/**
 * Without the documented name, a table's one column that is named like an id is taken, unless it is among those that the
 * user names for `otherUses`. Null if there is none, or several.
 */
export function withResponseIds(table: InputTable, otherUses: readonly string[] = []): InputTable | null {
  const named = columnForRole(table, 'response_id', RESPONSE_ID_COLUMNS);
  const column = named ?? onlyLikelyId(table, otherUses);
  if (column === undefined) return null;

  takeColumn(
    table,
    column,
    'response_id',
    named === undefined ? 'the only column named like one' : undefined,
  );
  const rounded = table.rows.find(({ cells }) => ROUNDED_NUMBER.test(cells[column]));
  if (rounded) {
    const cause = `At line ${rounded.line}, the id ${rounded.cells[column]} has lost digits in a spreadsheet`;
    addNote(
      table,
      `${cause}, and is read as it stands. To keep long ids whole, format their column as text.`,
    );
  }

  const isDocumented = named !== undefined && !table.fixedRoles.has(named);
  return isDocumented ? table : joinedWithPrompts(table, column);
}

/** Rounding can make the ids of two responses the same, and their ratings would then be taken for ratings of one. */
export function requireWholeIds(table: InputTable, column: number): void {
  const rounded = table.rows.find(({ cells }) => ROUNDED_NUMBER.test(cells[column]));
  if (!rounded) return;
  const cause = `the id ${rounded.cells[column]} has lost digits in a spreadsheet, and could stand for several responses.`;
  throw rowRefusal(table, rounded, `${cause} Format the column as text, and enter the ids again.`);
}

function onlyLikelyId(table: InputTable, otherUses: readonly string[]): number | undefined {
  const otherIds = [
    ...otherUses.map((name) => findColumn(table, name)),
    columnForRole(table, 'rater_id', LOOSE_RATER_ALIASES),
    columnForRole(table, 'prompt_id'),
    columnForRole(table, 'speaker_id', SPEAKER_ALIASES),
  ];
  const likely = openColumns(table).filter(
    (column) => namesLikelyId(table.columns[column]) && !otherIds.includes(column),
  );
  if (likely.length !== 1) return undefined;

  // A response recurs in a table with a row for each rating. With a row for each response, it does not.
  const [column] = likely;
  const hasRowPerRating = columnForRole(table, 'rater_id', ['rater', ...LOOSE_RATER_ALIASES]) !== undefined;
  const isImplausible = hasRowPerRating ? countsRows(table, column) : recursUnexplained(table, column);
  return isImplausible ? undefined : column;
}

function countsRows({ rows }: InputTable, column: number): boolean {
  return rows.every(({ cells }, index) => Number(cells[column]) === Number(rows[0].cells[column]) + index);
}

function recursUnexplained(table: InputTable, column: number): boolean {
  const prompt = promptColumn(table);
  const keys = new Set(table.rows.map(({ cells }) => `${cells[column]}\0${cells[prompt ?? column]}`));
  return keys.size < table.rows.length;
}

/** A column of prompts. One that is only named `task` and holds numbers may be a trait. */
function promptColumn(table: InputTable): number | undefined {
  const named = columnForRole(table, 'prompt_id', ['task_id']);
  if (named !== undefined) return named;
  const loose = columnForRole(table, 'prompt_id', ['task', 'prompt']);
  return loose === undefined || profileColumn(table, loose).holdsScores ? undefined : loose;
}

/** An id that recurs with another prompt is a candidate's. A response is then known by the two together. */
function joinedWithPrompts(table: InputTable, column: number): InputTable {
  const prompt = promptColumn(table);
  if (prompt === undefined) return table;
  const promptById = new Map(table.rows.map(({ cells }) => [cells[column], cells[prompt]]));
  if (table.rows.every(({ cells }) => promptById.get(cells[column]) === cells[prompt])) return table;

  takeColumn(table, prompt, 'prompt_id');
  const rows = table.rows.map((row) => {
    const id = row.cells[column] && `${row.cells[column]}_${row.cells[prompt]}`;
    return { ...row, cells: row.cells.with(column, id) };
  });
  const names = `${table.columns[column]} and ${table.columns[prompt]}`;
  addNote(table, `A response is known by ${names} together, as in ${rows[0].cells[column]}.`);
  return { ...table, rows };
}
