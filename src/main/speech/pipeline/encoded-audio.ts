/** The first stage. The encoder runs once, and recognition, alignment and scoring all use its frames. */
import type { Acoustics } from '../../../core/alignment/inputs';
import { COLUMN } from '../../../core/alignment/phone-model';
import { lazy, lruCached } from '../../../core/lazy';
import { meanRow, rowCount, rowOf, rowRange, stackedRows, type Rows } from '../../../core/matrix';
import { frameLevels } from '../../../core/signal/levels';
import { trackPitch, type PitchTrack } from '../../../core/signal/pitch';
import { excerpt, FRAME_STEP, SAMPLE_RATE } from '../../../core/signal/sampling';
import { sum } from '../../../core/summary';
import { LANGUAGES, type LanguageCode } from '../../../core/text/language';
import { secondsToSamples, type Interval } from '../../../core/time';
import { analysisSamples, type Waveform } from '../audio/load';
import { analysisWindows } from '../audio/windows';
import type { Tensor } from '../onnx/runtime';
import { frameCosts, projectFrames, stackLayers } from '../phone-model';
import type { DecoderStep } from '../whisper/decoding';
import type { Whisper, WindowDecoder } from '../whisper/model';
import type { SpeechResources } from './resources';

/** One stretch that the measuring model has encoded at once. */
export interface EncodedWindow extends Interval {
  readonly samples: Float32Array;
  /** How many of its frames are clearly speech. */
  readonly speechFrames: number;
  /** The encoder's last layer. */
  readonly encoded: Tensor;
  /** Starts a text on the measuring model's decoder. */
  startDecoding(): Promise<DecoderStep>;
}

/** All that comes from the audio alone. It holds while a transcript is edited. */
export interface EncodedAudio extends Acoustics {
  readonly windows: readonly EncodedWindow[];
  readonly levels: Float32Array;
  readonly pitch: () => PitchTrack;
  /** The frames in the phone model's space. */
  readonly projected: Rows;
  /** The frames in the sound space. */
  readonly sounds: Rows;
  /** The mean of `sounds` over the frames of speech. Null if there are none. */
  readonly embedding: Float32Array | null;
}

/** The phone model's state for digital silence, which stands for every frame that lies in no window. */
const SILENT_STATE = 0;
/** A frame is clearly speech if explaining it as silence costs this many nats. A judgement. */
const CLEAR_SPEECH_COST = 3;
/** A window's cross-attention keys and values are large, so only the latest few are kept. */
const CACHED_DECODERS = 4;

export async function encodeAudio(resources: SpeechResources, waveform: Waveform): Promise<EncodedAudio> {
  const { measuringFolder, language } = resources.setup;
  const whisper = await resources.whisper(measuringFolder);
  const model = resources.phoneModel();
  const soundSpace = resources.soundSpace();
  const samples = analysisSamples(waveform);
  const levels = frameLevels(samples);

  const frameCount = Math.floor(samples.length / secondsToSamples(FRAME_STEP, SAMPLE_RATE));
  const projected = repeatedRow(rowOf(model.means, SILENT_STATE), frameCount);
  const sounds = repeatedRow(new Float32Array(soundSpace.width), frameCount);
  const encodedWindows: Omit<EncodedWindow, 'speechFrames' | 'startDecoding'>[] = [];
  for (const interval of analysisWindows(levels)) {
    const windowSamples = excerpt(samples, interval);
    const output = await whisper.encode(windowSamples);
    const windowProjected = await projectFrames(model, stackLayers(output, model.layers));
    const windowSounds = await soundSpace.framesOf(output);
    framesDuring(projected, interval).data.set(windowProjected.data);
    framesDuring(sounds, interval).data.set(windowSounds.data);
    encodedWindows.push({ ...interval, samples: windowSamples, encoded: output.layers.encoded });
  }

  const costs = await frameCosts(model, projected, language);
  const startDecoding = cachingDecoder(whisper);
  const windows = encodedWindows.map((window) => ({
    ...window,
    speechFrames: speechFrameIndices(framesDuring(costs, window)).length,
    startDecoding: () => startDecoding(window.encoded),
  }));
  const speechSounds = speechFrameIndices(costs).map((frame) => rowOf(sounds, frame));
  return {
    model,
    language: LANGUAGES[language],
    samples,
    levels,
    windows,
    costs,
    projected,
    sounds,
    pitch: lazy(() => trackPitch(samples, SAMPLE_RATE)),
    embedding: speechSounds.length > 0 ? meanRow(stackedRows(speechSounds)) : null,
  };
}

/** The same frames under a phone model with other means. */
export async function withAdaptedMeans(
  audio: EncodedAudio,
  language: LanguageCode,
  means: Float32Array,
): Promise<EncodedAudio> {
  const model = { ...audio.model, means: { data: means, width: audio.model.means.width } };
  const costs = await frameCosts(model, audio.projected, language);
  return { ...audio, model, costs };
}

export function speechFrameCount(windows: readonly EncodedWindow[]): number {
  return sum(windows.map(({ speechFrames }) => speechFrames));
}

/** Starts texts on the windows of one recording, each of which is decoded several times. */
function cachingDecoder(whisper: Whisper): (encoded: Tensor) => Promise<DecoderStep> {
  const decoders = new Map<Tensor, Promise<WindowDecoder>>();
  return async (encoded) => {
    const decoder = await lruCached(decoders, CACHED_DECODERS, encoded, () => whisper.decoderFor(encoded));
    return decoder.start();
  };
}

function speechFrameIndices(costs: Rows): number[] {
  const indices: number[] = [];
  for (let frame = 0; frame < rowCount(costs); frame++) {
    const mayBeSilence = rowOf(costs, frame)[COLUMN.silence] < CLEAR_SPEECH_COST;
    if (!mayBeSilence) indices.push(frame);
  }
  return indices;
}

function repeatedRow(row: Float32Array, count: number): Rows {
  const data = new Float32Array(count * row.length);
  for (let index = 0; index < count; index++) data.set(row, index * row.length);
  return { data, width: row.length };
}

/** A view of a table's rows for a window. */
function framesDuring(table: Rows, { start, end }: Interval): Rows {
  return rowRange(table, Math.round(start / FRAME_STEP), Math.round(end / FRAME_STEP));
}
