/** How loud, noisy and clipped a recording is. The constants here are conventions and judgements, not fitted values. */
import { quantile } from '../summary';
import { secondsToSamples } from '../time';
import { SAMPLE_RATE } from './sampling';

/** Seconds between the values of `frameLevels`. */
export const LEVEL_STEP = 0.01;

/** The level to which speech is brought, in decibels of full scale (dBFS). */
const TARGET_SPEECH_LEVEL = -20;
/** The level given to digital silence, in dBFS. It lies below anything that 16 bits can record. */
const SILENCE_LEVEL = -100;

/** The peak is the level of the tenth loudest frame, so that a few clicks do not count. */
const PEAK_RANK = 10;
/** Frames within this many decibels of the peak are taken to be speech. */
const SPEECH_RANGE = 25;
/** The quantile of the speech frames that stands for the strong vowels. */
const SPEECH_QUANTILE = 0.95;
/** The quantile of all frames that stands for the background noise. */
const NOISE_QUANTILE = 0.05;

/** A sample above this share of the peak amplitude counts as clipped. */
const CLIPPED_SHARE_OF_PEAK = 0.99;
/** A sample is faint when the peak amplitude is at least this many times its own, which is 26 dB. */
const FAINT_RATIO = 20;

export function decibelsToAmplitude(decibels: number): number {
  return 10 ** (decibels / 20);
}

/** The level of each 10 ms in dBFS: 10 log₁₀ of the samples' variance (over N), so that a DC offset does not count. */
export function frameLevels(samples: Float32Array): Float32Array {
  const size = secondsToSamples(LEVEL_STEP, SAMPLE_RATE);
  const levels = new Float32Array(Math.floor(samples.length / size));
  for (let frame = 0; frame < levels.length; frame++) {
    let total = 0;
    let squares = 0;
    for (let index = frame * size; index < (frame + 1) * size; index++) {
      total += samples[index];
      squares += samples[index] ** 2;
    }
    const variance = Math.max(0, squares / size - (total / size) ** 2);
    levels[frame] = Math.max(SILENCE_LEVEL, 10 * Math.log10(variance));
  }
  return levels;
}

/** Brings speech to one level, so that microphone gain cannot change a score. */
export function normalizeLevel(samples: Float32Array): Float32Array {
  const level = speechLevel(frameLevels(samples));
  const gain = decibelsToAmplitude(TARGET_SPEECH_LEVEL - level);
  const result = new Float32Array(samples.length);
  for (let index = 0; index < samples.length; index++) result[index] = samples[index] * gain;
  return result;
}

/** Decibels from the quietest stretches to the strong vowels. Digital silence is not noise, and is left out. */
export function signalToNoise(levels: Float32Array): number {
  const recorded = levels.filter((level) => level > SILENCE_LEVEL);
  if (recorded.length === 0) return 0;
  return speechLevel(levels) - quantile(recorded, NOISE_QUANTILE);
}

/**
 * Of the samples that are not faint, the share that are clipped. The ceiling is the recording's own peak, so clipping
 * is found even if the gain was lowered afterwards.
 */
export function clippedShare(samples: Float32Array): number {
  const peak = peakAmplitude(samples);
  let audible = 0;
  let clipped = 0;
  for (let index = 0; index < samples.length; index++) {
    const amplitude = Math.abs(samples[index]);
    if (amplitude > peak / FAINT_RATIO) audible++;
    if (amplitude > peak * CLIPPED_SHARE_OF_PEAK) clipped++;
  }
  return audible > 0 ? clipped / audible : 0;
}

/** Gives `clippedShare`, with each amplitude rounded to three digits, for a signal that is never held whole. */
export function amplitudeHistogram(): { add(samples: Float32Array): void; clippedShare(): number } {
  // Positive floats are in the order of their bits. A bin is the exponent and the first 10 bits of the fraction.
  const droppedBits = 13;
  const counts = new Uint32Array(2 ** (31 - droppedBits));
  const binOf = (amplitude: number): number =>
    new Int32Array(Float32Array.of(amplitude).buffer)[0] >> droppedBits;
  const countAbove = (amplitude: number): number =>
    counts.subarray(binOf(amplitude) + 1).reduce((total, count) => total + count, 0);
  return {
    add(samples) {
      const bits = new Int32Array(samples.buffer, samples.byteOffset, samples.length);
      for (let index = 0; index < bits.length; index++) counts[(bits[index] & 0x7fffffff) >> droppedBits]++;
    },
    clippedShare() {
      const topBin = counts.findLastIndex((count) => count > 0);
      const [peak] = new Float32Array(Int32Array.of(topBin << droppedBits).buffer);
      return peak > 0 ? countAbove(peak * CLIPPED_SHARE_OF_PEAK) / countAbove(peak / FAINT_RATIO) : 0;
    },
  };
}

export function peakAmplitude(samples: Float32Array): number {
  let peak = 0;
  for (let index = 0; index < samples.length; index++) peak = Math.max(peak, Math.abs(samples[index]));
  return peak;
}

/** The level of the strong vowels in dBFS, which neither long silences nor a few clicks move. */
export function speechLevel(levels: Float32Array): number {
  if (levels.length === 0) return SILENCE_LEVEL;
  const peak = levels.toSorted()[Math.max(0, levels.length - PEAK_RANK)];
  const speech = levels.filter((level) => level >= peak - SPEECH_RANGE);
  return quantile(speech, SPEECH_QUANTILE);
}
