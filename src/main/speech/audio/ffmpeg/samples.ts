/** From the sample formats of FFmpeg's frames to numbers from −1 to 1. */
import { Refusal } from '../../../../core/refusal';
import type { Frame } from './binding';

type SampleArray = Uint8Array | Int16Array | Int32Array | Float32Array | Float64Array;

interface SampleFormat {
  readonly view: new (buffer: ArrayBuffer, byteOffset: number, length: number) => SampleArray;
  /** Null for floating point. */
  readonly bits: number | null;
}

/** By `AVSampleFormat`. The same five follow again, with a plane for each channel. */
const SAMPLE_FORMATS: readonly SampleFormat[] = [
  { view: Uint8Array, bits: 8 },
  { view: Int16Array, bits: 16 },
  { view: Int32Array, bits: 32 },
  { view: Float32Array, bits: null },
  { view: Float64Array, bits: null },
];

export interface SampleCoding {
  readonly codec: string;
  /** How many bits of each integer were stored in the file, or 0 if all. */
  readonly storedBits: number;
}

/** Writes a frame's channels into `planes`, from `offset` on. */
export function copySamples(
  frame: Frame,
  coding: SampleCoding,
  planes: readonly Float32Array[],
  offset: number,
): void {
  const { format, nbSamples, extendedData } = frame;
  if (format >= 2 * SAMPLE_FORMATS.length) {
    throw new Refusal('The audio has 64-bit integers, which Earmark does not read.');
  }
  const { view, bits } = SAMPLE_FORMATS[format % SAMPLE_FORMATS.length];
  const isPlanar = format >= SAMPLE_FORMATS.length;
  const stride = isPlanar ? 1 : planes.length;
  const scale = bits === null ? null : fullScale(bits, coding);

  planes.forEach((plane, channel) => {
    const { buffer, byteOffset } = extendedData[isPlanar ? channel : 0];
    const source = new view(buffer as ArrayBuffer, byteOffset, nbSamples * stride);
    const first = isPlanar ? 0 : channel;
    if (scale) {
      const { zero, negative, positive } = scale;
      for (let index = 0; index < nbSamples; index++) {
        const sample = source[first + index * stride] - zero;
        plane[offset + index] = sample / (sample < 0 ? negative : positive);
      }
    } else if (stride === 1) {
      plane.set(source, offset);
    } else {
      for (let index = 0; index < nbSamples; index++) plane[offset + index] = source[first + index * stride];
    }
  });
}

/**
 * The integers that stand for 0, −1 and 1. Programs differ by one step in these. The bundled models were trained on
 * the convention here, in which the greatest integer of linear PCM and of FLAC is exactly 1, and FLAC is symmetrical.
 */
function fullScale(
  bits: number,
  { codec, storedBits }: SampleCoding,
): { zero: number; negative: number; positive: number } {
  const half = 2 ** (bits - 1);
  const greatest = half - 2 ** (bits - Math.min(storedBits || bits, bits));
  const zero = bits === 8 ? half : 0;
  if (codec === 'flac') return { zero, negative: greatest, positive: greatest };
  return { zero, negative: half, positive: /^pcm_[su]\d/.test(codec) ? greatest : half };
}
