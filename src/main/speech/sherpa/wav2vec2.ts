/** wav2vec 2.0 base (Baevski and others, 2020), written as a model that sherpa-onnx runs as `omnilingual`. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { derivedFile } from '../models/derived';
import { createGraph, type Graph, type GraphValue } from '../onnx/graph';
import {
  dynamicQuantizedLinear,
  layerNorm,
  unsignedQuantizedLinear,
  weightConstant,
  type LinearLayer,
} from '../onnx/layers';
import { withSafetensors, type Checkpoint, type WeightTensor } from '../onnx/safetensors';

// The published architecture. The strides multiply to 320 samples, which is a frame every 20 ms.
const CONVOLUTION_STRIDES = [5, 2, 2, 2, 2, 2, 2];
const TRANSFORMER_LAYERS = 12;
const ATTENTION_HEADS = 12;
const POSITION_CONVOLUTION_GROUPS = 16;

/** The model's sign for the end of a word, and the one that sherpa-onnx knows. */
const WORD_BOUNDARY = { published: '|', sherpa: '▁' };

/** The graph that is being written, and layers for it by their names in the checkpoint. */
interface Wav2vec2Builder {
  readonly graph: Graph;
  readonly checkpoint: Checkpoint;
  constant(name: string): GraphValue;
  linear(x: GraphValue, name: string): GraphValue;
  normalize(x: GraphValue, name: string): GraphValue;
}

/**
 * The paths of the two files that sherpa-onnx needs, which are written on first use. Its runtime cannot be told to
 * guard against overflow, so the weights must suit the processor. Both forms give the same text.
 */
export function wav2vec2Files(
  folder: string,
  hasExactSignedProducts: boolean,
): { model: string; tokens: string } {
  const checkpointFile = join(folder, 'model.safetensors');
  const name = hasExactSignedProducts ? 'wav2vec2-1.onnx' : 'wav2vec2-1-unsigned.onnx';
  const linear = hasExactSignedProducts ? dynamicQuantizedLinear : unsignedQuantizedLinear;
  const write = (): Uint8Array =>
    withSafetensors(checkpointFile, (weights) => wav2vec2Graph(weights, linear));
  return {
    model: derivedFile(folder, name, write),
    tokens: derivedFile(folder, 'tokens.txt', () => tokenTable(folder)),
  };
}

function tokenTable(folder: string): string {
  const ids: Record<string, number> = JSON.parse(readFileSync(join(folder, 'vocab.json'), 'utf8'));
  const lines = Object.entries(ids).map(([token, id]) => {
    const spelling = token === WORD_BOUNDARY.published ? WORD_BOUNDARY.sherpa : token.toLowerCase();
    return `${spelling} ${id}\n`;
  });
  return lines.join('');
}

/**
 *   in    x         [1, samples]           the waveform
 *   out   logits    [1, frames, tokens]    CTC scores, with the blank first
 */
function wav2vec2Graph(published: Checkpoint, linearLayer: LinearLayer): Uint8Array {
  const builder = createBuilder(published, linearLayer);
  const { graph, checkpoint, linear, normalize } = builder;

  const features = extractFeatures(builder, graph.input('x', 'Float32', [1, 'samples']));
  const normalized = normalize(features, 'feature_projection.layer_norm');
  let x = addPositions(builder, linear(normalized, 'feature_projection.projection'));
  for (let index = 0; index < TRANSFORMER_LAYERS; index++) x = postNormLayer(builder, x, index);

  const tokenCount = checkpoint('lm_head.bias').data.length;
  graph.output('logits', linear(x, 'lm_head'), 'Float32', [1, 'frames', tokenCount]);
  return graph.encode();
}

function createBuilder(published: Checkpoint, linearLayer: LinearLayer): Wav2vec2Builder {
  const graph = createGraph();
  const checkpoint: Checkpoint = (name) => published(name.startsWith('lm_head') ? name : `wav2vec2.${name}`);
  return {
    graph,
    checkpoint,
    constant: (name) => weightConstant(graph, checkpoint(name)),
    linear: (x, name) => linearLayer(graph, x, checkpoint(`${name}.weight`), checkpoint(`${name}.bias`).data),
    normalize: (x, name) => layerNorm(graph, x, checkpoint, name),
  };
}

