import sherpa from 'sherpa-onnx-node';
import { SAMPLE_RATE } from '../../../core/signal/sampling';
import { detectLayout, type LayoutRequest } from './layouts';

export interface SherpaSetup extends LayoutRequest {
  readonly beam: number;
  readonly threads: number;
}

/** From one window's samples, at 16 kHz, to its text. */
export type SherpaRecognizer = (samples: Float32Array) => string;

/** The bonus for each token of a hotword, in nats. It is sherpa-onnx's default. */
const HOTWORD_SCORE = 1.5;
const MEL_BANDS = 80;

export function loadSherpaRecognizer(setup: SherpaSetup): SherpaRecognizer {
  const { config, hasBeamSearch } = detectLayout(setup);
  const beamSearch = {
    decodingMethod: 'modified_beam_search',
    maxActivePaths: setup.beam,
    hotwordsScore: HOTWORD_SCORE,
  };
  const recognizer = new sherpa.OfflineRecognizer({
    featConfig: { sampleRate: SAMPLE_RATE, featureDim: MEL_BANDS },
    modelConfig: { ...config, numThreads: setup.threads },
    ...(hasBeamSearch ? beamSearch : {}),
  });
  const hotwords = hasBeamSearch ? hotwordList(setup.hotwords) : undefined;

  return (samples) => {
    const stream = recognizer.createStream(hotwords);
    stream.acceptWaveform({ samples, sampleRate: SAMPLE_RATE });
    recognizer.decode(stream);
    return plainText(recognizer.getResult(stream).text);
  };
}

/** Each word is given in both cases, since some models write only capitals. */
function hotwordList(words: readonly string[]): string | undefined {
  if (words.length === 0) return undefined;
  return words.flatMap((word) => [word, word.toUpperCase()]).join('/');
}

/** Without the signs of word boundaries, tags such as `<unk>`, or capitals throughout. */
function plainText(output: string): string {
  const text = output.replaceAll('▁', ' ').replace(/<[^>]*>/g, '');
  return text === text.toUpperCase() ? text.toLowerCase() : text;
}
