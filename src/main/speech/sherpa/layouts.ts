/** Tells the kind of a sherpa-onnx model from the files in its folder. */
import { closeSync, fstatSync, openSync, readdirSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../../../core/refusal';
import { derivedFile } from '../models/derived';
import { wav2vec2Files } from './wav2vec2';

export interface LayoutRequest {
  readonly folder: string;
  readonly language: string;
  /** Words to favour, where the model can. */
  readonly hotwords: readonly string[];
  /** Whether the processor multiplies by signed 8-bit weights without overflow. */
  readonly hasExactSignedProducts: boolean;
}

export interface SherpaLayout {
  /** sherpa-onnx's `modelConfig`. */
  readonly config: Readonly<Record<string, unknown>>;
  /** Only a transducer takes a beam and hotwords. Asking another model for them ends the process. */
  readonly hasBeamSearch: boolean;
}

/** The paths of a folder's files. Where there are two of a kind, the 8-bit one is given. */
interface SherpaFiles {
  matching(pattern: RegExp): string | undefined;
  /** The graph whose name, or a part of it after a hyphen, starts with this pattern. */
  graph(start: string): string | undefined;
}

/** Gives a layout, less its table of tokens, if the files are those of its kind of model. */
type LayoutDetector = (files: SherpaFiles, request: LayoutRequest) => SherpaLayout | undefined;

/** For models that are several graphs. The first that fits is taken. */
const DETECTORS: readonly LayoutDetector[] = [transducer, moonshine, mergedMoonshine, encoderAndDecoder];

/** A model that is one graph says what it is in its metadata. The keys are those of `modelConfig`. */
const SINGLE_GRAPH_METADATA = {
  senseVoice: /sense_voice/,
  paraformer: /paraformer/,
  nemoCtc: /EncDec/,
  zipformerCtc: /zipformer/,
  wenetCtc: /wenet/,
  dolphin: /dolphin/,
  medasr: /medasr_ctc/,
  fireRedAsrCtc: /fire-red-asr-2-ctc/,
  teleSpeechCtc: /telespeech_ctc/,
};
/** One that says nothing is taken for a CTC model of the raw waveform. */
const DEFAULT_SINGLE_GRAPH_KIND = 'omnilingual';

const TOKEN_TABLE = /tokens\.txt$/;
/** A table with this sign for the start of a word is one of word pieces. */
const WORD_START = '▁';

/** Exporters append the metadata, so it lies within this many bytes of the file's end. */
const METADATA_BYTES = 1 << 16;

export function detectLayout(request: LayoutRequest): SherpaLayout {
  const { folder, language } = request;
  const names = readdirSync(folder);
  if (names.includes('model.safetensors') && names.includes('vocab.json')) {
    const { model, tokens } = wav2vec2Files(folder, request.hasExactSignedProducts);
    return greedy({ omnilingual: { model }, tokens });
  }

  const files = sherpaFiles(folder, names);
  const tokens = files.matching(TOKEN_TABLE);
  const anyGraph = files.graph('');
  if (!tokens || !anyGraph) {
    throw new Refusal(
      `${folder} is not a sherpa-onnx model: it needs a tokens.txt and at least one .onnx file.`,
    );
  }
  const layout = multipleGraphs(files, request) ?? singleGraph(anyGraph, language);
  return { ...layout, config: { ...layout.config, tokens } };
}

function sherpaFiles(folder: string, names: readonly string[]): SherpaFiles {
  const quantizedFirst = names.toSorted((a, b) => Number(b.includes('int8')) - Number(a.includes('int8')));

  function matching(pattern: RegExp): string | undefined {
    const name = quantizedFirst.find((candidate) => pattern.test(candidate));
    return name && join(folder, name);
  }

  return { matching, graph: (start) => matching(new RegExp(`(^|-)${start}.*\\.(onnx|ort)$`)) };
}

function multipleGraphs(files: SherpaFiles, request: LayoutRequest): SherpaLayout | undefined {
  for (const detect of DETECTORS) {
    const layout = detect(files, request);
    if (layout) return layout;
  }
  return undefined;
}

function transducer(files: SherpaFiles, request: LayoutRequest): SherpaLayout | undefined {
  const encoder = files.graph('encode');
  const decoder = files.graph('decoder');
  const joiner = files.graph('joiner');
  if (!encoder || !decoder || !joiner) return undefined;

  const metadata = readMetadata(encoder);
  const isNemo = /EncDec/.test(metadata);
  const config = {
    transducer: { encoder, decoder, joiner },
    ...(isNemo && { modelType: 'nemo_transducer' }),
  };
  // With NeMo's token-and-duration transducers, users find that the beam search invents or loses text (sherpa-onnx issue 3267).
  if (isNemo && /[-_]tdt[-_]/.test(metadata)) return greedy(config);
  return { config: { ...config, ...hotwordUnits(files, request) }, hasBeamSearch: true };
}

/** How sherpa-onnx is to spell hotwords in the model's tokens. */
function hotwordUnits(
  files: SherpaFiles,
  { folder, language, hotwords }: LayoutRequest,
): SherpaLayout['config'] {
  if (hotwords.length === 0) return {};
  const bpeVocab =
    files.matching(/bpe\.vocab$/) ?? vocabularyFromTokens(folder, String(files.matching(TOKEN_TABLE)));
  if (!bpeVocab) return { modelingUnit: 'cjkchar' };
  return { modelingUnit: language === 'zh' ? 'cjkchar+bpe' : 'bpe', bpeVocab };
}

/**
 * Most models come without the `bpe.vocab` that hotwords are cut into pieces by. Their tokens are the same pieces, the
 * commoner first. With nearly equal scores a word is cut into the fewest pieces, and the order settles ties.
 */
function vocabularyFromTokens(folder: string, tokenTable: string): string | undefined {
  const table = readFileSync(tokenTable, 'utf8');
  if (!table.includes(WORD_START)) return undefined;
  const pieces = table
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(' ')[0])
    .filter(Boolean);
  const lines = pieces.map((piece, rank) => `${piece}\t${-1 - rank / pieces.length}\n`);
  return derivedFile(folder, 'bpe.vocab', () => lines.join(''));
}

