import { concatenated } from '../matrix';

// These three are judgements that trade a sharp, exact filter against time and memory.
/** How many zero crossings of the sinc the filter covers on each side. */
const ZERO_CROSSINGS = 16;
/** The cutoff as a share of the lower Nyquist frequency, which leaves the filter room to fall before it aliases. */
const CUTOFF_SHARE = 0.96;
/** Where two rates would need more filters than this, an output sample takes the nearest of these. */
const MOST_PHASES = 1024;

/** Takes a signal a block at a time. The result is the same wherever the blocks are cut. */
export interface Resampler {
  /** Gives the output that the input so far settles. */
  push(samples: Float32Array): Float32Array;
  /** Gives the rest. */
  finish(): Float32Array;
}

interface PolyphaseFilter {
  readonly fromRate: number;
  readonly toRate: number;
  readonly phases: number;
  readonly taps: number;
  /** A row of `taps` for each phase. */
  readonly weights: Float32Array;
}

/** Changes the sample rate through a polyphase filter: a Blackman-windowed sinc, centred so that it adds no delay. */
export function resample(samples: Float32Array, fromRate: number, toRate: number): Float32Array {
  if (fromRate === toRate) return samples;
  const resampler = createResampler(fromRate, toRate);
  return concatenated([resampler.push(samples), resampler.finish()]);
}

export function createResampler(fromRate: number, toRate: number): Resampler {
  if (fromRate === toRate) return { push: (samples) => samples, finish: () => new Float32Array(0) };

  const cutoff = CUTOFF_SHARE * Math.min(1, toRate / fromRate);
  // The reach is even, so that the taps can be taken four at a time.
  const reach = 2 * Math.ceil(ZERO_CROSSINGS / cutoff / 2);
  const phases = phaseCount(fromRate, toRate);
  const filter = { fromRate, toRate, phases, taps: 2 * reach, weights: sincFilters(phases, reach, cutoff) };

  // The input has zeros before and after it. `pending` is what is still needed of that, after the `dropped` samples.
  let pending: Float32Array = new Float32Array(reach - 1);
  let dropped = 0;
  let received = 0;
  let produced = 0;

  /** Adds to the input, and gives the output up to the time of the input's sample `settled`. */
  function advance(samples: Float32Array, settled: number): Float32Array {
    pending = concatenated([pending, samples]);
    const length = Math.max(0, Math.floor((settled * toRate) / fromRate) - produced);
    const output = filtered(filter, pending, dropped, produced, length);
    produced += length;
    const firstNeeded = Math.floor((produced * fromRate) / toRate);
    pending = pending.subarray(firstNeeded - dropped);
    dropped = firstNeeded;
    return output;
  }

  return {
    push(samples) {
      received += samples.length;
      return advance(samples, received - reach - 1);
    },
    finish: () => advance(new Float32Array(reach + 1), received),
  };
}

/** So many samples of the output, from its sample `outputStart` on. `input` starts at the input's sample `inputStart`. */
function filtered(
  { fromRate, toRate, phases, taps, weights }: PolyphaseFilter,
  input: Float32Array,
  inputStart: number,
  outputStart: number,
  length: number,
): Float32Array {
  const output = new Float32Array(length);
  for (let index = 0; index < length; index++) {
    const position = Math.round(((outputStart + index) * fromRate * phases) / toRate) - inputStart * phases;
    // `| 0` lets the compiler index with integers.
    const firstSample = Math.floor(position / phases) | 0;
    const firstWeight = ((position - firstSample * phases) * taps) | 0;

    // Four running sums let the processor overlap the additions.
    let sum0 = 0;
    let sum1 = 0;
    let sum2 = 0;
    let sum3 = 0;
    for (let tap = 0; tap < taps; tap += 4) {
      sum0 += input[firstSample + tap] * weights[firstWeight + tap];
      sum1 += input[firstSample + tap + 1] * weights[firstWeight + tap + 1];
      sum2 += input[firstSample + tap + 2] * weights[firstWeight + tap + 2];
      sum3 += input[firstSample + tap + 3] * weights[firstWeight + tap + 3];
    }
    output[index] = sum0 + sum1 + sum2 + sum3;
  }
  return output;
}

/** At how many different places between two input samples an output sample can fall. */
function phaseCount(fromRate: number, toRate: number): number {
  let phases = 1;
  while (phases < MOST_PHASES && (phases * fromRate) % toRate !== 0) phases++;
  return phases;
}

/** A row of `2 * reach` weights for each phase. `cutoff` is a share of the input's Nyquist frequency. */
function sincFilters(phases: number, reach: number, cutoff: number): Float32Array {
  const taps = 2 * reach;
  const filters = new Float32Array(phases * taps);
  for (let phase = 0; phase < phases; phase++) {
    for (let tap = 0; tap < taps; tap++) {
      const distance = tap - (reach - 1) - phase / phases;
      filters[phase * taps + tap] = blackman(distance, reach) * lowPassSinc(distance, cutoff);
    }
  }
  return filters;
}

function blackman(distance: number, reach: number): number {
  const angle = (Math.PI * distance) / reach;
  return 0.42 + 0.5 * Math.cos(angle) + 0.08 * Math.cos(2 * angle);
}

function lowPassSinc(distance: number, cutoff: number): number {
  return distance === 0 ? cutoff : Math.sin(Math.PI * cutoff * distance) / (Math.PI * distance);
}
