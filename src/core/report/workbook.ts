/** A report as the sheets of a workbook, with unrounded figures, and each interval's ends in columns of their own. */
import type { Statistic } from '../statistic';
import { heatMapTable, lineChartTable } from './chart-tables';
import type { ReportCell } from './format';
import { scopeLine, type Report, type ReportBlock, type ReportSection, type ReportTable } from './report';

type SheetRow = (string | number | null)[];

export interface ReportSheet {
  readonly name: string;
  readonly rows: SheetRow[];
}

// Excel's rules for the name of a sheet.
const LONGEST_SHEET_NAME = 31;
const FORBIDDEN_IN_SHEET_NAME = /[\\/?*[\]:']/g;

/** The findings, and then a sheet for each section. */
export function reportSheets(report: Report): ReportSheet[] {
  const { title, findings, sections } = report;
  const summary = { name: 'Findings', rows: [title, scopeLine(report), ...findings].map((line) => [line]) };
  return [summary, ...sections.map(sectionSheet)];
}

/** The section's number keeps the names distinct when they are cut short. */
function sectionSheet({ title, blocks }: ReportSection, index: number): ReportSheet {
  const name = `${index + 1} ${title.replace(FORBIDDEN_IN_SHEET_NAME, ' ')}`;
  return { name: name.slice(0, LONGEST_SHEET_NAME).trim(), rows: [[title], ...blocks.flatMap(blockRows)] };
}

/** Each block starts with an empty row. The charts that are left out repeat what some table holds. */
function blockRows(block: ReportBlock): SheetRow[] {
  if (block.kind === 'note') return [[], [block.text]];
  if (block.kind === 'table') return tableRows(block);
  if (block.kind === 'heat') return tableRows(heatMapTable(block));
  if (block.kind === 'lines') return tableRows(lineChartTable(block));
  return [];
}

function tableRows({ title, columns, rows, note }: ReportTable): SheetRow[] {
  const hasIntervals = columns.map((_, column) => rows.some(({ cells }) => isStatistic(cells[column])));
  const headings = columns.flatMap(({ name }, column) =>
    hasIntervals[column] ? [name, 'low', 'high'] : [name],
  );
  const body = rows.map(({ cells }) =>
    cells.flatMap((cell, column) => sheetCells(cell, hasIntervals[column])),
  );
  const notes = note ? [[note]] : [];
  return [[], [title], headings, ...body, ...notes];
}

function sheetCells(cell: ReportCell, hasIntervalColumns: boolean): SheetRow {
  if (!isStatistic(cell)) return hasIntervalColumns ? [cell, null, null] : [cell];
  if (cell.value === null) return [cell.reason, null, null];
  const [low, high] = cell.interval ?? [null, null];
  return [cell.value, low, high];
}

function isStatistic(cell: ReportCell): cell is Statistic {
  return typeof cell === 'object' && cell !== null;
}
