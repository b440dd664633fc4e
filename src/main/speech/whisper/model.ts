import { adapterParts, blankAdapter, type AdapterWeights } from '../../../core/adaptation/adapter';
import { lazy } from '../../../core/lazy';
import { concatenated } from '../../../core/matrix';
import { FRAME_STEP, SAMPLE_RATE } from '../../../core/signal/sound';
import { secondsToSamples } from '../../../core/time';
import { loadNetwork, type Tensor } from '../onnx/runtime';
import { lessonInputs, startDecoding, type Step } from './decoding';
import { graphFile, shapeOf } from './files';
import { loadVocabulary, type Vocabulary } from './vocabulary';

const WINDOW_SECONDS = 30;
const TRAILING_SILENCE_SECONDS = 2;
/** Frames of silence are much alike, so the decoder needs only some of them. */
const SILENCE_STRIDE = 4;

export interface Encoding {
  /** The frames that hold audio. The tensors go on with padding. */
  readonly frames: number;
  /** `encoded`, and the tapped layers as `layer2`, `layer3` … */
  readonly layers: Readonly<Record<string, Tensor>>;
}

export interface Whisper {
  readonly vocabulary: () => Vocabulary;
  encode(samples: Float32Array): Promise<Encoding>;
  /** Prepares to decode one window. Each call of the result starts a new text. */
  attend(encoded: Tensor, adapter?: AdapterWeights): Promise<() => Step>;
  /** The gradient, at the adapter's weights, of the negative log probability of `tokens` after `prompt`. */
  gradient(
    encoded: Tensor,
    prompt: readonly number[],
    tokens: readonly number[],
    adapter: AdapterWeights,
  ): Promise<Float32Array>;
}

/**
 * Whisper was trained on 30 s windows, and loops when the window ends soon after the speech. Encoding that much
 * silence for every sentence is most of a peer's work. Here it is encoded once, and appended for the decoder.
 */
export async function loadWhisper(folder: string, threads: number): Promise<Whisper> {
  const shape = shapeOf(folder);
  const encoder = await loadNetwork(graphFile(folder, 'encoder'), threads);
  const memory = lazy(() => loadNetwork(graphFile(folder, 'memory'), threads));
  const decoder = lazy(() => loadNetwork(graphFile(folder, 'decoder'), threads));
  const teacher = lazy(() => loadNetwork(graphFile(folder, 'gradient'), threads));
  const run = (data: Float32Array): ReturnType<typeof encoder> =>
    encoder({ samples: { data, dims: [1, 1, data.length] } });
  const silence = lazy(async () => (await run(silenceAfterTone())).encoded);

  const unadapted = blankAdapter(shape, 1);

  return {
    vocabulary: lazy(() => loadVocabulary(folder)),
    async encode(samples) {
      const frames = Math.floor(samples.length / secondsToSamples(FRAME_STEP, SAMPLE_RATE));
      const seconds = Math.min(WINDOW_SECONDS, frames * FRAME_STEP + TRAILING_SILENCE_SECONDS);
      const padded = new Float32Array(secondsToSamples(seconds, SAMPLE_RATE));
      padded.set(samples);
      return { frames, layers: await run(padded) };
    },
    async attend(encoded, adapter = unadapted) {
      const { down0, up0, ...decoding } = adapterParts(adapter);
      const remembered = await (await memory())({ encoded: completed(encoded, await silence()), down0, up0 });
      const network = await decoder();
      return () => startDecoding(shape, network, { ...remembered, ...decoding });
    },
    async gradient(encoded, prompt, tokens, adapter) {
      const parts = adapterParts(adapter);
      const inputs = {
        ...parts,
        ...lessonInputs(prompt, tokens),
        encoded: completed(encoded, await silence()),
      };
      const outputs = await (await teacher())(inputs);
      return concatenated(Object.keys(parts).map((name) => outputs[`${name}Gradient`].data));
    },
  };
}

/** The tone sets the floor of the spectrum where speech would set it. */
function silenceAfterTone(): Float32Array {
  const samples = new Float32Array(secondsToSamples(WINDOW_SECONDS, SAMPLE_RATE));
  for (let index = 0; index < secondsToSamples(0.2, SAMPLE_RATE); index++) {
    samples[index] = 0.14 * Math.sin((2 * Math.PI * 300 * index) / SAMPLE_RATE);
  }
  return samples;
}

function completed({ data, dims: [, frames, width] }: Tensor, silence: Tensor): Tensor {
  const added = Math.ceil((silence.dims[1] - frames) / SILENCE_STRIDE);
  const joined = new Float32Array((frames + added) * width);
  joined.set(data);
  for (let row = 0; row < added; row++) {
    const first = (frames + row * SILENCE_STRIDE) * width;
    joined.set(silence.data.subarray(first, first + width), (frames + row) * width);
  }
  return { data: joined, dims: [1, frames + added, width] };
}
