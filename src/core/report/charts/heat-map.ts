/** A heat map is a table with shaded cells, so that it can be read aloud and copied. */
import { sum } from '../../summary';
import { formatNumber } from '../format';
import { element, linkedToResponses, type MarkupElement } from '../markup';
import type { HeatMap } from '../report';
import { SHADE_COUNT } from '../style';

export interface HeatMapMargins {
  readonly rowTotals: readonly number[];
  readonly columnTotals: readonly number[];
  readonly total: number;
}

export const MARGIN_LABEL = 'Total';

/** Only counts have margins. */
export function heatMapMargins({ columns, cells, values }: HeatMap): HeatMapMargins | null {
  if (values !== 'counts') return null;
  const counts = cells.map((row) => row.map(({ value }) => value ?? 0));
  const rowTotals = counts.map((row) => sum(row));
  const columnTotals = columns.map((_, column) => sum(counts.map((row) => row[column])));
  return { rowTotals, columnTotals, total: sum(rowTotals) };
}

export function heatMapMarkup(map: HeatMap): MarkupElement {
  const margins = heatMapMargins(map);
  const shadeOf = shading(map);
  const body = map.cells.map((cells, row) => {
    const shaded = cells.map(({ value }, column) => cellMarkup(map, row, column, shadeOf(value)));
    return element(
      'tr',
      {},
      rowHeading(map.rows[row]),
      shaded,
      margins && marginCell(margins.rowTotals[row]),
    );
  });
  const head = element('thead', {}, headingRow(map, margins !== null));
  return element('table', { class: 'heat' }, head, element('tbody', {}, body, margins && totalsRow(margins)));
}

/** Shade 0 is for an empty cell and the least value, which for counts is 0. */
function shading({ cells, values }: HeatMap): (value: number | null) => number {
  const known = cells.flat().flatMap(({ value }) => value ?? []);
  const least = values === 'counts' ? 0 : Math.min(...known);
  const span = Math.max(...known) - least || 1;
  return (value) => (value === null ? 0 : Math.ceil((SHADE_COUNT * (value - least)) / span));
}

function headingRow({ rowTitle, columnTitle, columns }: HeatMap, hasMargins: boolean): MarkupElement {
  const corner = rowTitle ? `${columnTitle} →\n${rowTitle} ↓` : 'Variable';
  const names = hasMargins ? [...columns, MARGIN_LABEL] : columns;
  const headings = names.map((name) => element('th', { scope: 'col' }, name));
  return element('tr', {}, element('th', { scope: 'col', class: 'corner' }, corner), headings);
}

function cellMarkup(map: HeatMap, row: number, column: number, shade: number): MarkupElement {
  const { value, behind } = map.cells[row][column];
  const isCount = map.values === 'counts';
  const isDiagonal = isCount && map.rows[row] === map.columns[column];
  const title = `${map.rowTitle} ${map.rows[row]}, ${map.columnTitle} ${map.columns[column]}`;
  const format = isCount ? String : formatNumber;
  const isEmpty = value === null || (isCount && value === 0);
  const content = linkedToResponses(element('span', {}, isEmpty ? '' : format(value)), behind);
  return element('td', { class: `shade${shade}${isDiagonal ? ' diagonal' : ''}`, title }, content);
}

function totalsRow({ columnTotals, total }: HeatMapMargins): MarkupElement {
  return element('tr', {}, rowHeading(MARGIN_LABEL), columnTotals.map(marginCell), marginCell(total));
}

function rowHeading(name: string): MarkupElement {
  return element('th', { scope: 'row' }, name);
}

function marginCell(total: number): MarkupElement {
  return element('td', { class: 'margin' }, String(total));
}
