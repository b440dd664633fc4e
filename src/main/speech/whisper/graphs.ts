import { fourierKernels, melFilters } from '../../../core/signal/mel';
import { SAMPLE_RATE } from '../../../core/signal/sound';
import { createGraph, type Graph } from '../onnx/graph';
import { constantOf, layerNorm, scalar, tensorScaledLinear, type Linear } from '../onnx/layers';
import type { Weights } from '../onnx/safetensors';

export interface WhisperShape {
  readonly width: number;
  readonly layers: number;
}

export const HEAD_WIDTH = 64;
export const VOCABULARY_SIZE = 51865;
const FOURIER_SIZE = 400;
const HOP = 160;
const MEL_BANDS = 80;

/** `samples` in; out come `encoded`, and the output of each of the `tapped` layers as `layer1`, `layer2` … */
export function encoderGraph(
  weights: Weights,
  { width, layers }: WhisperShape,
  tapped: readonly number[],
): Uint8Array {
  const graph = createGraph();
  const { op } = graph;
  const convolve = (x: string, name: string, stride: number): string => {
    const parts = ['weight', 'bias'].map((part) =>
      constantOf(graph, weights(`model.encoder.${name}.${part}`)),
    );
    return op('ms.Gelu', [op('Conv', [x, ...parts], { pads: [1, 1], strides: [stride] })]);
  };
  const mel = logMel(graph, graph.input('samples', 'Float32', [1, 1, 'samples']));
  let x = op('Transpose', [convolve(convolve(mel, 'conv1', 1), 'conv2', 2)], { perm: [0, 2, 1] });
  const frameCount = op('Shape', [x], { start: 1, end: 2 });
  const positions = constantOf(graph, weights('model.encoder.embed_positions.weight'));
  x = op('Add', [x, op('Slice', [positions, graph.integers(0), frameCount])]);

  for (let layer = 0; layer < layers; layer++) {
    const { norm, project, feedForward } = layerParts(
      graph,
      weights,
      `model.encoder.layers.${layer}`,
      tensorScaledLinear,
    );
    const normed = norm(x, 'self_attn_layer_norm');
    const projections = ['q', 'k', 'v'].map((part) => project(normed, `self_attn.${part}_proj`));
    const attended = op('ms.MultiHeadAttention', projections, { num_heads: width / HEAD_WIDTH });
    x = feedForward(op('Add', [x, project(attended, 'self_attn.out_proj')]));
    if (tapped.includes(layer + 1)) graph.output(`layer${layer + 1}`, x);
  }
  graph.output('encoded', layerNorm(graph, x, weights, 'model.encoder.layer_norm'));
  return graph.encode();
}

/** Whisper's input: 80 log-mel bands every 10 ms, held within 80 dB of the loudest. */
function logMel(graph: Graph, samples: string): string {
  const { op } = graph;
  const bins = FOURIER_SIZE / 2 + 1;
  const kernels = graph.constant(fourierKernels(FOURIER_SIZE), [2 * bins, 1, FOURIER_SIZE]);
  const spectrum = op('Conv', [samples, kernels], {
    strides: [HOP],
    pads: [FOURIER_SIZE / 2, FOURIER_SIZE / 2 - 1],
  });
  const power = op('Add', graph.ops(2, 'Split', [op('Mul', [spectrum, spectrum])], { axis: 1 }));
  const mel = op('MatMul', [
    graph.constant(melFilters(MEL_BANDS, bins, SAMPLE_RATE), [MEL_BANDS, bins]),
    power,
  ]);
  const bels = op('Div', [op('Log', [op('Max', [mel, scalar(graph, 1e-10)])]), scalar(graph, Math.LN10)]);
  const held = op('Max', [bels, op('Sub', [op('ReduceMax', [bels]), scalar(graph, 8)])]);
  return op('Div', [op('Add', [held, scalar(graph, 4)]), scalar(graph, 4)]);
}

interface LayerParts {
  readonly norm: (x: string, name: string) => string;
  readonly project: (x: string, name: string) => string;
  /** The second half of a layer, with its residual connection. */
  readonly feedForward: (x: string) => string;
}

export function layerParts(graph: Graph, weights: Weights, layer: string, linear: Linear): LayerParts {
  const norm = (x: string, name: string): string => layerNorm(graph, x, weights, `${layer}.${name}`);
  const project = (x: string, name: string): string => {
    const bias = name.endsWith('k_proj') ? undefined : weights(`${layer}.${name}.bias`).data;
    return linear(graph, x, weights(`${layer}.${name}.weight`), bias);
  };
  const feedForward = (x: string): string =>
    graph.op('Add', [x, project(graph.op('ms.Gelu', [project(norm(x, 'final_layer_norm'), 'fc1')]), 'fc2')]);
  return { norm, project, feedForward };
}
