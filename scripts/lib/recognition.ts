/** Recognises and aligns English utterances once, and keeps what training needs of them. */
import type { PhoneModel } from '../../src/core/alignment/phone-model';
import { DEFAULT_PAUSES } from '../../src/core/features/input';
import { lazy } from '../../src/core/lazy';
import type { PitchTrack } from '../../src/core/signal/pitch';
import { SAMPLE_RATE } from '../../src/core/signal/sampling';
import { LANGUAGES } from '../../src/core/text/language';
import { DEFAULT_BEAM } from '../../src/main/analysis/settings';
import { MEASURING_MODEL } from '../../src/main/speech/models/catalogue';
import { ensureModel } from '../../src/main/speech/models/install';
import { stackLayers } from '../../src/main/speech/phone-model';
import type { EncodedAudio } from '../../src/main/speech/pipeline/encoded-audio';
import {
  recognizeAudio,
  type AlignedText,
  type RecognizedAudio,
} from '../../src/main/speech/pipeline/recognized-audio';
import { createSpeechResources, type SpeechResources } from '../../src/main/speech/pipeline/resources';
import { whisperRecognizer } from '../../src/main/speech/pipeline/whisper-recognizer';
import type { SoundSpace } from '../../src/main/speech/sound-space';
import { APP_FOLDER, SHELL, SILENT_JOB } from './app';
import { cached } from './cache';
import { samplesOf, type Reading } from './readings';

/** Plain data, without the samples and the encoder's frames, which are too large to keep. */
export interface ObservedReading
  extends Pick<RecognizedAudio, 'text' | 'recognized' | 'signs'>, Pick<EncodedAudio, 'levels' | 'embedding'> {
  /** The text that was to be read, aligned with the recording. */
  readonly reference: AlignedText;
  readonly pitch: PitchTrack;
  readonly sampleCount: number;
}

/** The layers of whisper-base's encoder that the sound space is made from, and the width of each. */
export const SOUND_LAYERS = [2, 3, 4, 5, 6];
const ENCODER_WIDTH = 512;

export const englishTools = lazy(async (): Promise<SpeechResources> => {
  const folder = await ensureModel(SHELL, MEASURING_MODEL, SILENT_JOB);
  return createSpeechResources({
    appFolder: APP_FOLDER,
    measuringFolder: folder,
    whisperFolder: folder,
    language: 'en',
    beam: DEFAULT_BEAM,
    threads: 1,
    pauses: DEFAULT_PAUSES,
    dictionary: {},
    adaptation: null,
  });
});

/** The encoder's layers as they are. Training keeps these, since the sound space is fitted to them afterwards. */
const RAW_SOUND_SPACE: SoundSpace = {
  width: SOUND_LAYERS.length * ENCODER_WIDTH,
  framesOf: async (output) => stackLayers(output, SOUND_LAYERS),
};

/** What the engine makes of a reading, with its sounds not yet projected. */
export function observeReading(reading: Reading, model: PhoneModel): Promise<ObservedReading> {
  return cached(`observed/${reading.id}`, async () => {
    const tools = await englishTools();
    const samples = await samplesOf(reading);
    const rawTools = { ...tools, phoneModel: () => model, soundSpace: () => RAW_SOUND_SPACE };
    const { audio, alignText, ...results } = await recognizeSamples(rawTools, samples);
    return {
      ...results,
      reference: await alignText(reading.text, 'reference'),
      pitch: audio.pitch(),
      levels: audio.levels,
      embedding: audio.embedding,
      sampleCount: samples.length,
    };
  });
}

export async function recognizeSamples(
  tools: SpeechResources,
  samples: Float32Array,
): Promise<RecognizedAudio> {
  const whisper = await tools.whisper(tools.setup.measuringFolder);
  const recognizer = whisperRecognizer(whisper, { ...tools.setup, isMeasuringModel: true });
  return recognizeAudio(tools, { samples, sampleRate: SAMPLE_RATE }, { recognizer });
}

/** A kept reading, as the last stage of the pipeline takes it. */
export function asRecognizedAudio(observed: ObservedReading, model: PhoneModel): RecognizedAudio {
  const { reference, pitch, levels, embedding, sampleCount, ...results } = observed;
  // Features read only these parts of the encoded audio, and only the length of its samples.
  const audio: Partial<EncodedAudio> = {
    model,
    language: LANGUAGES.en,
    pitch: () => pitch,
    levels,
    embedding,
    samples: { length: sampleCount } as Float32Array,
  };
  return { ...results, file: {}, audio: audio as EncodedAudio, alignText: async () => reference };
}
