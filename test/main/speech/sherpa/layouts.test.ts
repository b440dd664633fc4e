import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { detectLayout } from '../../../../src/main/speech/sherpa/layouts';
import { scratchFolder } from '../../../support/earmark';

const TRANSDUCER = ['encoder.onnx', 'decoder.onnx', 'joiner.onnx'];

function layoutOf(folder, hotwords = []) {
  return detectLayout({ folder, language: 'en', hotwords, hasExactSignedProducts: true });
}

/** A table of tokens, and graphs that hold nothing but their metadata. */
function modelFolder(graphs, metadata = '') {
  const folder = scratchFolder();
  for (const name of ['tokens.txt', ...graphs]) writeFileSync(join(folder, name), metadata);
  return folder;
}

test.for([
  { kind: 'transducer', graphs: TRANSDUCER, hasBeamSearch: true },
  { kind: 'transducer', graphs: TRANSDUCER, metadata: 'EncDecRNNTBPEModel', hasBeamSearch: true },
  { kind: 'transducer', graphs: TRANSDUCER, metadata: 'EncDecRNNTBPEModel parakeet-tdt-0.6b' },
  { kind: 'canary', graphs: ['encoder.onnx', 'decoder.onnx'], metadata: 'EncDecMultiTaskModel' },
  { kind: 'fireRedAsr', graphs: ['encoder.onnx', 'decoder.onnx'], metadata: 'fire-red-asr-aed' },
  { kind: 'whisper', graphs: ['tiny-encoder.onnx', 'tiny-decoder.onnx'] },
  {
    kind: 'moonshine',
    graphs: ['preprocess.onnx', 'encode.onnx', 'uncached_decode.onnx', 'cached_decode.onnx'],
  },
  { kind: 'moonshine', graphs: ['encoder_model.ort', 'decoder_model_merged.ort'] },
  { kind: 'senseVoice', graphs: ['model.onnx'], metadata: 'sense_voice_ctc' },
  { kind: 'omnilingual', graphs: ['model.onnx'] },
])('$kind is known from $graphs and the metadata $metadata', ({ kind, graphs, metadata, hasBeamSearch }) => {
  const folder = modelFolder(graphs, metadata);
  const layout = layoutOf(folder);
  expect(layout.config).toHaveProperty(kind);
  expect(layout.config.tokens).toBe(join(folder, 'tokens.txt'));
  expect(layout.hasBeamSearch).toBe(hasBeamSearch ?? false);
});

test('an 8-bit graph is preferred', () => {
  const folder = modelFolder(['a.onnx', 'b.int8.onnx']);
  expect(layoutOf(folder).config.omnilingual.model).toBe(join(folder, 'b.int8.onnx'));
});

test('a folder with no graph is refused', () => {
  expect(() => layoutOf(modelFolder([]))).toThrow(/not a sherpa-onnx model/);
});

test('hotwords are spelled in the pieces of the table of tokens, where a model has no bpe.vocab', () => {
  const folder = modelFolder(TRANSDUCER);
  writeFileSync(join(folder, 'tokens.txt'), '<blk> 0\r\n▁THE 1\r\nRE 2\r\n');
  const { modelingUnit, bpeVocab } = layoutOf(folder, ['there']).config;
  expect(modelingUnit).toBe('bpe');
  expect(readFileSync(bpeVocab, 'utf8')).toMatch(/^<blk>\t-1\n▁THE\t-1\.3+\nRE\t-1\.6+\d\n$/);

  writeFileSync(join(folder, 'tokens.txt'), '<blk> 0\n你 1\n');
  expect(layoutOf(folder, ['你']).config.modelingUnit).toBe('cjkchar');
});
