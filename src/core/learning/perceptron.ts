import { normal, seededRandom, shuffled } from '../random';
import { clamp, mean, standardDeviation } from '../summary';

/**
 * One hidden layer of rectified linear units and a logistic output, for targets from 0 to 1:
 *
 *   hⱼ = max(0, bⱼ + wⱼ·z)
 *   p  = 1 / (1 + exp(−c − v·h))
 *
 * where z holds the standardised inputs.
 */
export interface MultilayerPerceptron {
  /** The mean and standard deviation (n − 1) of each input in training. */
  readonly centres: Float32Array;
  readonly spreads: Float32Array;
  /** For each hidden unit: its input weights wⱼ, its bias bⱼ, and its output weight vⱼ. Then the output's bias c. */
  readonly weights: Float32Array;
}

// These settings are judgements, and no search over them is recorded. They train the model of word confidence on speechocean762.
/** Stored models depend on this, since their weights do not say how many units they have. */
const HIDDEN_UNITS = 48;
const EPOCHS = 30;
/** The rate in the first epoch. It falls with the square of the share of epochs that are left. */
const LEARNING_RATE = 0.02;
/** The L2 penalty on weights. Biases have none. */
const WEIGHT_DECAY = 2e-4;
/** The chance that a hidden unit is left out of a training step. */
const DROPOUT = 0.2;
/** Inputs are held within this many standard deviations of their mean. */
const OUTLIER_LIMIT = 4;

/** What a hidden unit's activation is multiplied by. It is called once for each unit. */
type UnitMask = () => number;
const NO_DROPOUT: UnitMask = () => 1;

export function predictPerceptron(network: MultilayerPerceptron, inputs: readonly number[]): number {
  const activations = new Float64Array(HIDDEN_UNITS);
  return forwardPass(network.weights, standardize(network, inputs), activations, NO_DROPOUT);
}

/**
 * Stochastic gradient descent on cross-entropy, one example at a time, with dropout (Srivastava and others, 2014).
 * The units that stay in are scaled up during training, so that prediction needs no scaling.
 */
export function trainPerceptron(
  rows: readonly (readonly number[])[],
  targets: readonly number[],
): MultilayerPerceptron {
  const random = seededRandom(1);
  const columns = rows[0].map((_, column) => rows.map((row) => row[column]));
  const stride = weightsPerUnit(columns.length);
  const network = {
    centres: Float32Array.from(columns, (values) => mean(values)),
    spreads: Float32Array.from(columns, (values) => standardDeviation(values) || 1),
    weights: Float32Array.from(
      { length: HIDDEN_UNITS * stride + 1 },
      () => normal(random) / Math.sqrt(stride),
    ),
  };

  const examples = rows.map((row, index) => ({ inputs: standardize(network, row), target: targets[index] }));
  const activations = new Float64Array(HIDDEN_UNITS);
  const dropout: UnitMask = () => (random() < DROPOUT ? 0 : 1 / (1 - DROPOUT));
  for (let epoch = 0; epoch < EPOCHS; epoch++) {
    const rate = LEARNING_RATE * (1 - epoch / EPOCHS) ** 2;
    for (const { inputs, target } of shuffled(examples, random)) {
      const prediction = forwardPass(network.weights, inputs, activations, dropout);
      backwardPass(network.weights, inputs, activations, target - prediction, rate);
    }
  }
  return network;
}

/** One for each input, the bias, and the output weight. */
function weightsPerUnit(inputCount: number): number {
  return inputCount + 2;
}

function standardize({ centres, spreads }: MultilayerPerceptron, inputs: readonly number[]): number[] {
  return inputs.map((value, index) =>
    clamp((value - centres[index]) / spreads[index], -OUTLIER_LIMIT, OUTLIER_LIMIT),
  );
}

/** Returns the output, and leaves the hidden units' values in `activations`. */
function forwardPass(
  weights: Float32Array,
  inputs: readonly number[],
  activations: Float64Array,
  mask: UnitMask,
): number {
  const stride = weightsPerUnit(inputs.length);
  let logit = weights[weights.length - 1];

  for (let unit = 0; unit < HIDDEN_UNITS; unit++) {
    const inputsAt = unit * stride;
    const biasAt = inputsAt + inputs.length;
    const outputAt = biasAt + 1;

    let total = weights[biasAt];
    for (let input = 0; input < inputs.length; input++) total += weights[inputsAt + input] * inputs[input];
    activations[unit] = Math.max(0, total) * mask();
    logit += activations[unit] * weights[outputAt];
  }
  return 1 / (1 + Math.exp(-logit));
}

/**
 * One step of backpropagation. `error` is the target minus the prediction, which is the negative gradient of the
 * cross-entropy at the logit. Dropout's constant scale is left out of the hidden layer's gradient.
 */
function backwardPass(
  weights: Float32Array,
  inputs: readonly number[],
  activations: Float64Array,
  error: number,
  rate: number,
): void {
  const stride = weightsPerUnit(inputs.length);
  const outputStep = rate * error;
  const decay = rate * WEIGHT_DECAY;
  weights[weights.length - 1] += outputStep;

  for (let unit = 0; unit < HIDDEN_UNITS; unit++) {
    // A unit that was dropped or inactive has no gradient.
    if (activations[unit] === 0) continue;
    const inputsAt = unit * stride;
    const biasAt = inputsAt + inputs.length;
    const outputAt = biasAt + 1;

    const unitStep = outputStep * weights[outputAt];
    for (let input = 0; input < inputs.length; input++) {
      weights[inputsAt + input] += unitStep * inputs[input] - decay * weights[inputsAt + input];
    }
    weights[biasAt] += unitStep;
    weights[outputAt] += outputStep * activations[unit] - decay * weights[outputAt];
  }
}
