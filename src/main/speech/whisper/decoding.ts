import type { TensorData } from '../onnx/graph';
import type { Network, Tensor } from '../onnx/runtime';
import { HEAD_WIDTH, type WhisperShape } from './graphs';

/** The cache slots of a hypothesis's tokens, in order. Hypotheses with a common start share slots. */
export type History = readonly number[];

export interface Continuation {
  readonly history: History;
  readonly tokens: readonly number[];
}

export interface Request {
  readonly bias: Float32Array;
  /** How many of the likeliest next tokens to return. */
  readonly bestCount: number;
  /** Predict after each of this many final tokens of a continuation, not only after the last. */
  readonly predictions?: number;
  /** For each prediction, equally many tokens whose log probabilities are wanted. */
  readonly targets?: readonly (readonly number[])[];
}

export interface Prediction {
  /** Log probabilities, best first. */
  readonly best: Float32Array;
  readonly bestTokens: Float32Array;
  readonly targeted: Float32Array;
}

export type Step = (
  continuations: readonly Continuation[],
  request: Request,
) => Promise<{ histories: History[]; predictions: Prediction[] }>;

/** Whisper has this many positions for a prompt and its text. */
export const MOST_TOKENS = 448;
const SLOT_GROWTH = 32;
const HIDDEN = -1e9;

/** Starts decoding one window. Each step runs all its continuations as one batch over a shared key-value cache. */
export function startDecoding(
  shape: WhisperShape,
  decoder: Network,
  memory: Readonly<Record<string, Tensor>>,
): Step {
  const heads = shape.width / HEAD_WIDTH;
  const parts = Array.from({ length: shape.layers }, (_, layer) => [
    { input: `pastKeys${layer}`, output: `keys${layer}` },
    { input: `pastValues${layer}`, output: `values${layer}` },
  ]).flat();
  const emptyRows = (slots: number): Tensor => ({
    data: new Float32Array(slots * shape.width),
    dims: [heads, slots, HEAD_WIDTH],
  });
  let capacity = 1;
  let used = 0;
  const cache = Object.fromEntries(parts.map(({ input }) => [input, emptyRows(capacity)]));
  let unsaved: Record<string, Tensor> | undefined;

  /** Rows are saved only when another step follows, so a single pass over a known text copies nothing. */
  function save(outputs: Record<string, Tensor>): void {
    const added = outputs[parts[0].output].dims[1];
    if (used + added > capacity) {
      capacity = used + added + SLOT_GROWTH;
      for (const { input } of parts) cache[input] = copyRows(cache[input], emptyRows(capacity), 0, used);
    }
    for (const { input, output } of parts) copyRows(outputs[output], cache[input], used, added);
    used += added;
  }

  return async (continuations, { bias, bestCount, predictions = 1, targets }) => {
    if (unsaved) save(unsaved);
    const tokens = continuations.flatMap((continuation) => continuation.tokens);
    const width = capacity + tokens.length;
    const mask = new Float32Array(tokens.length * width).fill(HIDDEN);
    const positions: number[] = [];
    const predicting: number[] = [];
    const histories = continuations.map(({ history, tokens }) => {
      const first = positions.length;
      for (let row = first; row < first + tokens.length; row++) {
        for (const slot of history) mask[row * width + slot] = 0;
        mask.fill(0, row * width + capacity + first, row * width + capacity + row + 1);
        positions.push(history.length + row - first);
        if (row >= first + tokens.length - predictions) predicting.push(row);
      }
      return history.concat(tokens.map((_, index) => used + first + index));
    });
    const targetRows = targets ?? predicting.map(() => [0]);

    const outputs = await decoder({
      ...memory,
      ...cache,
      tokens: list(Int32Array.from(tokens)),
      positions: list(Int32Array.from(positions)),
      predicting: list(Int32Array.from(predicting)),
      mask: { data: mask, dims: [tokens.length, width] },
      sizes: list(BigInt64Array.from([capacity, tokens.length], BigInt)),
      bias: list(bias),
      bestCount: list(BigInt64Array.from([bestCount], BigInt)),
      targets: { data: Int32Array.from(targetRows.flat()), dims: [targetRows.length, targetRows[0].length] },
    });
    unsaved = outputs;
    return {
      histories,
      predictions: predicting.map((_, index) => ({
        best: row(outputs.best, index),
        bestTokens: row(outputs.bestTokens, index),
        targeted: row(outputs.targeted, index),
      })),
    };
  };
}

/** What the gradient graph takes for a known text. */
export function lessonInputs(
  prompt: readonly number[],
  targets: readonly number[],
): Record<string, Tensor<TensorData>> {
  const tokens = Int32Array.from([...prompt, ...targets.slice(0, -1)]);
  const grid = (rows: number, valueAt: (row: number, column: number) => number): Tensor => ({
    data: new Float32Array(rows * tokens.length).map((_, at) =>
      valueAt(Math.floor(at / tokens.length), at % tokens.length),
    ),
    dims: [rows, tokens.length],
  });
  return {
    tokens: list(tokens),
    positions: list(tokens.map((_, position) => position)),
    mask: grid(tokens.length, (row, column) => (column > row ? HIDDEN : 0)),
    predicting: grid(targets.length, (row, column) => Number(column === row + prompt.length - 1)),
    targets: { data: Int32Array.from(targets), dims: [targets.length, 1] },
  };
}

function list(data: TensorData): Tensor<TensorData> {
  return { data, dims: [data.length] };
}

function row({ data, dims }: Tensor, index: number): Float32Array {
  return data.subarray(index * dims[1], (index + 1) * dims[1]);
}

function copyRows(from: Tensor, to: Tensor, firstSlot: number, count: number): Tensor {
  for (let head = 0; head < from.dims[0]; head++) {
    const source = head * from.dims[1] * HEAD_WIDTH;
    to.data.set(
      from.data.subarray(source, source + count * HEAD_WIDTH),
      (head * to.dims[1] + firstSlot) * HEAD_WIDTH,
    );
  }
  return to;
}