/** [1, samples] → [1, frames, channels]. It stays in 32 bits: quantising it more than doubles the errors. */
function extractFeatures({ graph, constant }: Wav2vec2Builder, waveform: GraphValue): GraphValue {
  const { op } = graph;
  let x = op('Unsqueeze', [waveform, graph.integers(1)]);
  for (const [index, stride] of CONVOLUTION_STRIDES.entries()) {
    const name = `feature_extractor.conv_layers.${index}`;
    x = op('Conv', [x, constant(`${name}.conv.weight`)], { strides: [stride] });
    if (index === 0) {
      const gain = constant(`${name}.layer_norm.weight`);
      const bias = constant(`${name}.layer_norm.bias`);
      x = op('InstanceNormalization', [x, gain, bias]);
    }
    x = op('ms.Gelu', [x]);
  }
  return swapTimeAndChannels(graph, x);
}

/** The model has no table of positions. A wide convolution over the frames gives relative ones. */
function addPositions(
  { graph, checkpoint, constant, normalize }: Wav2vec2Builder,
  x: GraphValue,
): GraphValue {
  const { op } = graph;
  const name = 'encoder.pos_conv_embed.conv';
  const kernel = weightNormalized(checkpoint(`${name}.weight_v`), checkpoint(`${name}.weight_g`));
  const halfWidth = kernel.shape[2] / 2;

  const operands = [swapTimeAndChannels(graph, x), weightConstant(graph, kernel), constant(`${name}.bias`)];
  const convolved = op('Conv', operands, {
    group: POSITION_CONVOLUTION_GROUPS,
    pads: [halfWidth, halfWidth - 1],
  });
  const positions = swapTimeAndChannels(graph, op('ms.Gelu', [convolved]));
  return normalize(op('Add', [x, positions]), 'encoder.layer_norm');
}

/**
 * A transformer layer that normalises after each residual connection. It keeps the shape [1, frames,
 * width].
 */
function postNormLayer(
  { graph, linear, normalize }: Wav2vec2Builder,
  x: GraphValue,
  index: number,
): GraphValue {
  const { op } = graph;
  const name = `encoder.layers.${index}`;

  const queries = linear(x, `${name}.attention.q_proj`);
  const keys = linear(x, `${name}.attention.k_proj`);
  const values = linear(x, `${name}.attention.v_proj`);
  const attended = op('ms.MultiHeadAttention', [queries, keys, values], { num_heads: ATTENTION_HEADS });
  const projected = linear(attended, `${name}.attention.out_proj`);
  const withContext = normalize(op('Add', [x, projected]), `${name}.layer_norm`);

  const hidden = op('ms.Gelu', [linear(withContext, `${name}.feed_forward.intermediate_dense`)]);
  const fedForward = linear(hidden, `${name}.feed_forward.output_dense`);
  return normalize(op('Add', [withContext, fedForward]), `${name}.final_layer_norm`);
}

/** Convolutions take [1, channels, frames], and the other layers [1, frames, channels]. */
function swapTimeAndChannels(graph: Graph, x: GraphValue): GraphValue {
  return graph.op('Transpose', [x], { perm: [0, 2, 1] });
}

/**
 * w = g v / ‖v‖ (Salimans and Kingma, 2016), with a direction v and a length g for each tap of the kernel.
 */
function weightNormalized(directions: WeightTensor, lengths: WeightTensor): WeightTensor {
  const { data, shape } = directions;
  const taps = shape[2];
  const squaredNorms = new Float64Array(taps);
  for (let index = 0; index < data.length; index++) squaredNorms[index % taps] += data[index] ** 2;

  const weights = data.map((value, index) => {
    const tap = index % taps;
    return (value * lengths.data[tap]) / Math.sqrt(squaredNorms[tap]);
  });
  return { data: weights, shape };
}
