import { expect, test } from 'vitest';
import { dot, rowOf } from '../../../../src/core/matrix';
import { normal, seededRandom } from '../../../../src/core/random';
import { createGraph } from '../../../../src/main/speech/onnx/graph';
import {
  blockQuantizedLinear,
  dynamicQuantizedLinear,
  unsignedQuantizedLinear,
} from '../../../../src/main/speech/onnx/layers';
import { loadOnnxSession } from '../../../../src/main/speech/onnx/runtime';

const INPUTS = 256;
const OUTPUTS = 16;

const random = seededRandom(1);
const noise = (length, spread) => Float32Array.from({ length }, () => spread * normal(random));
// The outputs then have a standard deviation of about 1.
const weight = { data: noise(OUTPUTS * INPUTS, 1 / Math.sqrt(INPUTS)), shape: [OUTPUTS, INPUTS] };
const bias = noise(OUTPUTS, 1);
const row = noise(INPUTS, 1);

async function apply(linear, rows) {
  const graph = createGraph();
  graph.output('y', linear(graph, graph.input('x', 'Float32', ['rows', INPUTS]), weight, bias));
  const run = await loadOnnxSession(graph.encode(), 1);
  const data = Float32Array.from(rows.flatMap((values) => [...values]));
  const { y } = await run({ x: { data, dims: [rows.length, INPUTS] } });
  return y.data;
}

test.each(Object.entries({ dynamicQuantizedLinear, blockQuantizedLinear }))(
  '%s is close to the exact product',
  async (_name, linear) => {
    const outputs = await apply(linear, [row]);
    for (let output = 0; output < OUTPUTS; output++) {
      const exact = dot(row, rowOf({ data: weight.data, width: INPUTS }, output)) + bias[output];
      expect(outputs[output]).toBeCloseTo(exact, 1);
    }
  },
);

test('with block quantisation, a row is not affected by a much larger one beside it', async () => {
  const besideSmall = await apply(blockQuantizedLinear, [row, noise(INPUTS, 1)]);
  const besideLarge = await apply(blockQuantizedLinear, [row, noise(INPUTS, 1000)]);
  expect(besideLarge.slice(0, OUTPUTS)).toEqual(besideSmall.slice(0, OUTPUTS));
});

test('signed weights give the same product as unsigned ones, which no processor overflows on', async () => {
  const rows = [row, row.map((value) => Math.sign(value)), new Float32Array(INPUTS).fill(3)];
  expect(await apply(dynamicQuantizedLinear, rows)).toEqual(await apply(unsignedQuantizedLinear, rows));
});
