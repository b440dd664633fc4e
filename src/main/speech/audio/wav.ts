import { clamp } from '../../../core/summary';

/** The format tags that WAV gives them. */
const WAV_CODINGS = { pcm: 1, float: 3 } as const;

interface WavFormat {
  readonly coding: keyof typeof WAV_CODINGS;
  readonly channels: number;
  readonly sampleRate: number;
  readonly sampleBytes: number;
}

/** The canonical header of 44 bytes, with dots where its numbers go. */
const HEADER_TEMPLATE = 'RIFF....WAVEfmt ....................data....';
const OFFSET = {
  riffSize: 4,
  formatSize: 16,
  coding: 20,
  channels: 22,
  sampleRate: 24,
  bytesPerSecond: 28,
  bytesPerFrame: 32,
  bitsPerSample: 34,
  dataSize: 40,
};
/** A chunk's size leaves out its name and the size itself. */
const CHUNK_HEADER_BYTES = 8;
const FORMAT_CHUNK_BYTES = 16;
const FULL_SCALE_16_BIT = 32768;

/** `data` holds the samples in little-endian order, with the channels interleaved. */
export function wavFile(
  { coding, channels, sampleRate, sampleBytes }: WavFormat,
  data: ArrayBufferView,
): Buffer {
  const header = Buffer.from(HEADER_TEMPLATE, 'latin1');
  header.writeUInt32LE(header.length - CHUNK_HEADER_BYTES + data.byteLength, OFFSET.riffSize);
  header.writeUInt32LE(FORMAT_CHUNK_BYTES, OFFSET.formatSize);
  header.writeUInt16LE(WAV_CODINGS[coding], OFFSET.coding);
  header.writeUInt16LE(channels, OFFSET.channels);
  header.writeUInt32LE(sampleRate, OFFSET.sampleRate);
  header.writeUInt32LE(sampleRate * channels * sampleBytes, OFFSET.bytesPerSecond);
  header.writeUInt16LE(channels * sampleBytes, OFFSET.bytesPerFrame);
  header.writeUInt16LE(8 * sampleBytes, OFFSET.bitsPerSample);
  header.writeUInt32LE(data.byteLength, OFFSET.dataSize);
  return Buffer.concat([header, new Uint8Array(data.buffer, data.byteOffset, data.byteLength)]);
}

/** One channel as 16-bit PCM. */
export function encodeWav(samples: Float32Array, sampleRate: number): Buffer {
  return wavFile({ coding: 'pcm', channels: 1, sampleRate, sampleBytes: 2 }, sixteenBitsOf(samples));
}

export function sixteenBitsOf(samples: Float32Array): Int16Array {
  const pcm = new Int16Array(samples.length);
  for (let index = 0; index < pcm.length; index++) {
    const scaled = Math.round(samples[index] * FULL_SCALE_16_BIT);
    pcm[index] = clamp(scaled, -FULL_SCALE_16_BIT, FULL_SCALE_16_BIT - 1);
  }
  return pcm;
}
