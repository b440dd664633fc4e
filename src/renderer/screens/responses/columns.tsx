import { Flag } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatNumber } from '../../../core/report/format';
import type { CallOutput } from '../../api/call';
import { LinkButton } from '../../ui/Button';
import { formatClock } from '../../ui/format';
import { Badge } from '../../ui/tones';
import { RESULT_STATUSES } from '../results/statuses';
import { ANALYSIS_STATUSES } from './statuses';

export type ListedResponse = CallOutput<'responses.list'>[number];

interface Column {
  readonly heading: string;
  /** What a cell reads. The column is as wide as the longest, and is left out if all are empty. */
  text(response: ListedResponse): string;
  /** Without it, a cell is just its text. */
  render?(response: ListedResponse, text: string): ReactNode;
  /** The room that a cell needs besides its text. */
  readonly extraPixels?: number;
  /** In a narrow window, it may be cut down to this. */
  readonly leastPixels?: number;
}

export interface SizedColumn extends Column {
  /** As a track of a CSS grid. */
  readonly width: string;
}

const BADGE_PIXELS = 8;
const WIDEST_COLUMN_PIXELS = 560;

const FITTED_COLUMNS: readonly Column[] = [
  // The button is for the keyboard. Its click reaches the row.
  { heading: 'Response', text: ({ id }) => id, render: ({ id }) => <LinkButton>{id}</LinkButton> },
  { heading: 'Speaker', text: ({ speaker }) => speaker ?? '' },
  { heading: 'Prompt', text: ({ prompt }) => prompt ?? '' },
  { heading: 'Length', text: ({ duration }) => (duration === null ? '' : formatClock(duration)) },
  {
    heading: 'Status',
    text: ({ status }) => ANALYSIS_STATUSES[status].text,
    render: ({ status }, text) =>
      status === 'analyzed' ? text : <Badge tone={ANALYSIS_STATUSES[status].tone}>{text}</Badge>,
    extraPixels: BADGE_PIXELS,
  },
  { heading: 'Ratings', text: ({ ratings }) => (ratings > 0 ? String(ratings) : '') },
  { heading: 'Result', text: describeResult, render: renderResult, extraPixels: BADGE_PIXELS },
  {
    heading: 'Machine',
    text: describeMachineScore,
    render: renderMachineScore,
    extraPixels: 20,
    leastPixels: 110,
  },
];
const TRANSCRIPT_COLUMN: SizedColumn = {
  heading: 'Transcript',
  text: ({ reason, text }) => reason ?? text,
  render: (_response, text) => <span className="faint">{text}</span>,
  width: 'minmax(90px, 1fr)',
};

/** The columns that these responses have anything for. The transcript gets the width that the others leave. */
export function columnsFor(responses: readonly ListedResponse[]): SizedColumn[] {
  const ruler = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  const { fontSize, fontFamily } = getComputedStyle(document.body);
  ruler.font = `${fontSize} ${fontFamily}`;

  const fitted = FITTED_COLUMNS.flatMap((column) => {
    const texts = [...new Set(responses.map(column.text))].filter((text) => text !== '');
    if (texts.length === 0) return [];
    const widest = [column.heading, ...texts].reduce(
      (most, text) => Math.max(most, ruler.measureText(text).width),
      0,
    );
    // A screen may round each letter up, where the ruler does not.
    const pixels = Math.ceil(1.05 * widest) + (column.extraPixels ?? 0);
    const most = Math.min(pixels, WIDEST_COLUMN_PIXELS);
    return [{ ...column, width: `minmax(${column.leastPixels ?? most}px, ${most}px)` }];
  });
  return [...fitted, TRANSCRIPT_COLUMN];
}

function describeResult({ result }: ListedResponse): string {
  if (!result || result.status === 'unrated') return '';
  return result.total === null ? RESULT_STATUSES[result.status].text : formatNumber(result.total);
}

function renderResult({ result }: ListedResponse, text: string): ReactNode {
  if (!result || text === '') return null;
  if (result.total !== null) return <strong>{text}</strong>;
  return <Badge tone={RESULT_STATUSES[result.status].tone}>{text}</Badge>;
}

/** Models differ in their scales, so a score never stands without its model's name. */
function describeMachineScore({ machine }: ListedResponse): string {
  return machine ? `${machine.value.toFixed(1)} ${machine.model}` : '';
}

function renderMachineScore({ machine }: ListedResponse): ReactNode {
  if (!machine) return null;
  return (
    <span className="machine-cell" title={`${machine.trait}, by ${machine.model}. ${machine.flags ?? ''}`}>
      <span className="tabular">{machine.value.toFixed(1)}</span>{' '}
      <span className="faint">{machine.model}</span>
      {machine.flags && <Flag className="warning" role="img" aria-label={machine.flags} />}
    </span>
  );
}
