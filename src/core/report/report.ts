import type { Statistic } from '../statistic';
import type { NumberFormat, ReportCell } from './format';

/** One description of a report serves its screen, its HTML and XLSX files, and the terminal. */
export interface Report {
  readonly title: string;
  /** The day on which it was made, by this computer's clock, as YYYY-MM-DD. */
  readonly date: string;
  /** Sentences that say what it covers: its data, and every filter and option that bears on its figures. */
  readonly scope: readonly string[];
  /** The answer, in a few sentences. */
  readonly findings: readonly string[];
  readonly sections: readonly ReportSection[];
  /** Its responses are not the open project's, whatever their ids, so its figures lead nowhere. */
  readonly isOfOutsideData?: boolean;
}

export interface ReportSection {
  readonly title: string;
  readonly blocks: readonly ReportBlock[];
  /** Detail, which a screen shows on request. Paper, workbooks and the terminal always have it. */
  readonly isFolded?: boolean;
}

export type ReportBlock =
  ReportNote | ReportTable | HeatMap | IntervalChart | LineChart | StripChart | TreeChart;

/** The responses behind a figure, or the first of them. In the window, a click on the figure opens them. */
export type ResponseIds = readonly string[];

/** More than anyone listens through, and few enough to keep a report small. */
export const MOST_RESPONSES_BEHIND = 100;

export interface ReportNote {
  readonly kind: 'note';
  readonly text: string;
}

export interface ReportColumn {
  readonly name: string;
  /** One line that explains its figures. */
  readonly hint?: string;
  readonly format?: NumberFormat;
}

export interface ReportTable {
  readonly kind: 'table';
  readonly title: string;
  readonly columns: readonly ReportColumn[];
  readonly rows: readonly { readonly cells: readonly ReportCell[]; readonly behind?: ResponseIds }[];
  /** What was left out, and anything else that a reader must know. */
  readonly note?: string;
}

export interface HeatMap {
  readonly kind: 'heat';
  readonly title: string;
  readonly rowTitle: string;
  readonly columnTitle: string;
  readonly rows: readonly string[];
  readonly columns: readonly string[];
  readonly cells: readonly (readonly { readonly value: number | null; readonly behind?: ResponseIds }[])[];
  /** Counts get margins and a marked diagonal. */
  readonly values: 'counts' | 'figures';
}

/** A forest plot: statistics one below another, each a dot with its interval. */
export interface IntervalChart {
  readonly kind: 'intervals';
  readonly title: string;
  readonly items: readonly {
    readonly label: string;
    readonly figure: Statistic;
    readonly behind?: ResponseIds;
  }[];
  /** The value at which a line is drawn across all the items. */
  readonly reference: number;
}

export interface LineChart {
  readonly kind: 'lines';
  readonly title: string;
  readonly xTitle: string;
  readonly yTitle: string;
  readonly series: readonly LineSeries[];
}

export interface LineSeries {
  readonly label: string;
  readonly points: readonly (readonly [x: number, y: number])[];
}

/** Several sets of values side by side on one vertical scale, as in a Wright map. */
export interface StripChart {
  readonly kind: 'strips';
  readonly title: string;
  readonly strips: readonly ChartStrip[];
}

export interface ChartStrip {
  readonly name: string;
  /** A mark with a label is drawn as a dot. One with a count instead is a bar of a histogram. */
  readonly marks: readonly { readonly value: number; readonly label?: string; readonly count?: number }[];
}

export interface TreeChart {
  readonly kind: 'tree';
  readonly title: string;
  readonly root: TreeNode;
}

export interface TreeNode {
  readonly label: string;
  readonly detail: string;
  /** None, or the branch for "yes" and then that for "no". */
  readonly children: readonly TreeNode[];
}

/** A column of a table of items: its name or its whole heading, and how to get its cell from an item. */
export type ItemColumn<Item> = readonly [heading: string | ReportColumn, cellOf: (item: Item) => ReportCell];

/** Dates the report, and leaves out the sections that have nothing to show. */
export function newReport(contents: Omit<Report, 'date'>, now = new Date()): Report {
  const parts = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  const date = parts.map((part) => String(part).padStart(2, '0')).join('-');
  return { ...contents, date, sections: contents.sections.filter(({ blocks }) => blocks.length > 0) };
}

/** The line under a report's title. */
export function scopeLine({ scope, date }: Report): string {
  return [...scope, `Made on ${date}.`].join(' ');
}

export function note(text: string): ReportNote {
  return { kind: 'note', text };
}

export function responsesBehind(responses: readonly { readonly id: string }[]): ResponseIds {
  return responses.slice(0, MOST_RESPONSES_BEHIND).map(({ id }) => id);
}

/** The heading of a column whose numbers have three decimals. */
export function preciseColumn(name: string, hint: string): ReportColumn {
  return { name, hint, format: 'precise' };
}

/** A table with a row for each item. */
export function tableOf<Item>(
  title: string,
  items: readonly Item[],
  columns: readonly ItemColumn<Item>[],
  options: { readonly note?: string; readonly behind?: (item: Item) => ResponseIds } = {},
): ReportTable {
  return {
    kind: 'table',
    title,
    note: options.note,
    columns: columns.map(([heading]) => (typeof heading === 'string' ? { name: heading } : heading)),
    rows: items.map((item) => ({
      cells: columns.map(([, cellOf]) => cellOf(item)),
      behind: options.behind?.(item),
    })),
  };
}
