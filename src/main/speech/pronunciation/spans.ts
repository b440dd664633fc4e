/** The runs of rows over which the pronunciation network averages. */
import { clamp } from '../../../core/summary';
import type { GradientTape } from '../onnx/autodiff';
import type { Graph, GraphValue } from '../onnx/graph';
import type { SessionInputs } from '../onnx/runtime';

/** Where a phone belongs. Rows with the same number adjoin. */
export interface RowPlace {
  readonly recording: number;
  readonly sentence: number;
  readonly word: number;
}

/** `around` reaches this many phones on each side: about a short sentence in all. */
const CONTEXT_PHONES = 12;

/** With each span, its mirror: row j lies in row i's span just when i lies in j's mirror span. */
const MIRRORS = {
  previous: 'next',
  next: 'previous',
  word: 'word',
  around: 'around',
  sentence: 'sentence',
} as const;
export type SpanName = keyof typeof MIRRORS;
const SPAN_NAMES = Object.keys(MIRRORS) as SpanName[];

/** For each row, its span's first row, and the row after its last. */
type Span = readonly [first: number, end: number];

/** The inputs that `spanAverager` declares. */
export function spanInputs(places: readonly RowPlace[]): SessionInputs {
  const recordings = runsOf(places.map(({ recording }) => recording));
  const nearby = (from: number, to: number): Span[] =>
    recordings.map(([first, end], row) => [clamp(row + from, first, end), clamp(row + to + 1, first, end)]);
  const spans: Record<SpanName, Span[]> = {
    previous: nearby(-1, -1),
    next: nearby(1, 1),
    around: nearby(-CONTEXT_PHONES, CONTEXT_PHONES),
    word: runsOf(places.map(({ recording, word }) => `${recording} ${word}`)),
    sentence: runsOf(places.map(({ recording, sentence }) => `${recording} ${sentence}`)),
  };

  const dims = [places.length];
  const entries = Object.entries(spans).flatMap(([name, ofRows]) => [
    [`${name}First`, { data: Int32Array.from(ofRows, ([first]) => first), dims }],
    [`${name}End`, { data: Int32Array.from(ofRows, ([, end]) => end), dims }],
    [
      `${name}Size`,
      { data: Float32Array.from(ofRows, ([first, end]) => Math.max(1, end - first)), dims: [...dims, 1] },
    ],
  ]);
  return Object.fromEntries(entries);
}

/**
 * Gives yᵢ = Σ xⱼ / nᵢ over the nᵢ rows j of row i's span, as a difference of running totals. Its gradient is
 * dxⱼ = Σ dyᵢ / nᵢ over the rows i of j's mirror span.
 */
export function spanAverager(
  graph: Graph,
  tape: GradientTape,
): (x: GraphValue, span: SpanName) => GraphValue {
  const { op, integers } = graph;
  for (const name of SPAN_NAMES) {
    graph.input(`${name}First`, 'Int32', ['rows']);
    graph.input(`${name}End`, 'Int32', ['rows']);
    graph.input(`${name}Size`, 'Float32', ['rows', 1]);
  }

  function sumOver(x: GraphValue, span: SpanName): GraphValue {
    const afterZeros = op('Pad', [x, integers(1, 0, 0, 0)]);
    const totals = op('CumSum', [afterZeros, integers(0)]);
    return op('Sub', [op('Gather', [totals, `${span}End`]), op('Gather', [totals, `${span}First`])]);
  }

  return (x, span) => {
    const size = `${span}Size`;
    const average = op('Div', [sumOver(x, span), size]);
    tape.record(x, average, (dy) => sumOver(op('Div', [dy, size]), MIRRORS[span]));
    return average;
  };
}

/** For each row, the run of equal keys that holds it. */
function runsOf(keys: readonly (string | number)[]): Span[] {
  const runs: Span[] = [];
  for (let end = 1; end <= keys.length; end++) {
    if (keys[end] === keys[end - 1]) continue;
    const first = runs.length;
    while (runs.length < end) runs.push([first, end]);
  }
  return runs;
}
