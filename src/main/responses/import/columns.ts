import { TASK_TYPES, type TaskType } from '../../../core/rating/task-types';
import { parseNumber } from '../../files/tables/numbers';
import { pathResolver } from '../../files/tables/paths';
import { absentRoleRefusal, columnForRole, takeColumn } from '../../files/tables/roles';
import {
  columnKey,
  headerRefusal,
  placeOf,
  rowRefusal,
  storedCell,
  type InputRow,
  type InputTable,
} from '../../files/tables/table';

const MAXIMUM_ID_CHARACTERS = 500;
const MAXIMUM_TEXT_CHARACTERS = 500_000;
/** What a spreadsheet shows where a look-up found nothing. */
export const FAILED_LOOKUP = '#N/A';

/**
 * Reads a table's cells by the documented names of its columns. A blank cell is undefined, and a wrong one is
 * refused.
 */
export interface ColumnReader<Name extends string> {
  has(name: Name): boolean;
  columnOf(name: Name): number | undefined;
  /** Refuses a table that lacks the column. */
  require(name: Name): number;
  text(row: InputRow, name: Name): string | undefined;
  /** An id may not be blank. */
  id(row: InputRow, name: Name): string;
  number(row: InputRow, name: Name): number | undefined;
  flag(row: InputRow, name: Name): boolean | undefined;
  taskType(row: InputRow, name: Name): TaskType | undefined;
  /** Resolved from the table's folder. */
  path(row: InputRow, name: Name): string | undefined;
  placeOf(row: InputRow): string;
}

interface CellType<Value> {
  /** Undefined if the cell is not of this type. */
  parse(cell: string): Value | undefined;
  /** It ends the sentence "but must be". */
  readonly expected: string;
}

const NUMBER_CELL: CellType<number> = { parse: parseNumber, expected: 'a number' };
const FLAG_CELL: CellType<boolean> = { parse: parseFlag, expected: 'yes or no' };
const TASK_TYPE_CELL: CellType<TaskType> = { parse: parseTaskType, expected: TASK_TYPES.join(', or ') };

/** `aliases` has each documented name, with the other names that its column may go by. The plan records those that are found. */
export function columnReader<Name extends string>(
  table: InputTable,
  aliases: Readonly<Record<Name, readonly string[]>>,
): ColumnReader<Name> {
  const columns = takeColumns(table, aliases);
  const resolvePath = pathResolver(table);

  function requireColumn(name: Name): number {
    const column = columns.get(name);
    if (column === undefined) throw absentRoleRefusal(table, name);
    return column;
  }

  function text(row: InputRow, name: Name): string | undefined {
    const column = columns.get(name);
    const cell = column === undefined ? undefined : row.cells[column];
    if (!cell) return undefined;
    if (cell === FAILED_LOOKUP) {
      throw rowRefusal(table, row, `${name} is the error ${cell}. Mend the cell, or clear it.`);
    }
    if (cell.length > MAXIMUM_TEXT_CHARACTERS) throw tooLong(table, row, name, MAXIMUM_TEXT_CHARACTERS);
    return cell;
  }

  function id(row: InputRow, name: Name): string {
    const cell = text(row, name);
    if (cell === undefined) throw rowRefusal(table, row, `${name} is empty.`);
    if (cell.length > MAXIMUM_ID_CHARACTERS) throw tooLong(table, row, name, MAXIMUM_ID_CHARACTERS);
    return cell.normalize('NFC');
  }

  function typed<Value>(row: InputRow, name: Name, type: CellType<Value>): Value | undefined {
    const cell = text(row, name);
    if (cell === undefined) return undefined;
    const value = type.parse(storedCell(row, requireColumn(name)));
    if (value !== undefined) return value;
    throw rowRefusal(table, row, `${name} is "${cell}", but must be ${type.expected}.`);
  }

  function path(row: InputRow, name: Name): string | undefined {
    const cell = text(row, name);
    return cell === undefined ? undefined : resolvePath(row, cell);
  }

  return {
    has: (name) => columns.has(name),
    columnOf: (name) => columns.get(name),
    require: requireColumn,
    text,
    id,
    number: (row, name) => typed(row, name, NUMBER_CELL),
    flag: (row, name) => typed(row, name, FLAG_CELL),
    taskType: (row, name) => typed(row, name, TASK_TYPE_CELL),
    path,
    placeOf: (row) => placeOf(table, row),
  };
}

function takeColumns<Name extends string>(
  table: InputTable,
  aliases: Readonly<Record<Name, readonly string[]>>,
): Map<Name, number> {
  const columns = new Map<Name, number>();
  for (const name of Object.keys(aliases) as Name[]) {
    const column = columnForRole(table, name, aliases[name]);
    if (column === undefined) continue;
    takeColumn(table, column, name);
    columns.set(name, column);
  }
  return columns;
}

/** The header of a trait's or a group's column. It becomes a key of an object, so it must be fit to be one. */
export function customColumnName(table: InputTable, column: number): string {
  const name = table.columns[column] || table.plan.columns[column].name;
  if (table.columns[column] && table.columns.indexOf(name) !== column) {
    throw headerRefusal(table, `two columns are named ${name}.`);
  }
  if (name in Object.prototype) {
    throw headerRefusal(table, `a column cannot be named ${name}.`);
  }
  return name;
}

function parseFlag(cell: string): boolean | undefined {
  if (/^(y|yes|true|1|x)$/i.test(cell)) return true;
  if (/^(n|no|false|0)$/i.test(cell)) return false;
  return undefined;
}

function parseTaskType(cell: string): TaskType | undefined {
  return TASK_TYPES.find((type) => columnKey(type) === columnKey(cell));
}

function tooLong(table: InputTable, row: InputRow, name: string, limit: number): Error {
  return rowRefusal(table, row, `${name} is longer than the limit of ${limit} characters.`);
}
