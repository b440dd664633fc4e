/**
 * Reverse-mode automatic differentiation, done while a graph is written. The forward operators are recorded
 * in order. Walking them backwards, the chain rule appends further operators that compute the gradients, so
 * one run of an inference runtime does both passes of backpropagation.
 */
import { transposed } from '../../../core/matrix';
import { GRADIENT_RULES } from './gradient-rules';
import type { Graph, GraphValue } from './graph';
import { blockQuantizedLinear, type LinearLayer } from './layers';
import type { WeightTensor } from './safetensors';

export interface GradientTape {
  /**
   * Writes to the underlying graph, and records each `op`. Operators with several outputs are not
   * recorded.
   */
  readonly graph: Graph;
  /** The same layer as one recorded step, whose weights are not trained but pass the gradient on. */
  frozen(linear: LinearLayer): LinearLayer;
  /** Records that `output` was made from `input` on the underlying graph, by a step with this gradient. */
  record(input: GraphValue, output: GraphValue, inputGradient: (dy: GraphValue) => GraphValue): void;
  /** Given the gradient of a loss at `output`, its gradient at each of `parameters`. */
  backward(output: GraphValue, gradient: GraphValue, parameters: readonly GraphValue[]): GraphValue[];
}

interface RecordedStep {
  readonly inputs: readonly GraphValue[];
  readonly output: GraphValue;
  inputGradient(outputGradient: GraphValue, inputIndex: number): GraphValue;
}

export function createGradientTape(graph: Graph): GradientTape {
  const steps: RecordedStep[] = [];

  const op: Graph['op'] = (type, inputs, attributes = {}) => {
    const output = graph.op(type, inputs, attributes);
    const operator = { inputs, output, attributes };
    steps.push({
      inputs,
      output,
      inputGradient: (dy, inputIndex) => GRADIENT_RULES[type](graph, operator, dy, inputIndex),
    });
    return output;
  };

  const record: GradientTape['record'] = (input, output, inputGradient) => {
    steps.push({ inputs: [input], output, inputGradient });
  };

  function frozen(linear: LinearLayer): LinearLayer {
    return (_recordingGraph, x, weight, bias) => {
      const output = linear(graph, x, weight, bias);
      record(x, output, (dy) => linearGradient(graph, weight, dy));
      return output;
    };
  }

  return {
    graph: { ...graph, op },
    frozen,
    record,
    backward(output, gradient, parameters) {
      const gradients = backpropagate(graph, steps, dependentsOf(parameters, steps), output, gradient);
      return parameters.map((parameter) => String(gradients.get(parameter)));
    },
  };
}

/** y = x Wᵀ + bias, so dx = dy W. That is another linear layer, and it runs in 8 bits too. */
function linearGradient(graph: Graph, weight: WeightTensor, dy: GraphValue): GraphValue {
  const [outputs, inputs] = weight.shape;
  const { data } = transposed({ data: weight.data, width: inputs });
  return blockQuantizedLinear(graph, dy, { data, shape: [inputs, outputs] });
}

/** The parameters, and every value that is computed from one. No other value needs a gradient. */
function dependentsOf(parameters: readonly GraphValue[], steps: readonly RecordedStep[]): Set<GraphValue> {
  const dependents = new Set(parameters);
  for (const { inputs, output } of steps) {
    if (inputs.some((input) => dependents.has(input))) dependents.add(output);
  }
  return dependents;
}

function backpropagate(
  graph: Graph,
  steps: readonly RecordedStep[],
  dependents: ReadonlySet<GraphValue>,
  output: GraphValue,
  gradient: GraphValue,
): Map<GraphValue, GraphValue> {
  const gradients = new Map([[output, gradient]]);
  for (const step of steps.toReversed()) {
    const outputGradient = gradients.get(step.output);
    if (!outputGradient) continue;

    for (const [index, input] of step.inputs.entries()) {
      if (!dependents.has(input)) continue;
      // A value that is used several times, as a residual connection's is, gets the sum over its uses.
      const soFar = gradients.get(input);
      const contribution = step.inputGradient(outputGradient, index);
      gradients.set(input, soFar ? graph.op('Add', [soFar, contribution]) : contribution);
    }
  }
  return gradients;
}
