import { join } from 'node:path';
import { derivedFile } from '../models/derived';
import { withSafetensors, type Weights } from '../onnx/safetensors';
import { decoderGraph, gradientGraph, memoryGraph } from './decoder-graphs';
import { encoderGraph, type WhisperShape } from './graphs';

/** Raise it when a graph changes, so that graphs written by an earlier Earmark are not used. */
const GRAPH_VERSION = 3;

/** The encoder layers whose frames are measured. */
const TAPPED_LAYERS = [2, 3, 4, 5];

const GRAPHS = {
  encoder: (weights, shape) => encoderGraph(weights, shape, TAPPED_LAYERS),
  memory: memoryGraph,
  decoder: decoderGraph,
  gradient: gradientGraph,
} satisfies Record<string, (weights: Weights, shape: WhisperShape) => Uint8Array>;

/** The path of one of a model's graphs, which is written from the publisher's weights on first use. */
export function graphFile(folder: string, name: keyof typeof GRAPHS): string {
  return derivedFile(folder, `${name}-${GRAPH_VERSION}.onnx`, () =>
    withSafetensors(weightsFile(folder), (weights) => GRAPHS[name](weights, shapeOf(folder))),
  );
}

export function shapeOf(folder: string): WhisperShape {
  return withSafetensors(weightsFile(folder), (weights, names) => ({
    width: weights('model.encoder.conv1.bias').data.length,
    layers: names.filter((name) => /^model\.encoder\..*fc1\.bias$/.test(name)).length,
  }));
}

function weightsFile(folder: string): string {
  return join(folder, 'model.safetensors');
}
