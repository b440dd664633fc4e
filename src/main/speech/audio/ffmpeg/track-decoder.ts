/** Decodes one track a block at a time, so that a long recording takes no more memory than a short one. */
import { setImmediate } from 'node:timers/promises';
import { Refusal } from '../../../../core/refusal';
import { checkLength, checkSampleRate } from '../limits';
import { ffmpeg, NO_TIMESTAMP, secondsOf, type CodecContext, type Frame, type Stream } from './binding';
import { packetsOf, type Container } from './container';
import { copySamples, type SampleCoding } from './samples';

/** A stretch of sound with one rate and one number of channels. Its samples last until the next block is taken. */
export interface Block {
  /** In seconds from the track's first sample. */
  readonly start: number;
  readonly sampleRate: number;
  readonly channels: readonly Float32Array[];
}

/** What decoding has met so far, in seconds. */
export interface DecodingTally {
  /** With the gaps between timestamps. */
  decoded: number;
  /** The length of the packets that could not be decoded. */
  damaged: number;
}

/** In samples. FLAC's longest frame fits. */
const BLOCK_LENGTH = 1 << 16;
/** A frame that comes this much later than is due follows a gap. Browsers' timestamps jitter by less. It is FFmpeg's own limit. */
const SHORTEST_GAP_SECONDS = 0.1;

/** A gap in the timestamps becomes silence. Where they go back, as in files that were joined, the sound just goes on. */
export async function* decodeTrack(
  container: Container,
  track: Stream,
  tally: DecodingTally,
): AsyncGenerator<Block> {
  const { timeBase } = track;
  const buffer = blockBuffer();
  // The timestamp, in seconds, that the track's first sample has or would have had.
  let origin: number | undefined;

  for (const { frame, coding } of framesOf(container, track, tally)) {
    const { pts, sampleRate, channels, nbSamples } = frame;
    checkSampleRate(sampleRate);
    let gap = 0;
    if (pts !== NO_TIMESTAMP) {
      const due = secondsOf(pts, timeBase) - tally.decoded;
      if (origin === undefined || due < origin - SHORTEST_GAP_SECONDS) origin = due;
      if (due > origin + SHORTEST_GAP_SECONDS) gap = Math.round((due - origin) * sampleRate);
    }
    // A FLAC file has no way to leave a gap, so there it is frames that were lost.
    if (container.format === 'flac') tally.damaged += gap / sampleRate;
    tally.decoded += (gap + nbSamples) / sampleRate;
    checkLength(tally.decoded);

    if (gap > 0 || !buffer.fits(sampleRate, channels, nbSamples)) {
      yield* buffer.drain();
      yield* buffer.silence(gap, sampleRate);
      buffer.prepare(sampleRate, channels, nbSamples);
      // The addon's buffers are freed only between turns of the event loop.
      await setImmediate();
    }
    buffer.append(frame, coding, nbSamples);
  }
  yield* buffer.drain();
}

/** The same frame each time, filled anew. A damaged packet is passed over. */
function* framesOf(
  container: Container,
  track: Stream,
  tally: DecodingTally,
): Generator<{ frame: Frame; coding: SampleCoding }> {
  const { index, timeBase } = track;
  const { decoder, coding } = openDecoder(track);
  const frame = new (ffmpeg().Frame)();
  frame.alloc();
  const decoded = { frame, coding };
  try {
    for (const packet of packetsOf(container)) {
      if (packet.streamIndex !== index) continue;
      if (decoder.sendPacketSync(packet) < 0) tally.damaged += secondsOf(packet.duration, timeBase);
      while (decoder.receiveFrameSync(frame) >= 0) yield decoded;
    }
    decoder.sendPacketSync(null);
    while (decoder.receiveFrameSync(frame) >= 0) yield decoded;
  } finally {
    frame.free();
    decoder.freeContext();
  }
}

function openDecoder({ codecpar, timeBase }: Stream): { decoder: CodecContext; coding: SampleCoding } {
  const { Codec, CodecContext, avGetCodecName } = ffmpeg();
  const codec = Codec.findDecoder(codecpar.codecId);
  if (!codec) {
    throw new Refusal(
      `The audio is in a coding that Earmark does not read (${avGetCodecName(codecpar.codecId)}).`,
    );
  }

  const decoder = new CodecContext();
  decoder.allocContext3(codec);
  decoder.parametersToContext(codecpar);
  decoder.pktTimebase = timeBase;
  if (decoder.open2Sync(codec, null) < 0) {
    decoder.freeContext();
    throw new Refusal('The audio is damaged (its header does not describe its sound).');
  }
  return { decoder, coding: { codec: codec.name, storedBits: decoder.bitsPerRawSample } };
}

interface BlockBuffer {
  fits(sampleRate: number, channels: number, length: number): boolean;
  /** Makes an empty buffer ready for such a frame. */
  prepare(sampleRate: number, channels: number, length: number): void;
  append(frame: Frame, coding: SampleCoding, length: number): void;
  /** Gives what it holds, if anything, and is then empty. */
  drain(): Generator<Block>;
  silence(length: number, sampleRate: number): Generator<Block>;
}

/** Frames are short, so they are gathered into blocks. */
function blockBuffer(): BlockBuffer {
  let planes: Float32Array[] = [];
  let rate = 0;
  let filled = 0;
  let start = 0;

  function nextBlock(channels: readonly Float32Array[], sampleRate: number): Block {
    const block = { start, sampleRate, channels };
    start += channels[0].length / sampleRate;
    return block;
  }

  return {
    fits: (sampleRate, channels, length) =>
      sampleRate === rate && channels === planes.length && filled + length <= planes[0].length,
    prepare(sampleRate, channels, length) {
      rate = sampleRate;
      if (channels === planes.length && length <= planes[0].length) return;
      planes = Array.from({ length: channels }, () => new Float32Array(Math.max(length, BLOCK_LENGTH)));
    },
    append(frame, coding, length) {
      copySamples(frame, coding, planes, filled);
      filled += length;
    },
    *drain() {
      const channels = planes.map((plane) => plane.subarray(0, filled));
      if (filled > 0) yield nextBlock(channels, rate);
      filled = 0;
    },
    *silence(length, sampleRate) {
      for (let left = length; left > 0; left -= BLOCK_LENGTH) {
        yield nextBlock([new Float32Array(Math.min(left, BLOCK_LENGTH))], sampleRate);
      }
    },
  };
}
