/** Mark sheets have rows of figures above and below their data. Each would count as one more response. */
import { isMissing, parseNumber } from './numbers';
import type { InputRow } from './table';

const SCOPE = 'grand|sub|class|group|overall|column|rater';
const STATISTIC = String.raw`totals?|sum|means?|averages?|avg|median|std?\.? ?dev|std|standard deviation|variance|minimum|maximum|kappa|correlation|(exact )?agreement`;
const SUMMARY_LABEL = new RegExp(
  `^(((${SCOPE}) ?)?(${STATISTIC})( (score|mark|rating)s?)?|合计|总计|平均[分值]?|标准差)[.:]?$`,
  'i',
);
/** These may be a person's name or initials too. */
const TWO_WAY_LABEL = /^(min|max|s\.?d|n|count|mode|range|highest|lowest)[.:]?$/i;
const MAXIMA_LABEL =
  /^((points|marks) (possible|available)|max(imum|\.)? (score|mark|point)s?|out of|满分):?$/i;
/** It ends a table that was pasted from a page. */
const CODE_FENCE = '```';

/** Whether the row is one such as `Points possible`. */
export function statesMaxima(row: InputRow): boolean {
  return MAXIMA_LABEL.test(labelOfFigures(row));
}

/** The index of the first row of totals, means and the like at the end. The number of rows, if there is none. */
export function firstFooter(rows: readonly InputRow[]): number {
  const mayBeFooter = (row: InputRow): boolean => isFooter(row) || TWO_WAY_LABEL.test(labelOfFigures(row));
  const start = rows.findLastIndex((row) => !mayBeFooter(row)) + 1;
  const last = rows.slice(start);

  const firstSure = last.findIndex(isFooter);
  if (firstSure < 0) return rows.length;
  // `Max` alone above the means is a candidate, but `Min` and `Max` together are not.
  return firstSure === 1 ? start + 1 : start;
}

function isFooter(row: InputRow): boolean {
  return SUMMARY_LABEL.test(labelOfFigures(row)) || row.cells.filter(Boolean).join() === CODE_FENCE;
}

/** Empty unless the row is a label and then only figures. */
function labelOfFigures({ cells }: InputRow): string {
  const [label, ...figures] = cells.filter(Boolean);
  return figures.length > 0 && figures.every(isFigure) ? label : '';
}

/** A total may be an error, or a formula that has not been worked out. */
function isFigure(cell: string): boolean {
  return parseNumber(cell.replace(/%$/, '')) !== undefined || isMissing(cell) || cell.startsWith('#');
}
