/** A recording's file, opened for its tracks and their packets. */
import { Refusal } from '../../../../core/refusal';
import { checkedSize } from '../../../files/read';
import { MAXIMUM_RECORDING_BYTES } from '../limits';
import { holdsUnstatedSound } from '../missing-bytes';
import { ffmpeg, setOptions, type FormatContext, type Packet, type Stream } from './binding';

const AUDIO_TYPE = 1;
const READ_FLAG = 1;
/** A playlist names other files or addresses. With no protocol allowed, FFmpeg reads only the bytes that it is given. */
const ONLY_THIS_FILE = { protocol_whitelist: 'none' };
const TO_END_OF_FILE = { ignore_length: '1' };

export interface Container {
  readonly context: FormatContext;
  /** FFmpeg's first name for the format, such as `wav`, `mov` or `matroska`. */
  readonly format: string;
  readonly bytes: number;
  /** Only those of sound. There is at least one. */
  readonly tracks: readonly Stream[];
}

/** The format is told from the content, whatever the file is called. */
export async function withContainer<Result>(
  path: string,
  use: (container: Container) => Result | Promise<Result>,
): Promise<Result> {
  const bytes = await checkedSize(path, MAXIMUM_RECORDING_BYTES);
  if (bytes === 0) throw new Refusal('The file is empty.');

  const { IOContext, FormatContext, FFmpegError } = ffmpeg();
  const file = new IOContext();
  const opened = file.open2Sync(`file:${path}`, READ_FLAG);
  if (opened < 0) throw new Refusal(`Cannot read ${path}: ${FFmpegError.strerror(opened).toLowerCase()}.`);

  const context = new FormatContext();
  context.allocContext();
  context.pb = file;
  setOptions(context, ONLY_THIS_FILE);
  if (context.openInputSync('', null, null) < 0) {
    file.closepSync();
    throw new Refusal('The file is not audio in a format that Earmark reads, or it is damaged or cut short.');
  }
  try {
    const [format] = context.iformat.name.split(',');
    if (format === 'wav' && (await holdsUnstatedSound(path, bytes))) setOptions(context, TO_END_OF_FILE);
    context.findStreamInfoSync(null);
    const tracks = (context.streams ?? []).filter(({ codecpar }) => codecpar.codecType === AUDIO_TYPE);
    if (tracks.length === 0) throw new Refusal('The file holds no sound: it has no audio track.');
    return await use({ context, format, bytes, tracks });
  } finally {
    context.closeInputSync();
    file.closepSync();
  }
}

/** Those of every track, video too, as they lie in the file. Each lasts until the next is taken. */
export function* packetsOf({ context }: Container): Generator<Packet> {
  const packet = new (ffmpeg().Packet)();
  packet.alloc();
  try {
    while (context.readFrameSync(packet) >= 0) {
      yield packet;
      packet.unref();
    }
  } finally {
    packet.free();
  }
}
