/** What phone models are trained on. The constants are judgements, not fitted values. */
import { concatenated, rowRange, type Rows } from '../../src/core/matrix';
import { seededRandom, shuffled, type Random } from '../../src/core/random';
import { normalizeLevel } from '../../src/core/signal/levels';
import { FRAME_STEP, SAMPLE_RATE } from '../../src/core/signal/sampling';
import type { LanguageCode } from '../../src/core/text/language';
import { tokenize } from '../../src/core/text/tokens';
import { secondsToSamples } from '../../src/core/time';
import { loadLexicon } from '../../src/main/speech/lexicons';
import { MEASURING_MODEL } from '../../src/main/speech/models/catalogue';
import { ensureModel } from '../../src/main/speech/models/install';
import { stackLayers } from '../../src/main/speech/phone-model';
import { loadWhisper } from '../../src/main/speech/whisper/model';
import { APP_FOLDER, SHELL, SILENT_JOB } from './app';
import type { RatedUtterance, Utterance } from './corpora';
import { degrade, noise } from './degrade';
import { readSamples } from './read';

/** The layers of Whisper's encoder that, side by side, make a frame. */
export const PHONE_LAYERS = [2, 3, 4];
const FRAME_SAMPLES = secondsToSamples(FRAME_STEP, SAMPLE_RATE);

/** On the experts' scale of 0 to 10. A learner's sentence is trained on if it, and each word, scores this much. */
const LEAST_ACCURACY = 8;
/** This share of windows holds one utterance. The rest are filled. */
const SINGLE_UTTERANCE_SHARE = 0.6;
/** In seconds, within the 30 that Whisper can encode at once. */
const FILLED_WINDOW_SECONDS = 27;
/** The share of windows that are degraded, so that a poor line does not look like poor pronunciation. */
const DEGRADED_SHARE = 0.35;

/** Windows of nothing but noise, from which the silence states learn. */
const NOISE_WINDOWS = 16;
/** From 2 to 20 seconds. */
const NOISE_FRAMES = { least: 100, range: 900 };
/**
 * In dB of full scale, used in turn. Levelling lifts a recording of nothing but noise to the level of speech, and
 * some recorders write zeros.
 */
const NOISE_LEVELS = [-20, -20, -45, -200];

export interface PhoneExample {
  readonly speaker: string;
  readonly frames: Rows;
  /** As they were before any degrading. */
  readonly samples: Float32Array;
  /** For each word, its pronunciations. None, for an example of noise. */
  readonly words: readonly (readonly string[])[];
}

/** One of the recordings in a window. It lasts a whole number of frames. */
interface WindowPart {
  readonly speaker: string;
  readonly text: string;
  readonly samples: Float32Array;
}

/** The learners' best sentences, and the native ones three times over, since they are few and set the standard. */
export function englishTrainingSet(
  learners: readonly RatedUtterance[],
  natives: readonly Utterance[],
): Utterance[] {
  const best = learners.filter(
    ({ scores, words }) =>
      scores.accuracy >= LEAST_ACCURACY && words.every(({ score }) => score >= LEAST_ACCURACY),
  );
  return [...best, ...natives, ...natives, ...natives];
}

/**
 * Encodes the utterances joined into windows of all lengths, because frames carry their position in the window.
 * Some windows are degraded, and some hold only noise.
 */
export async function phoneExamples(
  utterances: readonly Utterance[],
  language: LanguageCode,
): Promise<PhoneExample[]> {
  const modelFolder = await ensureModel(SHELL, MEASURING_MODEL, SILENT_JOB);
  const whisper = await loadWhisper(modelFolder, 1);
  const lexicon = await loadLexicon(APP_FOLDER, language);
  const random = seededRandom(1);

  const examples: PhoneExample[] = [];
  for await (const parts of trainingWindows(utterances, random)) {
    const clean = concatenated(parts.map(({ samples }) => samples));
    const audio = random() < DEGRADED_SHARE ? degrade(clean, random) : clean;
    const encoding = await whisper.encode(audio);
    const frames = stackLayers(encoding, PHONE_LAYERS);

    let first = 0;
    for (const { speaker, text, samples } of parts) {
      const end = first + samples.length / FRAME_SAMPLES;
      const words = lexicon.pronounce(tokenize(text));
      examples.push({ speaker, frames: rowRange(frames, first, end), samples, words });
      first = end;
    }
  }
  return examples;
}

async function* trainingWindows(
  utterances: readonly Utterance[],
  random: Random,
): AsyncGenerator<WindowPart[]> {
  yield* speechWindows(utterances, random);
  yield* noiseWindows(random);
}

async function* speechWindows(
  utterances: readonly Utterance[],
  random: Random,
): AsyncGenerator<WindowPart[]> {
  let parts: WindowPart[] = [];
  let seconds = 0;
  // A window always takes its first utterance, so a limit of 0 means that it takes no other.
  let limit = 0;
  for (const { speaker, path, text } of shuffled(utterances, random)) {
    const samples = await readWholeFrames(path);
    const duration = samples.length / SAMPLE_RATE;
    if (parts.length > 0 && seconds + duration > limit) {
      yield parts;
      parts = [];
      seconds = 0;
      limit = random() < SINGLE_UTTERANCE_SHARE ? 0 : FILLED_WINDOW_SECONDS;
    }
    parts.push({ speaker, text, samples });
    seconds += duration;
  }
  yield parts;
}

function* noiseWindows(random: Random): Generator<WindowPart[]> {
  for (let window = 0; window < NOISE_WINDOWS; window++) {
    const frameCount = Math.ceil(NOISE_FRAMES.least + NOISE_FRAMES.range * random());
    const level = NOISE_LEVELS[window % NOISE_LEVELS.length];
    yield [{ speaker: '', text: '', samples: noise(FRAME_SAMPLES * frameCount, level, random) }];
  }
}

async function readWholeFrames(path: string): Promise<Float32Array> {
  const recording = await readSamples(path);
  const samples = normalizeLevel(recording);
  return samples.subarray(0, samples.length - (samples.length % FRAME_SAMPLES));
}
