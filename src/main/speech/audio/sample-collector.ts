/** Gathers the blocks of one channel into one array, at one rate. */
import { amplitudeHistogram } from '../../../core/signal/levels';
import { createResampler, type Resampler } from '../../../core/signal/resample';

export type SampleArray = Float32Array | Int16Array;

export interface SampleRequest<Samples> {
  /** In Hz. A recording at a higher rate is resampled to this one. */
  readonly highestRate: number;
  readonly array: new (length: number) => Samples;
  /** Into the array's kind of number. */
  convert(samples: Float32Array): SampleArray;
}

export interface CollectedSamples<Samples> {
  readonly samples: Samples;
  readonly sampleRate: number;
  /** Measured at the recording's own rate, where that was lowered. Resampling rounds off the flat tops that show clipping. */
  readonly clippedShare?: number;
}

interface SampleCollector<Samples> {
  push(samples: Float32Array, sampleRate: number): void;
  finish(): CollectedSamples<Samples>;
}

/** Beyond the expected length, so that padding and rounding do not make the array grow. Memory that is never written costs nothing. */
const SPARE = { share: 0.01, seconds: 0.5 };
/** In samples. The expected length may come from a damaged header. */
const MOST_RESERVED = 2 ** 29;

/** Its rate is that of the first block, up to the limit. Blocks at any other rate are brought to that one. */
export function sampleCollector<Samples extends SampleArray>(
  { highestRate, array, convert }: SampleRequest<Samples>,
  expectedSeconds: number,
): SampleCollector<Samples> {
  let store = new array(0);
  let length = 0;
  let outputRate = 0;
  let inputRate = 0;
  let resampler: Resampler | undefined;
  let histogram: ReturnType<typeof amplitudeHistogram> | undefined;

  function append(samples: Float32Array): void {
    if (length + samples.length > store.length) {
      const expected = Math.min(
        Math.ceil((expectedSeconds * (1 + SPARE.share) + SPARE.seconds) * outputRate),
        MOST_RESERVED,
      );
      const larger = new array(Math.max(expected, 2 * length + samples.length));
      larger.set(store);
      store = larger;
    }
    store.set(convert(samples), length);
    length += samples.length;
  }

  return {
    push(samples, sampleRate) {
      if (outputRate === 0 && sampleRate > highestRate) histogram = amplitudeHistogram();
      outputRate ||= Math.min(sampleRate, highestRate);
      if (!resampler || sampleRate !== inputRate) {
        if (resampler) append(resampler.finish());
        resampler = createResampler(sampleRate, outputRate);
        inputRate = sampleRate;
      }
      histogram?.add(samples);
      append(resampler.push(samples));
    },
    finish() {
      if (resampler) append(resampler.finish());
      const samples = store.subarray(0, length) as Samples;
      return { samples, sampleRate: outputRate, clippedShare: histogram?.clippedShare() };
    },
  };
}
