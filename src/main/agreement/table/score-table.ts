import type { StudyRating, StudyResponse } from '../../../core/agreement/study';
import type { ScoreRange } from '../../../core/rating/scale';
import { counted } from '../../../core/report/format';
import { IGNORED } from '../../../core/table-plan';
import { columnForRole, columnsWithRole, takeColumn } from '../../files/tables/roles';
import { readMeasureColumn } from '../../files/tables/scores';
import { noteLookalikes } from '../../files/tables/spellings';
import { requireColumn, type InputRow, type InputTable } from '../../files/tables/table';
import { SPEAKER_ALIASES } from '../../responses/import/column-names';
import { columnReader, type ColumnReader } from '../../responses/import/columns';
import { ratingDates } from '../../responses/import/rating-rows';
import type { StudyOptions } from '../options';

const RESPONSE_COLUMNS = { response_id: [], speaker_id: SPEAKER_ALIASES, prompt_id: [], rated_at: ['date'] };

/** The roles that both layouts have. */
export const SHARED_ROLES = [...Object.keys(RESPONSE_COLUMNS), 'machine', 'rival', 'group', 'variable'];

/** A column of numbers, with null for a blank. */
export interface NumberColumn {
  readonly name: string;
  readonly values: readonly (number | null)[];
}

interface NamedColumn {
  readonly name: string;
  readonly column: number;
}

/** A table of scores, with the columns that mean the same in its long and its wide layout. Rows are given by index. */
export interface ScoreTable {
  readonly table: InputTable;
  readonly options: StudyOptions;
  readonly reader: ColumnReader<keyof typeof RESPONSE_COLUMNS>;
  /** One for each row, if the table has them. */
  readonly dates: readonly (string | null)[] | null;
  readonly groups: readonly NamedColumn[];
  readonly machine: NumberColumn | null;
  readonly rival: NumberColumn | null;
  readonly variables: readonly NumberColumn[];
}

/** What a layout finds in its table. */
export interface TableRatings {
  readonly raters: readonly string[];
  /** False where the raters change from one response to the next. */
  readonly hasFixedRaters: boolean;
  readonly responses: readonly StudyResponse[];
  readonly groupColumns: readonly string[];
  /** A wide table does not say what was rated. */
  readonly trait?: string;
  /** The ends of the scale, where the table's levels give them. */
  readonly range: ScoreRange | null;
  /** Sentences that account for the ratings that were excluded. */
  readonly leftOut: readonly string[];
}

/** Takes the machine's columns before any is known by its name, so that they may be called anything. */
export function takeMachineColumns(table: InputTable, { machine, rival }: StudyOptions): void {
  if (machine !== undefined) takeNamedColumn(table, machine, 'machine');
  if (rival !== undefined) takeNamedColumn(table, rival, 'rival');
}

export function scoreTableOf(table: InputTable, options: StudyOptions): ScoreTable {
  const reader = columnReader(table, RESPONSE_COLUMNS);
  const columnsFor = (role: string, names: readonly string[] = []): NamedColumn[] =>
    namedAndStatedColumns(table, role, names);
  function machineScores(role: string, name: string | undefined): NumberColumn | null {
    const isStated = columnsWithRole(table, role).length > 0;
    if (name === undefined && !isStated) return null;
    const column = name === undefined ? Number(columnForRole(table, role)) : requireColumn(table, name);
    return measuresIn(table, { name: name ?? table.columns[column], column });
  }

  const groups = columnsFor('group', options.groups);
  for (const { column } of groups) noteLookalikes(table, column);
  return {
    table,
    options,
    reader,
    dates: ratingDates(table, reader),
    groups,
    machine: machineScores('machine', options.machine),
    rival: machineScores('rival', options.rival),
    variables: columnsFor('variable', options.variables).map((named) => measuresIn(table, named)),
  };
}

/** A column that has a role already keeps it in the plan, as when responses are grouped by their `prompt_id`. */
function takeNamedColumn(table: InputTable, name: string, role: string): number {
  const column = requireColumn(table, name);
  if (table.plan.columns[column].role === IGNORED) takeColumn(table, column, role);
  return column;
}

/** The columns that an option names, and then those that the plan gives the same role. */
function namedAndStatedColumns(table: InputTable, role: string, names: readonly string[]): NamedColumn[] {
  const named = names.map((name) => ({ name, column: takeNamedColumn(table, name, role) }));
  const others = columnsWithRole(table, role).filter((column) => !named.some((one) => one.column === column));
  return [...named, ...others.map((column) => ({ name: table.plan.columns[column].name, column }))];
}

export function groupNames({ groups }: ScoreTable): string[] {
  return groups.map(({ name }) => name);
}

export function measuresIn(table: InputTable, { name, column }: NamedColumn): NumberColumn {
  return { name, values: readMeasureColumn(table, column).values };
}

/** The response that a row describes, with these ratings. */
export function responseAt(
  scoreTable: ScoreTable,
  index: number,
  ratings: readonly StudyRating[],
): StudyResponse {
  const { table, reader, groups, machine, rival, variables } = scoreTable;
  const row = table.rows[index];
  return {
    id: reader.text(row, 'response_id') ?? lineName(row),
    speaker: reader.text(row, 'speaker_id') ?? null,
    prompt: reader.text(row, 'prompt_id') ?? null,
    ratings,
    machine: machine?.values[index] ?? null,
    rival: rival?.values[index] ?? null,
    groups: Object.fromEntries(groups.map(({ name, column }) => [name, row.cells[column]])),
    variables: variables.length > 0 ? valuesAt(variables, index) : undefined,
  };
}

function lineName({ source, line }: InputRow): string {
  return source === undefined ? `line ${line}` : `${source}, line ${line}`;
}

function valuesAt(columns: readonly NumberColumn[], index: number): Record<string, number> {
  const entries = columns.flatMap(({ name, values }) => {
    const value = values[index];
    return value === null ? [] : [[name, value] as const];
  });
  return Object.fromEntries(entries);
}

/** The rating in one cell. Null for a blank or a code. */
export function ratingAt(
  { dates }: ScoreTable,
  index: number,
  scores: Pick<NumberColumn, 'values'>,
  rater: string,
): StudyRating | null {
  const score = scores.values[index];
  if (score === null) return null;

  // A rating is ordered by its time or, in a row without one, by the row's place in the table.
  const date = dates?.[index];
  return { rater, score, order: date ? Date.parse(date) : index, isUndated: !date };
}

export function describeLeftOut(count: number, why: string): string[] {
  return count > 0 ? [`Left out: ${counted(count, 'rating')} ${why}.`] : [];
}
