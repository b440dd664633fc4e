import { Refusal } from '../../../core/refusal';
import { excerpt } from '../../../core/signal/sampling';
import { MAXIMUM_RECORDING_BYTES } from './limits';
import { loadChannels, type Clip } from './load';
import { sixteenBitsOf, wavFile } from './wav';

/** A channel and a span of a recording. */
type ClipPart = Pick<Clip, 'channel' | 'span'>;

export interface SilenceRequest {
  readonly path: string;
  readonly silenced: readonly ClipPart[];
  /** These stay as they are, even where they overlap the others. */
  readonly kept: readonly ClipPart[];
}

/** The recording as WAV, with some parts silenced. Null if they held nothing to silence. */
export async function silenceClips({ path, silenced, kept }: SilenceRequest): Promise<Uint8Array | null> {
  const { channels, sampleRate } = await loadChannels(path);
  const partOf = (samples: Float32Array, { span }: ClipPart): Float32Array =>
    span ? excerpt(samples, span, sampleRate) : samples;

  const edited = channels.map((original, channel) => {
    const isHere = (part: ClipPart): boolean =>
      (part.channel ?? channel) === channel || channels.length === 1;
    const samples = original.slice();
    for (const part of silenced.filter(isHere)) partOf(samples, part).fill(0);
    for (const part of kept.filter(isHere)) partOf(samples, part).set(partOf(original, part));
    return samples;
  });
  const isUnchanged = edited.every((samples, channel) =>
    samples.every((sample, index) => sample === channels[channel][index]),
  );
  return isUnchanged ? null : wavOfChannels(edited, sampleRate);
}

/** Floats keep every decoded sample exactly. A recording that would then be too large to read gets 16 bits. */
function wavOfChannels(channels: readonly Float32Array[], sampleRate: number): Buffer {
  const interleaved = new Float32Array(channels.length * channels[0].length);
  for (const [channel, samples] of channels.entries()) {
    for (let index = 0; index < samples.length; index++) {
      interleaved[index * channels.length + channel] = samples[index];
    }
  }

  const format = { channels: channels.length, sampleRate };
  const exact = wavFile({ ...format, coding: 'float', sampleBytes: 4 }, interleaved);
  if (exact.length <= MAXIMUM_RECORDING_BYTES) return exact;
  const compact = wavFile({ ...format, coding: 'pcm', sampleBytes: 2 }, sixteenBitsOf(interleaved));
  if (compact.length > MAXIMUM_RECORDING_BYTES) throw new Refusal('It is too long to be kept uncompressed.');
  return compact;
}
