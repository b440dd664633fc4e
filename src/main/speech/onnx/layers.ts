import { OMITTED_INPUT, type Graph, type GraphValue } from './graph';
import { quantize, type QuantizedValues } from './quantization';
import type { Checkpoint, WeightTensor } from './safetensors';

/** y = x Wᵀ + bias. `x` is [..., inputs], and `weight` is [outputs, inputs], as PyTorch stores it. */
export type LinearLayer = (
  graph: Graph,
  x: GraphValue,
  weight: WeightTensor,
  bias?: Float32Array,
) => GraphValue;

/** How many weights share one scale. Every Whisper model's width is a multiple of it. */
const BLOCK_LENGTH = 128;
/** The `accuracy_level` at which MatMulNBits quantises its input to 8 bits too, and multiplies integers. */
const INT8_ACCURACY = 4;
/** Flipping it adds 128 to a signed byte, and 128 is the zero point that MatMulNBits assumes. */
const SIGN_BIT = 0x80;

/**
 * 8-bit weights with one scale for each output. It is the fastest product for many rows. The input is
 * quantised as a whole tensor, so a row's result depends on the others: give it one window of one response
 * at a time.
 */
export const dynamicQuantizedLinear: LinearLayer = (graph, x, weight, bias) => {
  const { integers, scales, shape } = quantizedByOutput(weight);
  const zeroPoints = OMITTED_INPUT;
  return graph.op('ms.DynamicQuantizeMatMul', [
    x,
    graph.constant(integers, shape),
    graph.constant(scales),
    zeroPoints,
    optionalConstant(graph, bias),
  ]);
};

/** The same product with unsigned weights. It is slower, but no processor overflows on it. */
export const unsignedQuantizedLinear: LinearLayer = (graph, x, weight, bias) => {
  const { integers, scales, shape } = quantizedByOutput(weight);
  return graph.op('ms.DynamicQuantizeMatMul', [
    x,
    graph.constant(withoutSigns(integers), shape),
    graph.constant(scales),
    graph.constant(new Uint8Array(scales.length).fill(SIGN_BIT)),
    optionalConstant(graph, bias),
  ]);
};

/** The integers are transposed, to [inputs, outputs]. */
function quantizedByOutput(weight: WeightTensor): QuantizedValues & { shape: number[] } {
  const [outputs, inputs] = weight.shape;
  const { integers, scales } = quantize(weight.data, inputs);
  const transposed = new Int8Array(integers.length);
  for (let output = 0; output < outputs; output++) {
    for (let input = 0; input < inputs; input++) {
      transposed[input * outputs + output] = integers[output * inputs + input];
    }
  }
  return { integers: transposed, scales, shape: [inputs, outputs] };
}

function withoutSigns(integers: Int8Array): Uint8Array {
  return new Uint8Array(integers.buffer).map((byte) => byte ^ SIGN_BIT);
}

/**
 * 8-bit weights with one scale for each block. It is as fast for a few rows, and more exact. Each row of the
 * input is quantised by itself, so rows cannot affect each other.
 */
export const blockQuantizedLinear: LinearLayer = (graph, x, weight, bias) => {
  const [outputs, inputs] = weight.shape;
  const { integers, scales } = quantize(weight.data, BLOCK_LENGTH);

  const zeroPoints = OMITTED_INPUT;
  const groupIndices = OMITTED_INPUT;
  const operands = [
    x,
    graph.constant(withoutSigns(integers), [outputs, inputs / BLOCK_LENGTH, BLOCK_LENGTH]),
    graph.constant(scales),
    zeroPoints,
    groupIndices,
    optionalConstant(graph, bias),
  ];
  return graph.op('ms.MatMulNBits', operands, {
    K: inputs,
    N: outputs,
    bits: 8,
    block_size: BLOCK_LENGTH,
    accuracy_level: INT8_ACCURACY,
  });
};

/** Weights that stay in 32 bits. */
export function weightConstant(graph: Graph, { data, shape }: WeightTensor): GraphValue {
  return graph.constant(data, shape);
}

/** Layer normalisation over the last axis, with the gain and bias that the checkpoint holds under `name`. */
export function layerNorm(graph: Graph, x: GraphValue, checkpoint: Checkpoint, name: string): GraphValue {
  const gain = weightConstant(graph, checkpoint(`${name}.weight`));
  const bias = weightConstant(graph, checkpoint(`${name}.bias`));
  return graph.op('LayerNormalization', [x, gain, bias]);
}

function optionalConstant(graph: Graph, data: Float32Array | undefined): GraphValue {
  return data ? graph.constant(data) : OMITTED_INPUT;
}