function moonshine(files: SherpaFiles): SherpaLayout | undefined {
  const preprocessor = files.graph('preprocess');
  if (!preprocessor) return undefined;
  return greedy({
    moonshine: {
      preprocessor,
      encoder: files.graph('encode'),
      uncachedDecoder: files.graph('uncached_decode'),
      cachedDecoder: files.graph('cached_decode'),
    },
  });
}

function mergedMoonshine(files: SherpaFiles): SherpaLayout | undefined {
  const mergedDecoder = files.graph('decoder.*merged');
  if (!mergedDecoder) return undefined;
  return greedy({ moonshine: { encoder: files.graph('encode'), mergedDecoder } });
}

/** Several kinds of model have the same two files. One whose encoder does not say what it is is taken for Whisper. */
function encoderAndDecoder(files: SherpaFiles, { language }: LayoutRequest): SherpaLayout | undefined {
  const encoder = files.graph('encode');
  const decoder = files.graph('decoder');
  if (!encoder || !decoder) return undefined;

  const metadata = readMetadata(encoder);
  if (metadata.includes('EncDecMultiTaskModel')) {
    return greedy({ canary: { encoder, decoder, srcLang: language, tgtLang: language, usePnc: 1 } });
  }
  if (metadata.includes('fire-red-asr')) return greedy({ fireRedAsr: { encoder, decoder } });
  if (metadata.includes('cohere-transcribe')) {
    return greedy({ cohereTranscribe: { encoder, decoder, language } });
  }
  return greedy({ whisper: { encoder, decoder, language, task: 'transcribe' } });
}

function singleGraph(model: string, language: string): SherpaLayout {
  const metadata = readMetadata(model);
  const match = Object.entries(SINGLE_GRAPH_METADATA).find(([, pattern]) => pattern.test(metadata));
  const [kind] = match ?? [DEFAULT_SINGLE_GRAPH_KIND];
  // TeleSpeech's entry is its bare path.
  return greedy({ [kind]: kind === 'teleSpeechCtc' ? model : { model, language } });
}

function greedy(config: SherpaLayout['config']): SherpaLayout {
  return { config, hasBeamSearch: false };
}

/** The end of the file as text, which is enough to search without parsing a large model. */
function readMetadata(path: string): string {
  const descriptor = openSync(path, 'r');
  try {
    const { size } = fstatSync(descriptor);
    const tail = Buffer.alloc(Math.min(METADATA_BYTES, size));
    readSync(descriptor, tail, 0, tail.length, size - tail.length);
    return tail.toString('latin1');
  } finally {
    closeSync(descriptor);
  }
}
