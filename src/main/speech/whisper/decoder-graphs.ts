import { adapterParts, blankAdapter } from '../../../core/adaptation/adapter';
import { createGraph, type Graph } from '../onnx/graph';
import {
  blockScaledLinear,
  constantOf,
  layerNorm,
  quantize,
  tensorScaledLinear,
  type Linear,
} from '../onnx/layers';
import type { Weights } from '../onnx/safetensors';
import { createTape } from '../onnx/tape';
import { HEAD_WIDTH, layerParts, VOCABULARY_SIZE, type WhisperShape } from './graphs';

interface Parts extends WhisperShape {
  readonly graph: Graph;
  readonly weights: Weights;
  readonly linear: Linear;
}

/** How a decoder layer sees the text so far, and the keys and values of the audio. */
interface Attention {
  ofText(layer: number, query: string, keys: string, values: string): string;
  ofAudio(layer: number): readonly string[];
}

const EMBEDDINGS = 'model.decoder.embed_tokens.weight';
const SCALED = { alpha: { float: 1 / Math.sqrt(HEAD_WIDTH) } };
/** The likeliest tokens hold nearly all the probability, so the gradient leaves out the rest. */
const RIVALS = 48;

/** `encoded` in; out come the keys and values that each decoder layer attends to, laid out as it reads them. */
export function memoryGraph(weights: Weights, shape: WhisperShape): Uint8Array {
  const graph = createGraph();
  audioMemory({ ...shape, graph, weights, linear: tensorScaledLinear }).forEach(([keys, values], layer) => {
    graph.output(`audioKeys${layer}`, keys);
    graph.output(`audioValues${layer}`, values);
  });
  return graph.encode();
}

/**
 * Takes any number of tokens at once. They attend to a flat cache of earlier tokens and to each other as `mask`
 * allows, so one graph serves a prompt, a known text and the beams of a search, and beams share their history
 * without copying it. Out come the likeliest next tokens, the log probabilities of `targets`, and the new cache rows.
 */
export function decoderGraph(weights: Weights, shape: WhisperShape): Uint8Array {
  const graph = createGraph();
  const { op, input } = graph;
  const heads = shape.width / HEAD_WIDTH;
  const mask = input('mask', 'Float32', ['tokens', 'slotsAndTokens']);
  const sizes = input('sizes', 'BigInt64', [2]);
  const parts = { ...shape, graph, weights, linear: blockScaledLinear };
  const states = decoderStates(parts, embedder(parts), {
    ofText(layer, query, keys, values) {
      const [pastKeys, pastValues] = ['pastKeys', 'pastValues'].map((name) =>
        input(`${name}${layer}`, 'Float32', [heads, 'slots', HEAD_WIDTH]),
      );
      graph.output(`keys${layer}`, keys);
      graph.output(`values${layer}`, values);
      const scores = [pastKeys, keys].map((known) =>
        op('ms.FusedMatMul', [query, known], { ...SCALED, transB: 1 }),
      );
      const shares = op('Softmax', [op('Add', [op('Concat', scores, { axis: 2 }), mask])]);
      const [pastShares, newShares] = graph.ops(2, 'Split', [shares, sizes], { axis: 2 });
      return op('Add', [op('MatMul', [pastShares, pastValues]), op('MatMul', [newShares, values])]);
    },
    ofAudio: (layer) => [
      input(`audioKeys${layer}`, 'Float32', [heads, HEAD_WIDTH, 'frames']),
      input(`audioValues${layer}`, 'Float32', [heads, 'frames', HEAD_WIDTH]),
    ],
  });

  const predicting = op('Gather', [states, input('predicting', 'Int32', ['predictions'])]);
  const logits = blockScaledLinear(
    graph,
    layerNorm(graph, predicting, weights, 'model.decoder.layer_norm'),
    weights(EMBEDDINGS),
  );
  const logProbabilities = op('LogSoftmax', [
    op('Add', [logits, input('bias', 'Float32', [VOCABULARY_SIZE])]),
  ]);
  const [best, bestTokens] = graph.ops(2, 'TopK', [logProbabilities, input('bestCount', 'BigInt64', [1])]);
  graph.output('best', best);
  graph.output('bestTokens', op('Cast', [bestTokens], { to: 1 }));
  const targets = input('targets', 'Int32', ['predictions', 'targets']);
  graph.output('targeted', op('GatherElements', [logProbabilities, targets], { axis: 1 }));
  return graph.encode();
}

