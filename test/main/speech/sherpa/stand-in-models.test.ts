/** Runs sherpa-onnx on tiny graphs that have the inputs, outputs and metadata of real kinds of model. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createGraph, encodeMetadata } from '../../../../src/main/speech/onnx/graph';
import { demoAudio, exported, projectWith, scratchFolder } from '../../../support/earmark';

const TOKENS = '<blk> 0\n▁hello 1\n▁there 2\n</s> 3\n';
/** Scores for the tokens in three frames: "hello", nothing, "there". */
const SCORES = Float32Array.of(-9, 0, -9, 0, -9, -9, -9, -9, 0);

/** The same scores for any input. */
function constantScores(graph, shape) {
  return graph.op('Identity', [graph.constant(SCORES, shape)]);
}

function medAsr(graph) {
  graph.input('x', 'Float32', [1, 'frames', 128]);
  graph.input('mask', 'BigInt64', [1, 'frames']);
  graph.output('logits', constantScores(graph, [1, 3, 3]), 'Float32', [1, 3, 3]);
  graph.output('logits_len', graph.op('Identity', [graph.integers(3)]), 'BigInt64', [1]);
  return { model_type: 'medasr_ctc', vocab_size: 3, subsampling_factor: 4 };
}

function teleSpeech(graph) {
  graph.input('feats', 'Float32', [1, 'frames', 40]);
  graph.output('logits', constantScores(graph, [3, 1, 3]), 'Float32', [3, 1, 3]);
  return { model_type: 'telespeech_ctc' };
}

/** A Paraformer that throws on any recording, by putting its features into a shape that they do not fill. */
function failing(graph) {
  const features = graph.input('speech', 'Float32', [1, 'frames', 80]);
  graph.input('speech_lengths', 'Int32', [1]);
  const misshapen = graph.op('Reshape', [features, graph.op('Shape', [graph.op('NonZero', [features])])]);
  const logits = graph.op('Add', [
    constantScores(graph, [1, 3, 3]),
    graph.op('ReduceMax', [misshapen], { keepdims: 0 }),
  ]);
  graph.output('logits', logits, 'Float32', [1, 3, 3]);
  const ones = Array(80).fill(1).join();
  const normalization = { lfr_window_size: 1, lfr_window_shift: 1, neg_mean: ones, inv_stddev: ones };
  return { model_type: 'paraformer', vocab_size: 3, ...normalization };
}

async function analyzeWith(writeGraph) {
  const recognizer = scratchFolder();
  const graph = createGraph();
  const metadata = writeGraph(graph);
  writeFileSync(join(recognizer, 'model.onnx'), Buffer.concat([graph.encode(), encodeMetadata(metadata)]));
  writeFileSync(join(recognizer, 'tokens.txt'), TOKENS);

  const { api } = await projectWith([{ response_id: 'a', audio: demoAudio('S01-place') }]);
  await api.call('analysis.run', { recognizer });
  const [row] = await exported(api, 'responses');
  return row;
}

test.each(Object.entries({ medAsr, teleSpeech }))('%s is run as what it is', async (_name, writeGraph) => {
  const { status, reason } = await analyzeWith(writeGraph);
  expect(status, reason).not.toBe('failed');
});

test('a fault for which sherpa-onnx returns empty text is a failure, and not silence', async () => {
  const { status, reason } = await analyzeWith(failing);
  expect(status).toBe('failed');
  expect(reason).toMatch(/the recogniser gave up/);
});
