/** A report as plain text. It has the notes, the tables and the heat maps, but no other charts. */
import { sum } from '../summary';
import { heatMapTable } from './chart-tables';
import { formatTable, type FormattedCell } from './format';
import { scopeLine, type Report, type ReportBlock, type ReportSection, type ReportTable } from './report';

/** In characters. */
const WIDEST_TABLE = 130;
/** It also indents the first column. */
const COLUMN_GAP = '  ';
/** All but the line feed. */
// eslint-disable-next-line no-control-regex -- users' text must not steer the terminal
const CONTROL_CHARACTERS = /[\x00-\x09\x0b-\x1f\x7f]/g;

export function reportText(report: Report): string {
  const { title, findings, sections } = report;
  const paragraphs = [`${title}\n${scopeLine(report)}`, ...findings, ...sections.flatMap(sectionParagraphs)];
  return `${paragraphs.join('\n\n').replace(CONTROL_CHARACTERS, ' ')}\n`;
}

function sectionParagraphs({ title, blocks }: ReportSection): string[] {
  const heading = `${title}\n${'='.repeat(title.length)}`;
  return [heading, ...blocks.flatMap((block) => blockText(block) ?? [])];
}

function blockText(block: ReportBlock): string | null {
  if (block.kind === 'note') return block.text;
  if (block.kind === 'table') return tableText(block);
  if (block.kind === 'heat') return tableText(heatMapTable(block));
  return null;
}

function tableText({ title, columns, rows, note }: ReportTable): string {
  const { cells: formatted, footnotes } = formatTable({ columns, rows });
  const lines = [columns.map(({ name }) => name), ...formatted.map((cells) => cells.map(cellText))];
  const widths = columns.map((_, column) =>
    lines.reduce((most, cells) => Math.max(most, cells[column].length), 0),
  );
  const panels = splitIntoPanels(widths).map((panel) => panelText(lines, panel, widths));
  return [title, panels.join('\n\n'), ...footnotes, note].filter(Boolean).join('\n');
}

function cellText({ text, aside }: FormattedCell): string {
  return aside ? `${text} [${aside}]` : text;
}

/** A wide table goes on in panels below, each of which repeats the first column. Returns the columns of each. */
function splitIntoPanels(widths: readonly number[]): number[][] {
  const panels = [[0]];
  for (let column = 1; column < widths.length; column++) {
    const panel = panels[panels.length - 1];
    const widthWithColumn = sum([...panel, column].map((index) => widths[index] + COLUMN_GAP.length));
    const isFull = panel.length > 1 && widthWithColumn > WIDEST_TABLE;
    if (isFull) panels.push([0, column]);
    else panel.push(column);
  }
  return panels;
}

function panelText(lines: readonly string[][], panel: readonly number[], widths: readonly number[]): string {
  const padded = lines.map((cells) =>
    panel.map((column) => COLUMN_GAP + cells[column].padEnd(widths[column])),
  );
  return padded.map((cells) => cells.join('').trimEnd()).join('\n');
}
