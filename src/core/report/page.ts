/** Lays a report out as markup, for the window and for a web page. */
import { heatMapMarkup } from './charts/heat-map';
import { intervalChartMarkup } from './charts/interval-chart';
import { lineChartMarkup } from './charts/line-chart';
import { stripChartMarkup } from './charts/strip-chart';
import { treeChartMarkup } from './charts/tree-chart';
import { formatTable, type FormattedCell } from './format';
import { element, linkedToResponses, toHtml, type MarkupElement } from './markup';
import {
  scopeLine,
  type Report,
  type ReportBlock,
  type ReportColumn,
  type ReportSection,
  type ReportTable,
  type ResponseIds,
} from './report';
import { REPORT_STYLE } from './style';

const CONTENT_SECURITY_POLICY = "default-src 'none'; style-src 'unsafe-inline'";
/** A table with no more columns than this can share a row of the page with a chart. */
const MOST_NARROW_COLUMNS = 4;

export function reportMarkup(report: Report): MarkupElement {
  const { findings, sections } = report;
  const scope = element('p', { class: 'scope' }, scopeLine(report));
  const paragraphs = findings.map((finding) => element('p', {}, finding));
  const summary = findings.length > 0 ? element('div', { class: 'findings' }, paragraphs) : null;
  return element('div', { class: 'report' }, scope, summary, sections.map(sectionMarkup));
}

/** A page that needs no other file, and can run nothing. Each report starts a new sheet of paper. */
export function reportPage(title: string, reports: readonly Report[]): string {
  const head = [
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}">`,
    toHtml(element('title', {}, title)),
    `<style>${REPORT_STYLE}</style>`,
  ];
  const articles = reports.map((report) =>
    element('article', {}, element('h1', {}, report.title), reportMarkup(report)),
  );
  const body = element('body', { class: 'printed' }, articles);
  return `<!doctype html><html lang="en"><head>${head.join('')}</head>${toHtml(body)}</html>`;
}

function sectionMarkup({ title, blocks, isFolded }: ReportSection): MarkupElement {
  const content = element('div', { class: 'blocks' }, blocks.map(blockMarkup));
  const heading = element('h2', {}, title);
  if (isFolded) return element('details', {}, element('summary', {}, heading), content);
  return element('section', {}, heading, content);
}

function blockMarkup(block: ReportBlock): MarkupElement {
  switch (block.kind) {
    case 'note':
      return element('p', { class: 'note wide' }, block.text);
    case 'table':
      return tableFigure(block);
    case 'heat':
      return figureMarkup(block.title, heatMapMarkup(block));
    case 'intervals':
      return figureMarkup(block.title, intervalChartMarkup(block));
    case 'lines':
      return figureMarkup(block.title, lineChartMarkup(block));
    case 'strips':
      return figureMarkup(block.title, stripChartMarkup(block));
    case 'tree':
      return figureMarkup(block.title, treeChartMarkup(block), { isWide: true });
  }
}

/** A wide figure has a row of the page to itself. The content can take the focus, so that keys can scroll it. */
function figureMarkup(
  title: string,
  content: MarkupElement,
  { isWide, notes = [] }: { isWide?: boolean; notes?: readonly string[] } = {},
): MarkupElement {
  return element(
    'figure',
    { class: isWide ? 'wide' : '' },
    element('figcaption', {}, title),
    element('div', { class: 'scroll', tabindex: 0, role: 'group', 'aria-label': title }, content),
    notes.map((note) => element('p', { class: 'note' }, note)),
  );
}

interface AlignedColumn extends ReportColumn {
  /** A column that holds any words is aligned left, and one of numbers right. */
  readonly className: 'words' | undefined;
}

function tableFigure({ title, columns, rows, note }: ReportTable): MarkupElement {
  const formatted = formatTable({ columns, rows });
  const aligned = columns.map((column, index): AlignedColumn => {
    const hasWords = rows.some(({ cells }) => typeof cells[index] === 'string');
    return { ...column, className: hasWords ? 'words' : undefined };
  });
  const head = element('thead', {}, element('tr', {}, aligned.map(headingMarkup)));
  const body = rows.map(({ behind }, row) => rowMarkup(formatted.cells[row], aligned, behind));
  const table = element('table', {}, head, element('tbody', {}, body));
  const notes = note ? [...formatted.footnotes, note] : formatted.footnotes;
  return figureMarkup(title, table, { isWide: columns.length > MOST_NARROW_COLUMNS, notes });
}

/** A heading with a hint can take the focus, which shows the hint. */
function headingMarkup({ name, hint, className }: AlignedColumn): MarkupElement {
  return element(
    'th',
    { scope: 'col', class: className, 'data-hint': hint, tabindex: hint ? 0 : undefined },
    name,
  );
}

/** The first cell leads to the responses behind the row. */
function rowMarkup(
  cells: readonly FormattedCell[],
  columns: readonly AlignedColumn[],
  behind: ResponseIds | undefined,
): MarkupElement {
  const cellMarkups = cells.map(({ text, aside }, index) => {
    const { hint, className } = columns[index];
    const content = index === 0 ? linkedToResponses(element('span', {}, text), behind) : text;
    return element(
      'td',
      { class: className, title: hint },
      content,
      aside ? element('small', {}, aside) : null,
    );
  });
  return element('tr', {}, cellMarkups);
}
