import { expect, test } from 'vitest';
import { concatenated } from '../../../../src/core/matrix';
import { RATINGS } from '../../../../src/core/pronunciation/ratings';
import { normal, seededRandom } from '../../../../src/core/random';
import { sum } from '../../../../src/core/summary';
import { loadOnnxSession } from '../../../../src/main/speech/onnx/runtime';
import {
  gradientGraph,
  ratingGraph,
  weightCount,
  weightMatrices,
} from '../../../../src/main/speech/pronunciation/graph';
import { spanInputs } from '../../../../src/main/speech/pronunciation/spans';

const SHAPE = { inputs: 9, sound: 4, expected: 3 };
const ROWS = 40;
const LOGISTIC_RATINGS = 3;

const random = seededRandom(1);
const draws = (length, scale) => Float32Array.from({ length }, () => scale * normal(random));
const weights = draws(weightCount(SHAPE), 0.1);
const inputs = draws(ROWS * SHAPE.inputs, 1);
const places = Array.from({ length: ROWS }, (_, row) => ({
  recording: Math.floor(row / 30),
  sentence: Math.floor(row / 15),
  word: Math.floor(row / 3),
}));

function feeds(someWeights, first = 0) {
  const data = inputs.subarray(first * SHAPE.inputs);
  return {
    ...spanInputs(places.slice(first)),
    ...weightMatrices(SHAPE, someWeights),
    inputs: { data, dims: [ROWS - first, SHAPE.inputs] },
  };
}

test('the gradient at each matrix agrees with finite differences', async () => {
  const dims = [ROWS, RATINGS.length];
  const targets = Float32Array.from({ length: ROWS * RATINGS.length }, random);
  const rate = await loadOnnxSession(ratingGraph(SHAPE), 1);
  async function lossAt(someWeights) {
    const { ratings } = await rate(feeds(someWeights));
    const losses = Array.from(ratings.data, (rating, index) =>
      index % RATINGS.length < LOGISTIC_RATINGS
        ? -targets[index] * Math.log(rating) - (1 - targets[index]) * Math.log(1 - rating)
        : (rating - targets[index]) ** 2 / 2,
    );
    return sum(losses);
  }

  const backpropagate = await loadOnnxSession(gradientGraph(SHAPE, { sound: 0, hidden: 0, seed: 1 }), 1);
  const lossWeights = { data: targets.map(() => 1), dims };
  const outputs = await backpropagate({ ...feeds(weights), targets: { data: targets, dims }, lossWeights });

  const names = Object.keys(weightMatrices(SHAPE, weights));
  for (const name of names) {
    const gradients = names.map((other) =>
      outputs[`${other}Gradient`].data.map((value) => (other === name ? value : 0)),
    );
    const gradient = concatenated(gradients);
    const length = Math.sqrt(sum(gradient.map((value) => value ** 2)));
    const movedBy = (step) => weights.map((weight, index) => weight + (step * gradient[index]) / length);
    const slope = ((await lossAt(movedBy(0.01))) - (await lossAt(movedBy(-0.01)))) / 0.02;
    expect(slope / length, name).toBeCloseTo(1, 2);
  }
});

test('a recording is rated alike whatever shares its batch', async () => {
  const rate = await loadOnnxSession(ratingGraph(SHAPE), 1);
  const together = await rate(feeds(weights));
  const alone = await rate(feeds(weights, 30));
  for (const [index, rating] of alone.ratings.data.entries()) {
    expect(rating).toBeCloseTo(together.ratings.data[30 * RATINGS.length + index], 4);
  }
});
