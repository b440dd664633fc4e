import { expect, test } from 'vitest';
import { adapterParts, blankAdapter } from '../../../src/core/adaptation/adapter';
import { DEFAULT_WEIGHTS } from '../../../src/core/adaptation/adaptation';
import { guideOf } from '../../../src/core/adaptation/guide';
import { dot } from '../../../src/core/matrix';
import { normal, seededRandom } from '../../../src/core/random';
import { estimateLanguageModel } from '../../../src/core/text/ngram';
import { createGraph } from '../../../src/main/speech/onnx/graph';
import { loadNetwork } from '../../../src/main/speech/onnx/runtime';
import { createTape } from '../../../src/main/speech/onnx/tape';
import { fusionOf } from '../../../src/main/speech/whisper/fusion';
import { END_OF_TEXT } from '../../../src/main/speech/whisper/vocabulary';

test("the tape's gradients are the slopes of a layer of attention", async () => {
  const random = seededRandom(1);
  const noise = (length) => Float32Array.from({ length }, () => normal(random) / 2);
  const { graph, backward } = createTape(createGraph());
  const { op } = graph;
  const [x, weight] = [graph.input('x', 'Float32', [4, 6]), graph.input('weight', 'Float32', [6, 6])];
  const hidden = op('ms.Gelu', [
    op('MatMul', [op('LayerNormalization', [x, graph.constant(noise(6))]), weight]),
  ]);
  const heads = op('Transpose', [op('Reshape', [op('Add', [x, hidden]), graph.integers(4, 2, 3)])], {
    perm: [1, 2, 0],
  });
  const shares = op('Softmax', [op('ms.FusedMatMul', [heads, heads], { transB: 1, alpha: { float: 0.5 } })]);
  const [output, direction] = [op('MatMul', [shares, heads]), noise(24)];
  graph.output('output', output);
  backward(output, graph.constant(direction, [2, 3, 4]), [x, weight]).forEach((gradient, index) =>
    graph.output([x, weight][index] + 'Gradient', gradient),
  );

  const [network, inputs] = [
    await loadNetwork(graph.encode(), 1),
    { x: { data: noise(24), dims: [4, 6] }, weight: { data: noise(36), dims: [6, 6] } },
  ];
  const gradients = await network(inputs);
  for (const [name, { data, dims }] of Object.entries(inputs)) {
    for (const index of data.keys()) {
      const lossAt = async (step) =>
        dot(
          direction,
          (await network({ ...inputs, [name]: { dims, data: data.with(index, data[index] + step) } })).output
            .data,
        );
      expect(gradients[`${name}Gradient`].data[index]).toBeCloseTo(
        ((await lossAt(0.005)) - (await lossAt(-0.005))) / 0.01,
        3,
      );
    }
  }
});

test('a blank adapter adds nothing, but can learn', () => {
  const parts = Object.entries(adapterParts(blankAdapter({ width: 8, layers: 1 }, 2)));
  expect(parts.map(([name, { data }]) => [name, data.some(Boolean)])).toEqual([
    ['down0', true],
    ['up0', false],
    ['down1', true],
    ['up1', false],
  ]);
});

test('a filler or a cut-off word is no cheap way past the language model', () => {
  const pieces = [' we', ' like', ' music', ' uh', ' mu', '-', '.'];
  const guide = guideOf(
    [estimateLanguageModel([['we', 'like', 'it'], ['music']], { order: 2, smoothing: 'absolute' })],
    0.5,
    null,
  );
  const start = fusionOf(
    { decode: (tokens) => tokens.map((token) => pieces[token]).join('') },
    guide,
    DEFAULT_WEIGHTS,
  );
  const bonusOf = (...tokens) =>
    [...tokens, END_OF_TEXT].reduce((state, token) => state.extend(token), start).finalBonus;
  expect(bonusOf(0, 1, 2, 6)).toBe(bonusOf(0, 1, 2));
  expect(bonusOf(0, 1, 2)).toBeGreaterThan(Math.max(bonusOf(0, 1, 3), bonusOf(0, 1, 4, 5)));
});
