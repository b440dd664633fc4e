import { Refusal } from '../../../core/refusal';

/** An import holds a file whole while it copies it. */
export const MAXIMUM_RECORDING_BYTES = 1000e6;
/** Analysis holds all of a response's samples. */
const MAXIMUM_MINUTES = 120;
/** Codecs pad a recording's ends by less than this. */
const PADDING_SECONDS = 0.5;
/** In Hz. A rate outside these comes from a damaged header. */
const SAMPLE_RATES = { lowest: 4000, highest: 384_000 };

export class TooLong extends Refusal {}

export function checkLength(seconds: number): void {
  if (seconds > 60 * MAXIMUM_MINUTES + PADDING_SECONDS) {
    throw new TooLong(`The recording is longer than the limit of ${MAXIMUM_MINUTES} minutes.`);
  }
}

export function checkSampleRate(sampleRate: number): void {
  if (sampleRate < SAMPLE_RATES.lowest || sampleRate > SAMPLE_RATES.highest) {
    throw new Refusal(`The audio is damaged (its sample rate is ${sampleRate} Hz).`);
  }
}
