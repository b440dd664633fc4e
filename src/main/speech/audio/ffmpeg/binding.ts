/**
 * FFmpeg's libraries, as the node-av project builds them for each system. Its own wrapper downloads a program from
 * outside npm when it is installed, so Earmark loads the addon itself. The types here are the part that Earmark uses, under
 * FFmpeg's names. A function that returns a number fails with a negative one.
 */
import { createRequire } from 'node:module';
import { lazy } from '../../../../core/lazy';

export interface Rational {
  readonly num: number;
  readonly den: number;
}

interface ChannelLayout {
  readonly nbChannels: number;
  readonly order: number;
  readonly mask: bigint;
}

interface Codec {
  readonly name: string;
}

interface CodecParameters {
  readonly codecType: number;
  readonly codecId: number;
  readonly channels: number;
  fromContext(context: CodecContext): number;
}

export interface Stream {
  readonly index: number;
  readonly codecpar: CodecParameters;
  timeBase: Rational;
  /** In units of the time base. Negative if it is unknown. */
  readonly duration: bigint;
}

export interface Packet {
  readonly streamIndex: number;
  readonly pts: bigint;
  readonly duration: bigint;
  alloc(): void;
  unref(): void;
  free(): void;
  rescaleTs(from: Rational, to: Rational): void;
}

export interface Frame {
  format: number;
  nbSamples: number;
  sampleRate: number;
  channelLayout: ChannelLayout;
  pts: bigint;
  readonly channels: number;
  /** A plane for each channel, or one that interleaves them. They last until the frame is used again. */
  readonly extendedData: Buffer[];
  alloc(): void;
  getBuffer(alignment: number): number;
  fromBuffer(samples: Buffer): number;
  unref(): void;
  free(): void;
}

export interface CodecContext {
  sampleRate: number;
  sampleFormat: number;
  channelLayout: ChannelLayout;
  bitRate: bigint;
  timeBase: Rational;
  pktTimebase: Rational;
  readonly frameSize: number;
  readonly bitsPerRawSample: number;
  allocContext3(codec: Codec): void;
  parametersToContext(parameters: CodecParameters): number;
  open2Sync(codec: Codec, options: null): number;
  /** Null says that no more will come. */
  sendPacketSync(packet: Packet | null): number;
  receiveFrameSync(frame: Frame): number;
  sendFrameSync(frame: Frame | null): number;
  receivePacketSync(packet: Packet): number;
  freeContext(): void;
}

interface IoContext {
  open2Sync(url: string, flags: number): number;
  closepSync(): number;
  allocContextWithCallbacks(
    bufferSize: number,
    writes: 1,
    read: null,
    write: (bytes: Buffer) => number,
    seek: null,
  ): void;
  freeContext(): void;
}

export interface FormatContext {
  pb: IoContext | null;
  readonly streams: Stream[];
  readonly iformat: { readonly name: string };
  /** In microseconds. Negative if it is unknown. */
  readonly duration: bigint;
  allocContext(): void;
  openInputSync(url: string, format: null, options: null): number;
  findStreamInfoSync(options: null): number;
  readFrameSync(packet: Packet): number;
  closeInputSync(): void;
  allocOutputContext2(format: null, formatName: string, fileName: null): number;
  newStream(codec: null): Stream;
  writeHeaderSync(options: null): number;
  writeFrameSync(packet: Packet): number;
  writeTrailerSync(): number;
  freeContext(): void;
}

interface Binding {
  readonly Packet: new () => Packet;
  readonly Frame: new () => Frame;
  readonly CodecContext: new () => CodecContext;
  readonly FormatContext: new () => FormatContext;
  readonly IOContext: new () => IoContext;
  readonly Option: { set(target: object, name: string, value: string, flags: number): number };
  readonly Codec: { findDecoder(id: number): Codec | null; findEncoderByName(name: string): Codec };
  readonly InputFormat: { probe(start: Buffer, fileName: string): { readonly name: string } | null };
  readonly FFmpegError: { strerror(code: number): string };
  readonly Log: { setLevel(level: number): void };
  avGetCodecName(id: number): string;
}

/** `AV_NOPTS_VALUE` */
export const NO_TIMESTAMP = -(2n ** 63n);
const LOG_QUIET = -8;
/** `AV_OPT_SEARCH_CHILDREN`, which finds a codec's own options. */
const SEARCH_CHILDREN = 1;

export const ffmpeg = lazy((): Binding => {
  const toolchain = process.platform === 'win32' ? '-msvc' : '';
  const binding: Binding = createRequire(import.meta.url)(
    `@seydx/node-av-${process.platform}-${process.arch}${toolchain}`,
  );
  binding.Log.setLevel(LOG_QUIET);
  return binding;
});

/** Sets them before the context is opened. The addon's other way, a dictionary, is freed twice when a codec opens. */
export function setOptions(
  context: CodecContext | FormatContext,
  options: Readonly<Record<string, string>>,
): void {
  for (const [name, value] of Object.entries(options)) {
    if (ffmpeg().Option.set(context, name, value, SEARCH_CHILDREN) < 0) {
      throw new Error(`FFmpeg has no option ${name}.`);
    }
  }
}

export function secondsOf(timestamp: bigint, { num, den }: Rational): number {
  return (Number(timestamp) * num) / den;
}
