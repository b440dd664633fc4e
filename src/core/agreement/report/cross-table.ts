import type { ReportBlock } from '../../report/report';
import type { CrossTable } from '../cross-table';

/**
 * The table as a heat map, from the lowest score that either side gave to the highest. There is no block where there is
 * no table, or nothing in it.
 */
export function crossTableChart(
  title: string,
  rowTitle: string,
  columnTitle: string,
  table: CrossTable | null,
): ReportBlock[] {
  if (!table) return [];
  const { points, counts, behind } = table;
  const isUsed = points.map((_, point) => counts.some((row, other) => row[point] + counts[point][other] > 0));
  const shown = [...points.keys()].slice(isUsed.indexOf(true), isUsed.lastIndexOf(true) + 1);
  if (shown.length === 0) return [];

  const labels = shown.map((point) => String(points[point]));
  const cells = shown.map((row) =>
    shown.map((column) => ({ value: counts[row][column], behind: behind[row][column] })),
  );
  return [
    { kind: 'heat', title, rowTitle, columnTitle, rows: labels, columns: labels, cells, values: 'counts' },
  ];
}
