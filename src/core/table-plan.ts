/** A reading plan says what each sheet and column of a user's table was taken for, and what was left out and why. */
import { groupBy } from './collections';

/** The role of a column that is not read. */
export const IGNORED = 'ignore';
/** The role of a column that can be read in two ways, until the user chooses. */
export const UNDECIDED = 'undecided';

export const DATE_ORDERS = ['dmy', 'mdy'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

export const DECIMAL_MARKS = ['point', 'comma'] as const;
export type DecimalMark = (typeof DECIMAL_MARKS)[number];

export interface ColumnPlan {
  /** Its header. One with no header, or with another's, goes by its position: `#3`. */
  readonly name: string;
  /** Its first value. */
  readonly example: string;
  /** A documented column such as `response_id`; or `trait`, `rater`, `group`, `ignore` and the like. */
  role: string;
  /** Why it has that role, where its name does not say. */
  reason?: string;
}

/** It is filled in while the sheet is read, so that a refusal leaves as much of it as was settled. */
export interface SheetPlan {
  /** Null for a text file. */
  readonly name: string | null;
  /** False for a sheet that is left out. Its notes then say why. */
  isRead: boolean;
  /** What it was taken to hold, as in "ratings, with a column for each rater". */
  content: string;
  columns: ColumnPlan[];
  /** The roles that the user may give its columns. */
  roles: readonly string[];
  /** Sentences on the rows and cells that were left out, or not read just as they are written. */
  readonly notes: string[];
}

export interface TablePlan {
  readonly file: string;
  readonly sheets: SheetPlan[];
}

/** A printed line names no more columns than this. */
const MOST_COLUMNS_LISTED = 30;

export function sheetLabel(file: string, sheet: string | null): string {
  return sheet === null ? file : `${file}, sheet "${sheet}"`;
}

/** The plans as lines of text. */
export function describePlans(plans: readonly TablePlan[]): string[] {
  return plans.flatMap(({ file, sheets }) => sheets.flatMap((sheet) => describeSheet(file, sheet)));
}

function describeSheet(file: string, { name, isRead, content, columns, notes }: SheetPlan): string[] {
  const label = sheetLabel(file, name);
  if (!isRead) return [`${label}: left out. ${notes.join(' ')}`];

  const details = [...describeColumns(columns), ...notes];
  return [`${label}: read as ${content}`, ...details.map((line) => `  ${line}`)];
}

/** Columns that are read under their own names share the first line. The others get a line for each role and reason. */
function describeColumns(columns: readonly ColumnPlan[]): string[] {
  const byHeading = groupBy(columns, headingOf);
  return [...byHeading].map(([heading, alike]) => {
    const names = alike.slice(0, MOST_COLUMNS_LISTED).map(({ name }) => name);
    const unlisted = alike.length - names.length;
    return `${heading}: ${names.join(', ')}${unlisted > 0 ? `, and ${unlisted} more` : ''}`;
  });
}

function headingOf({ name, role, reason }: ColumnPlan): string {
  if (name === role && reason === undefined) return 'as named';
  const heading = role === IGNORED ? 'left out' : `as ${role}`;
  return reason === undefined ? heading : `${heading} (${reason})`;
}
