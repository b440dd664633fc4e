/**
 * The layers of the pronunciation network. With x a phone's inputs, s its sound and e its expected unit:
 *
 *   h  = gelu(x·input + (s·sound) ⊙ (e·expected))
 *   h′ = h + gelu(h·own + Σ mean(h over a span)·that span's matrix)
 *   z  = h′·output
 *
 * The product lets each expected unit look for its own things in the sound. A word's z is the mean of its phones'.
 */
import { RATINGS } from '../../../core/pronunciation/ratings';
import { sum } from '../../../core/summary';
import { createGradientTape, type GradientTape } from '../onnx/autodiff';
import { createGraph, type Graph, type GraphValue } from '../onnx/graph';
import type { Tensor } from '../onnx/runtime';
import { spanAverager, type SpanName } from './spans';

/** Widths in a row of `networkInputs`, which begins with the sound and ends with the expected unit and a 1. */
export interface NetworkShape {
  readonly inputs: number;
  readonly sound: number;
  readonly expected: number;
}

/** In training, the shares of the sound's dimensions and of the hidden units that are left out of each step. */
export interface Dropout {
  readonly sound: number;
  readonly hidden: number;
  readonly seed: number;
}

const HIDDEN_UNITS = 64;
const CONTEXT_SPANS = ['previous', 'next', 'word', 'around'] as const;
const WORD_RATINGS: readonly string[] = ['word', 'wrongStress'];
/** The other ratings pass through the logistic function. These are linear, so a passage's is its sentences' mean. */
const SENTENCE_RATINGS: readonly string[] = ['accuracy', 'fluency', 'prosody'];

/** The dimensions of each matrix, in the order in which a member's weights hold them. */
export function matrixShapes({ inputs, sound, expected }: NetworkShape): Record<string, [number, number]> {
  const mixing = ['own', ...CONTEXT_SPANS].map((name) => [name, [HIDDEN_UNITS, HIDDEN_UNITS]]);
  return {
    input: [inputs, HIDDEN_UNITS],
    sound: [sound, HIDDEN_UNITS],
    expected: [expected, HIDDEN_UNITS],
    ...Object.fromEntries(mixing),
    output: [HIDDEN_UNITS, RATINGS.length],
  };
}

export function weightCount(shape: NetworkShape): number {
  return sum(Object.values(matrixShapes(shape)).map(([rows, columns]) => rows * columns));
}

/** Views of a member's weights, by the names that the graphs give them. */
export function weightMatrices(shape: NetworkShape, weights: Float32Array): Record<string, Tensor> {
  const matrices: Record<string, Tensor> = {};
  let first = 0;
  for (const [name, dims] of Object.entries(matrixShapes(shape))) {
    const end = first + dims[0] * dims[1];
    matrices[name] = { data: weights.subarray(first, end), dims };
    first = end;
  }
  return matrices;
}

/**
 *   in    inputs [rows, width], the spans, and the weight matrices
 *   out   ratings [rows, RATINGS]
 */
export function ratingGraph(shape: NetworkShape): Uint8Array {
  const graph = createGraph();
  const { ratings } = forwardPass(graph, createGradientTape(graph), shape);
  graph.output('ratings', ratings);
  return graph.encode();
}

/**
 * The loss is the weighted sum of cross-entropies for the logistic ratings, and of half the squared errors for the
 * linear ones. For both, its gradient at z is weight × (rating − target).
 *
 *   in    the same, with targets and lossWeights [rows, RATINGS]
 *   out   inputGradient, soundGradient …
 */
export function gradientGraph(shape: NetworkShape, dropout: Dropout): Uint8Array {
  const graph = createGraph();
  const tape = createGradientTape(graph);
  const { z, ratings } = forwardPass(graph, tape, shape, dropout);
  const targets = graph.input('targets', 'Float32', ['rows', RATINGS.length]);
  const lossWeights = graph.input('lossWeights', 'Float32', ['rows', RATINGS.length]);

  const names = Object.keys(matrixShapes(shape));
  const errors = graph.op('Mul', [lossWeights, graph.op('Sub', [ratings, targets])]);
  for (const [index, gradient] of tape.backward(z, errors, names).entries()) {
    graph.output(`${names[index]}Gradient`, gradient);
  }
  return graph.encode();
}

function forwardPass(
  graph: Graph,
  tape: GradientTape,
  shape: NetworkShape,
  dropout?: Dropout,
): { z: GraphValue; ratings: GraphValue } {
  const { op, integers } = tape.graph;
  for (const [name, dims] of Object.entries(matrixShapes(shape))) graph.input(name, 'Float32', dims);
  const meanOver = spanAverager(graph, tape);
  const drop = dropoutLayer(graph, tape, dropout);
  const total = (terms: GraphValue[]): GraphValue => terms.reduce((a, b) => op('Add', [a, b]));

  const inputs = graph.input('inputs', 'Float32', ['rows', shape.inputs]);
  const columns = (first: number, end: number): GraphValue =>
    op('Slice', [inputs, integers(first), integers(end), integers(1)]);
  const sound = drop(columns(0, shape.sound), 'sound');
  const x = op('Concat', [sound, columns(shape.sound, shape.inputs)], { axis: 1 });
  const expected = columns(shape.inputs - shape.expected, shape.inputs);

  const matched = op('Mul', [op('MatMul', [sound, 'sound']), op('MatMul', [expected, 'expected'])]);
  const hidden = drop(op('ms.Gelu', [op('Add', [op('MatMul', [x, 'input']), matched])]), 'hidden');
  const contexts = CONTEXT_SPANS.map((span) => op('MatMul', [meanOver(hidden, span), span]));
  const mixed = drop(op('ms.Gelu', [total([op('MatMul', [hidden, 'own']), ...contexts])]), 'hidden');
  const ofPhones = op('MatMul', [op('Add', [hidden, mixed]), 'output']);

  const only = (values: GraphValue, isKept: (rating: string) => boolean): GraphValue =>
    op('Mul', [values, graph.constant(Float32Array.from(RATINGS, (rating) => Number(isKept(rating))))]);
  const pooled = (span: SpanName, names: readonly string[]): GraphValue =>
    only(meanOver(ofPhones, span), (rating) => names.includes(rating));
  const z = total([
    only(ofPhones, (rating) => rating === 'phone'),
    pooled('word', WORD_RATINGS),
    pooled('sentence', SENTENCE_RATINGS),
  ]);
  const linear = only(z, (rating) => SENTENCE_RATINGS.includes(rating));
  const logistic = only(op('Sigmoid', [z]), (rating) => !SENTENCE_RATINGS.includes(rating));
  return { z, ratings: op('Add', [linear, logistic]) };
}

/** Dropout (Srivastava and others, 2014). What stays in is scaled up, so that prediction needs no scaling. */
function dropoutLayer(
  { op, scalar }: Graph,
  tape: GradientTape,
  dropout: Dropout | undefined,
): (x: GraphValue, part: 'sound' | 'hidden') => GraphValue {
  let layerCount = 0;
  return (x, part) => {
    if (!dropout) return x;
    layerCount++;
    const kept = 1 - dropout[part];
    // The draws depend on the shape of x alone, so they are kept off the tape.
    const seed = { float: dropout.seed + layerCount / 10 };
    const draws = op('RandomUniformLike', [x], { seed });
    const mask = op('Div', [op('Floor', [op('Add', [draws, scalar(kept)])]), scalar(kept)]);
    return tape.graph.op('Mul', [x, mask]);
  };
}
