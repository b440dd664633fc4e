/**
 * Each operator's vector-Jacobian product. In the formulas, y is the operator's output, dy and dx are the
 * gradients of the loss at y and at x, and ⊙ multiplies element by element.
 *
 * No rule undoes broadcasting, so an input that is broadcast must not depend on a trained parameter.
 */
import type { Graph, GraphValue, OperatorAttributes } from './graph';

/** An operator as the forward pass applied it. */
interface ForwardOperator {
  readonly inputs: readonly GraphValue[];
  readonly output: GraphValue;
  readonly attributes: OperatorAttributes;
}

/** Appends the operators that turn `dy` into the gradient at the input with this index. */
type GradientRule = (
  graph: Graph,
  operator: ForwardOperator,
  dy: GraphValue,
  inputIndex: number,
) => GraphValue;

/** The default of ONNX's LayerNormalization, which the forward pass uses. */
const LAYER_NORM_EPSILON = 1e-5;
const LAST_AXIS = -1;

/** y = a + b, so da = db = dy. */
const addGradient: GradientRule = (_graph, _operator, dy) => dy;

/** y = a ⊙ b, so da = dy ⊙ b and db = dy ⊙ a. */
const mulGradient: GradientRule = ({ op }, { inputs }, dy, inputIndex) =>
  op('Mul', [dy, inputs[1 - inputIndex]]);

/**
 * y = α A B     dA = α dy Bᵀ     dB = α Aᵀ dy
 * y = α A Bᵀ    dA = α dy B      dB = α dyᵀ A      (with `transB`)
 */
const matMulGradient: GradientRule = ({ op }, { inputs, attributes }, dy, inputIndex) => {
  const [a, b] = inputs;
  const { transB, ...scale } = attributes;
  if (inputIndex === 0) return op('ms.FusedMatMul', [dy, b], { ...scale, transB: transB ? 0 : 1 });
  return op('ms.FusedMatMul', transB ? [dy, a] : [a, dy], { ...scale, transA: 1 });
};

/** dx is dy in the shape of x. */
const reshapeGradient: GradientRule = ({ op }, { inputs: [x] }, dy) => op('Reshape', [dy, op('Shape', [x])]);

/** dx is dy under the inverse permutation. */
const transposeGradient: GradientRule = ({ op }, { attributes }, dy) => {
  const permutation = attributes.perm as readonly number[];
  const inverse = permutation.map((_, axis) => permutation.indexOf(axis));
  return op('Transpose', [dy], { perm: inverse });
};

/** dx = y ⊙ (dy − Σ dy ⊙ y), summed over the last axis. */
const softmaxGradient: GradientRule = ({ op, integers }, { output: y }, dy) => {
  const weighted = op('Mul', [dy, y]);
  const total = op('ReduceSum', [weighted, integers(LAST_AXIS)]);
  return op('Mul', [y, op('Sub', [dy, total])]);
};

/**
 * y = x Φ(x) (Hendrycks and Gimpel, 2016), so dx = dy ⊙ (Φ(x) + x φ(x)), with the normal distribution's
 *
 *   Φ(x) = erf(x / √2) / 2 + 1/2        φ(x) = exp(−x² / 2) / √(2π)
 */
const geluGradient: GradientRule = ({ op, scalar }, { inputs: [x] }, dy) => {
  const times = (value: GraphValue, factor: number): GraphValue => op('Mul', [value, scalar(factor)]);

  const erf = op('Erf', [times(x, Math.SQRT1_2)]);
  const cumulative = op('Add', [times(erf, 0.5), scalar(0.5)]);

  const exponent = times(op('Mul', [x, x]), -0.5);
  const density = times(op('Exp', [exponent]), 1 / Math.sqrt(2 * Math.PI));

  const slope = op('Add', [cumulative, op('Mul', [x, density])]);
  return op('Mul', [dy, slope]);
};

/**
 * y = gain ⊙ z + bias, where z = (x − mean x) / σ and σ² = mean (x − mean x)² + ε (Ba, Kiros and Hinton,
 * 2016). Means are over the last axis, and divide by N. With dz = dy ⊙ gain,
 *
 *   dx = (dz − mean dz − z ⊙ mean(dz ⊙ z)) / σ
 *
 * The gain and the bias are never trained, so they have no rule.
 */
const layerNormGradient: GradientRule = ({ op, scalar }, { inputs: [x, gain] }, dy) => {
  const mean = (value: GraphValue): GraphValue => op('ReduceMean', [value], { axes: [LAST_AXIS] });

  const centred = op('Sub', [x, mean(x)]);
  const variance = mean(op('Mul', [centred, centred]));
  const sigma = op('Sqrt', [op('Add', [variance, scalar(LAYER_NORM_EPSILON)])]);
  const z = op('Div', [centred, sigma]);

  const dz = op('Mul', [dy, gain]);
  const throughMean = mean(dz);
  const throughVariance = op('Mul', [z, mean(op('Mul', [dz, z]))]);
  const correction = op('Add', [throughMean, throughVariance]);
  return op('Div', [op('Sub', [dz, correction]), sigma]);
};

/** By operator type. Only an operator that lies between a parameter and the loss needs a rule. */
export const GRADIENT_RULES: Readonly<Record<string, GradientRule>> = {
  Add: addGradient,
  Mul: mulGradient,
  MatMul: matMulGradient,
  'ms.FusedMatMul': matMulGradient,
  Reshape: reshapeGradient,
  Transpose: transposeGradient,
  Softmax: softmaxGradient,
  'ms.Gelu': geluGradient,
  LayerNormalization: layerNormGradient,
};
