/** Gives a table's columns their roles, and writes them in its plan. */
import { Refusal } from '../../../core/refusal';
import { IGNORED, UNDECIDED, type ColumnPlan, type TablePlan } from '../../../core/table-plan';
import type { TableChoices } from './choices';
import {
  columnKey,
  describeAbsence,
  findColumnAmong,
  headerRefusal,
  rowRefusal,
  type InputTable,
} from './table';

/** What a workbook's cell reads as if its formula has never been worked out. */
export const UNCOMPUTED_FORMULA = '#UNCOMPUTED!';
/** `#N/A` is not among them, since it is also a way to write a missing value. */
const ERROR_VALUE = /^#(DIV\/0!|NAME\?|(NULL|NUM|REF|VALUE|SPILL|CALC|UNCOMPUTED|WERT|BEZUG|VALEUR)!|#{3,})$/;

/** The reason that every column has until it is given a role. */
export const NO_KNOWN_USE = 'no use is known for it';

/** The role that the user gave each column, by its index. A later choice overrules an earlier one. */
export function statedRoles(
  columns: readonly Pick<ColumnPlan, 'name'>[],
  choices: TableChoices,
): Map<number, string> {
  const roles = new Map<number, string>();
  for (const [name, role] of choices.columns ?? []) {
    const column = statedColumn(columns, name);
    if (column >= 0) roles.set(column, role);
  }
  return roles;
}

export function giveStatedRole(plan: ColumnPlan, role: string): void {
  plan.role = role;
  plan.reason = role === IGNORED ? 'by your choice' : undefined;
}

function statedColumn(columns: readonly Pick<ColumnPlan, 'name'>[], name: string): number {
  const position = Number(/^#(\d+)$/.exec(name)?.[1]);
  if (position >= 1 && position <= columns.length) return position - 1;
  const exact = columns.findIndex((column) => column.name === name);
  return exact >= 0 ? exact : columns.findIndex((column) => columnKey(column.name) === columnKey(name));
}

/** A choice that fits none of a command's tables is a typing mistake, and must not pass unnoticed. */
export function requireChoicesUsed(plans: readonly TablePlan[], choices: TableChoices): void {
  const sheets = plans.flatMap((plan) => plan.sheets);
  const files = plans.map(({ file }) => file).join(' or ') || 'the input';
  for (const name of choices.sheets ?? []) {
    if (sheets.some((sheet) => sheet.isRead && isSameSheetName(sheet.name, name))) continue;
    throw new Refusal(`There is no sheet named ${name} in ${files}.`);
  }
  for (const [name] of choices.columns ?? []) {
    if (sheets.some(({ columns }) => statedColumn(columns, name) >= 0)) continue;
    throw new Refusal(`There is no column named ${name} in ${files}.`);
  }
}

/** Excel takes no notice of case in a sheet's name. */
export function isSameSheetName(name: string | null, stated: string): boolean {
  return name !== null && name.trim().toLowerCase() === stated.trim().toLowerCase();
}

/** Says what the table is taken to hold, and which roles its columns can have. */
export function takeTableFor(table: InputTable, content: string, roles: readonly string[]): void {
  table.plan.content = content;
  table.plan.roles = [...new Set([...roles, ...table.plan.roles, IGNORED])];
  for (const [column, role] of table.fixedRoles) {
    if (role === IGNORED || roles.includes(role)) continue;
    const { name } = table.plan.columns[column];
    const offered = [...roles, IGNORED].join(', ');
    throw headerRefusal(table, `${name} cannot be read as ${role} in ${content}. Choose from ${offered}.`);
  }
}

/** The columns that the user gave this role. */
export function statedColumns({ fixedRoles }: InputTable, role: string): number[] {
  return [...fixedRoles].flatMap(([column, fixed]) => (fixed === role ? [column] : []));
}

export function columnsWithRole({ plan }: InputTable, role: string): number[] {
  return [...plan.columns.keys()].filter((column) => plan.columns[column].role === role);
}

/** The columns that have a header, and of which nothing has been decided yet. */
export function openColumns({ plan, columns }: InputTable): number[] {
  return [...columns.keys()].filter(
    (column) => columns[column] && plan.columns[column].reason === NO_KNOWN_USE,
  );
}

/** The column that has a role already, or else the open one that is named for it, or by one of its other names. */
export function columnForRole(
  table: InputTable,
  role: string,
  aliases: readonly string[] = [],
): number | undefined {
  const taken = columnsWithRole(table, role);
  if (taken.length > 1) throw headerRefusal(table, `only one column can be ${role}.`);
  return taken[0] ?? findColumnAmong(table, openColumns(table), [role, ...aliases]);
}

export function absentRoleRefusal(table: InputTable, role: string): Refusal {
  const advice = `If one of them is meant, say which (--column NAME=${role}).`;
  return headerRefusal(table, `${describeAbsence(table, role)} ${advice}`);
}

/** A column that is read may hold no spreadsheet errors, each of which stands where a value should be. */
export function takeColumn(table: InputTable, column: number, role: string, reason?: string): void {
  const plan = table.plan.columns[column];
  plan.reason = reason ?? (plan.role === role ? plan.reason : undefined);
  plan.role = role;

  const broken = table.rows.find(({ cells }) => cells[column][0] === '#' && ERROR_VALUE.test(cells[column]));
  if (!broken) return;
  const cause =
    broken.cells[column] === UNCOMPUTED_FORMULA
      ? 'is a formula that has not been worked out. Open the workbook in a spreadsheet, and save it.'
      : `is the error ${broken.cells[column]}. Mend the cell, or clear it.`;
  throw rowRefusal(table, broken, `${plan.name} ${cause}`);
}

export function leaveOutColumn({ plan }: InputTable, column: number, reason: string): void {
  plan.columns[column].role = IGNORED;
  plan.columns[column].reason = reason;
}

/** For columns that can be read in two ways. `doubt` follows their names, and `roles` are the likely answers. */
export function undecidedRefusal(
  table: InputTable,
  columns: readonly number[],
  doubt: string,
  roles: readonly string[],
): Refusal {
  const plans = columns.map((column) => table.plan.columns[column]);
  for (const plan of plans) {
    plan.role = UNDECIDED;
    plan.reason = undefined;
  }
  const names = plans.map(({ name }) => name);
  const flags = roles.map((role) => `--column NAME=${role}`).join(' or ');
  return headerRefusal(table, `${names.join(', ')} ${doubt}. Say what each such column is (${flags}).`);
}
