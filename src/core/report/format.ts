/** How numbers and counts are written, in tables and in sentences. */
import type { ConfidenceInterval, Statistic } from '../statistic';

export type ReportCell = string | number | null | Statistic;

/** A share is a percentage, and a precise number has three decimals. Others have two, or none from 1,000 upward. */
export type NumberFormat = 'share' | 'precise' | 'whole';

export interface FormattedCell {
  readonly text: string;
  /** A statistic's interval. */
  readonly aside?: string;
}

export interface FormattedTable {
  readonly cells: readonly (readonly FormattedCell[])[];
  /** Why figures are missing. Each reason is given once, under the number that its cells show. */
  readonly footnotes: readonly string[];
}

export const UNKNOWN_TEXT = 'unknown';

const DECIMALS: Readonly<Record<NumberFormat, number>> = { share: 1, precise: 3, whole: 0 };
/** The sign of a number that rounds to zero. */
const SIGN_OF_ZERO = /^-(?=[0.]*$)/;

export function formatNumber(value: number, format?: NumberFormat): string {
  return withDecimals(value, decimalsFor(value, format), format);
}

function withDecimals(value: number, decimals: number, format?: NumberFormat): string {
  const isShare = format === 'share';
  const rounded = (isShare ? 100 * value : value).toFixed(decimals);
  return withMinusSign(rounded.replace(SIGN_OF_ZERO, '')) + (isShare ? '%' : '');
}

function decimalsFor(value: number, format?: NumberFormat): number {
  if (format) return DECIMALS[format];
  return Math.abs(value) >= 1000 ? 0 : 2;
}

/** Ends that round to one number get one more decimal. If they still do, or run from 0 to 100%, there is nothing to show. */
function formatInterval(interval: ConfidenceInterval, format?: NumberFormat): string | undefined {
  const isEveryShare = format === 'share' && interval[0] === 0 && interval[1] === 1;
  if (isEveryShare) return undefined;
  const usual = decimalsFor(interval[0], format);
  const attempts = format === 'whole' ? [usual] : [usual, usual + 1];
  const written = attempts.map((decimals) => interval.map((end) => withDecimals(end, decimals, format)));
  return written.find(([low, high]) => low !== high)?.join(' to ');
}

/** Puts a true minus sign in place of the hyphen. */
export function withMinusSign(number: string): string {
  return number.replace('-', '−');
}

/** A whole number without a format is taken for a count. */
export function formatCell(cell: ReportCell, format?: NumberFormat): FormattedCell {
  if (cell === null) return { text: '' };
  if (typeof cell === 'string') return { text: cell };
  if (typeof cell === 'number') {
    const isCount = Number.isInteger(cell) && !format;
    return { text: isCount ? cell.toLocaleString('en') : formatNumber(cell, format) };
  }
  if (cell.value === null) return { text: UNKNOWN_TEXT };
  return {
    text: formatNumber(cell.value, format),
    aside: cell.interval && formatInterval(cell.interval, format),
  };
}

/** A reason is too long for a cell, so a missing figure is a dash with the number of a footnote. */
export function formatTable({
  columns,
  rows,
}: {
  readonly columns: readonly { readonly format?: NumberFormat }[];
  readonly rows: readonly { readonly cells: readonly ReportCell[] }[];
}): FormattedTable {
  const reasons = [...new Set(rows.flatMap(({ cells }) => cells.flatMap((cell) => reasonIn(cell) ?? [])))];
  const markOf = (reason: string): string => `(${reasons.indexOf(reason) + 1})`;
  const formatted = (cell: ReportCell, column: number): FormattedCell => {
    const reason = reasonIn(cell);
    return reason === null ? formatCell(cell, columns[column].format) : { text: `– ${markOf(reason)}` };
  };
  return {
    cells: rows.map(({ cells }) => cells.map(formatted)),
    footnotes: reasons.map((reason) => `${markOf(reason)} ${reason}`),
  };
}

function reasonIn(cell: ReportCell): string | null {
  return typeof cell === 'object' && cell?.value === null ? cell.reason : null;
}

/** For a sentence: "0.78 (0.72 to 0.83)", or "unknown (there are no responses)". */
export function formatStatistic(statistic: Statistic, format?: NumberFormat): string {
  if (statistic.value === null) return `${UNKNOWN_TEXT} (${asClause(statistic.reason)})`;
  const { text, aside } = formatCell(statistic, format);
  return aside ? `${text} (${aside})` : text;
}

function asClause(sentence: string): string {
  return sentence.charAt(0).toLowerCase() + sentence.slice(1).replace(/\.$/, '');
}

/** As in "1 rating" and "1,200 ratings". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? noun : plural}`;
}

/** As in "2 ratings and 1 transcript". A noun whose count is 0 is left out. */
export function countedAll(counts: Readonly<Record<string, number>>): string {
  const parts = Object.entries(counts).flatMap(([noun, count]) => (count > 0 ? [counted(count, noun)] : []));
  return new Intl.ListFormat('en-GB').format(parts) || 'nothing';
}