/** A window and its text in; out comes the gradient of the cross-entropy of `targets`, at each part of the adapter. */
export function gradientGraph(weights: Weights, shape: WhisperShape): Uint8Array {
  const plain = createGraph();
  const { graph, frozen, backward } = createTape(plain);
  const { op, input, integers } = graph;
  const parts = { ...shape, graph, weights, linear: frozen(blockScaledLinear) };
  const memory = audioMemory({ ...parts, linear: frozen(tensorScaledLinear) });
  const [mask, embed] = [input('mask', 'Float32', ['tokens', 'tokens']), embedder(parts)];
  const states = decoderStates(parts, embed, {
    ofText: (_layer, query, keys, values) =>
      op('MatMul', [
        op('Softmax', [op('Add', [op('ms.FusedMatMul', [query, keys], { ...SCALED, transB: 1 }), mask])]),
        values,
      ]),
    ofAudio: (layer) => memory[layer],
  });

  const predicting = op('MatMul', [input('predicting', 'Float32', ['predictions', 'tokens']), states]);
  const final = layerNorm(graph, predicting, weights, 'model.decoder.layer_norm');
  const logProbabilities = op('LogSoftmax', [blockScaledLinear(plain, final, weights(EMBEDDINGS))]);
  const targets = input('targets', 'Int32', ['predictions', 1]);

  const [best, rivals] = graph.ops(2, 'TopK', [logProbabilities, integers(RIVALS)]);
  const expected = op('MatMul', [op('Unsqueeze', [op('Softmax', [best]), integers(1)]), embed(rivals)]);
  const error = op('Squeeze', [op('Sub', [expected, embed(targets)]), integers(1)]);
  const names = Object.keys(adapterParts(blankAdapter(shape, 1)));
  backward(final, error, names).forEach((gradient, index) =>
    graph.output(`${names[index]}Gradient`, gradient),
  );
  return graph.encode();
}

function audioMemory(parts: Parts): string[][] {
  const { graph, weights, linear, width, layers } = parts;
  const encoded = graph.input('encoded', 'Float32', [1, 'frames', width]);
  const frames = adapted(parts, encoded, 0);
  return Array.from({ length: layers }, (_, layer) => {
    const { project } = layerParts(graph, weights, `model.decoder.layers.${layer}`, linear);
    return [
      byHead(parts, project(frames, 'encoder_attn.k_proj'), [1, 2, 0]),
      byHead(parts, project(frames, 'encoder_attn.v_proj')),
    ];
  });
}

function decoderStates(parts: Parts, embed: (tokens: string) => string, attention: Attention): string {
  const { graph, weights, linear, width, layers } = parts;
  const { op, input } = graph;
  const merged = (x: string): string =>
    op('Reshape', [op('Transpose', [x], { perm: [1, 0, 2] }), graph.integers(-1, width)]);
  const positions = constantOf(graph, weights('model.decoder.embed_positions.weight'));
  let x = op('Add', [
    embed(input('tokens', 'Int32', ['tokens'])),
    op('Gather', [positions, input('positions', 'Int32', ['tokens'])]),
  ]);

  for (let layer = 0; layer < layers; layer++) {
    const { norm, project, feedForward } = layerParts(
      graph,
      weights,
      `model.decoder.layers.${layer}`,
      linear,
    );
    const normed = norm(x, 'self_attn_layer_norm');
    const [query, keys, values] = ['q', 'k', 'v'].map((part) =>
      byHead(parts, project(normed, `self_attn.${part}_proj`)),
    );
    x = op('Add', [x, project(merged(attention.ofText(layer, query, keys, values)), 'self_attn.out_proj')]);

    const audioQuery = byHead(parts, project(norm(x, 'encoder_attn_layer_norm'), 'encoder_attn.q_proj'));
    const [audioKeys, audioValues] = attention.ofAudio(layer);
    const heard = op('MatMul', [
      op('Softmax', [op('ms.FusedMatMul', [audioQuery, audioKeys], SCALED)]),
      audioValues,
    ]);
    x = adapted(
      parts,
      feedForward(op('Add', [x, project(merged(heard), 'encoder_attn.out_proj')])),
      layer + 1,
    );
  }
  return x;
}

/** A bottleneck beside the main path (Houlsby and others, 2019). With its second matrix at zero, it changes nothing. */
function adapted({ graph, width }: Parts, x: string, site: number): string {
  const { op, input } = graph;
  const normed = op('LayerNormalization', [x, graph.constant(new Float32Array(width).fill(1))]);
  const narrow = op('ms.Gelu', [op('MatMul', [normed, input(`down${site}`, 'Float32', [width, 'rank'])])]);
  return op('Add', [x, op('MatMul', [narrow, input(`up${site}`, 'Float32', ['rank', width])])]);
}

function embedder({ graph, weights, width }: Parts): (tokens: string) => string {
  const { op } = graph;
  const { levels, scales } = quantize(weights(EMBEDDINGS).data, width);
  const [rows, factors] = [
    graph.constant(levels, [VOCABULARY_SIZE, width]),
    graph.constant(scales, [VOCABULARY_SIZE, 1]),
  ];
  return (tokens) =>
    op('Mul', [op('Cast', [op('Gather', [rows, tokens])], { to: 1 }), op('Gather', [factors, tokens])]);
}

function byHead({ graph, width }: Parts, x: string, perm = [1, 0, 2]): string {
  return graph.op(
    'Transpose',
    [graph.op('Reshape', [x, graph.integers(-1, width / HEAD_WIDTH, HEAD_WIDTH)])],
    { perm },
  );
}
