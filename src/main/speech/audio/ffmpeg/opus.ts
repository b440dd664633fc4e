/** Compresses speech as Opus in Ogg, to about a sixth of the size of WAV at the same rate. */
import { bytesOf } from '../../../files/packed';
import { ffmpeg, setOptions, type CodecContext, type Frame } from './binding';

/** In hertz. It is the convention for wideband speech. */
export const OPUS_SAMPLE_RATE = 16_000;
/** A judgement: twice what is usual for wideband speech, since raters listen for single sounds. */
const BITS_PER_SECOND = 40_000n;
/** `lowdelay` codes the waveform, and has no model of the voice that could smooth a speaker's sounds. It is also the quickest. */
const ENCODER_OPTIONS = { application: 'lowdelay', compression_level: '5' };
/** Without this Ogg gives each file a random number, and the same sound would have another checksum each time. */
const MUXER_OPTIONS = { fflags: '+bitexact' };

const MONO = { nbChannels: 1, order: 1, mask: 4n };
const FLOAT_FORMAT = 3;
const TIME_BASE = { num: 1, den: OPUS_SAMPLE_RATE };
const OUTPUT_BUFFER_BYTES = 1 << 16;

/** The samples are at `OPUS_SAMPLE_RATE`. Decoding gives back the same length, with no delay. */
export function encodeOpus(samples: Float32Array): Buffer {
  const { FormatContext, IOContext, Packet } = ffmpeg();
  const chunks: Buffer[] = [];
  const keep = (bytes: Buffer): number => {
    chunks.push(Buffer.from(bytes));
    return bytes.length;
  };
  const output = new IOContext();
  output.allocContextWithCallbacks(OUTPUT_BUFFER_BYTES, 1, null, keep, null);
  const encoder = openEncoder();
  const muxer = new FormatContext();
  const packet = new Packet();
  packet.alloc();
  try {
    check(muxer.allocOutputContext2(null, 'ogg', null));
    muxer.pb = output;
    const stream = muxer.newStream(null);
    check(stream.codecpar.fromContext(encoder));
    setOptions(muxer, MUXER_OPTIONS);
    check(muxer.writeHeaderSync(null));

    for (const frame of framesOf(samples, encoder.frameSize)) {
      check(encoder.sendFrameSync(frame));
      while (encoder.receivePacketSync(packet) >= 0) {
        packet.rescaleTs(TIME_BASE, stream.timeBase);
        check(muxer.writeFrameSync(packet));
      }
    }
    check(muxer.writeTrailerSync());
    return Buffer.concat(chunks);
  } finally {
    packet.free();
    encoder.freeContext();
    muxer.pb = null;
    muxer.freeContext();
    output.freeContext();
  }
}

function openEncoder(): CodecContext {
  const { Codec, CodecContext } = ffmpeg();
  const codec = Codec.findEncoderByName('libopus');
  const encoder = new CodecContext();
  encoder.allocContext3(codec);
  encoder.sampleRate = OPUS_SAMPLE_RATE;
  encoder.sampleFormat = FLOAT_FORMAT;
  encoder.channelLayout = MONO;
  encoder.bitRate = BITS_PER_SECOND;
  encoder.timeBase = TIME_BASE;
  setOptions(encoder, ENCODER_OPTIONS);
  check(encoder.open2Sync(codec, null));
  return encoder;
}

/** It ends with null, which tells the encoder to give what it has held back. */
function* framesOf(samples: Float32Array, frameLength: number): Generator<Frame | null> {
  const frame = new (ffmpeg().Frame)();
  frame.alloc();
  try {
    for (let start = 0; start < samples.length; start += frameLength) {
      const part = samples.subarray(start, start + frameLength);
      frame.format = FLOAT_FORMAT;
      frame.sampleRate = OPUS_SAMPLE_RATE;
      frame.channelLayout = MONO;
      frame.nbSamples = part.length;
      frame.pts = BigInt(start);
      check(frame.getBuffer(0));
      check(frame.fromBuffer(bytesOf(part)));
      yield frame;
      frame.unref();
    }
    yield null;
  } finally {
    frame.free();
  }
}

function check(result: number): void {
  if (result < 0) throw new Error(`Opus could not be written: ${ffmpeg().FFmpegError.strerror(result)}`);
}
