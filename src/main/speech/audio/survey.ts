/** What can be learnt of a recording without decoding it: its tracks, whether it is too long, and whether it is all there. */
import { Refusal } from '../../../core/refusal';
import { ffmpeg, NO_TIMESTAMP, secondsOf } from './ffmpeg/binding';
import { packetsOf, withContainer, type Container } from './ffmpeg/container';
import { checkLength, TooLong } from './limits';
import { endsWithinOggPage, heldShareOfMp3, heldShareOfWav } from './missing-bytes';

export interface Survey {
  /** How many channels each audio track has. */
  readonly trackChannels: readonly number[];
  /** About how long it is. */
  readonly seconds: number;
  /** A sentence, if the end of the file is missing. */
  readonly cutShort: string | null;
}

/** The paths of the recordings that the user should hear about. */
interface SurveyFindings {
  readonly tooLong: { path: string; reason: string }[];
  readonly cutShort: string[];
  readonly multitrack: string[];
}

/** Their headers or last pages give the length. For other formats FFmpeg may only estimate it from the size. */
const FORMATS_WITH_LENGTH = [
  'wav',
  'w64',
  'aiff',
  'caf',
  'au',
  'nistsphere',
  'flac',
  'ogg',
  'mov',
  'matroska',
  'asf',
];
/** What a file of an unknown name must be to count as a recording. FFmpeg knows pictures and subtitles too. */
const RECORDING_FORMATS = [
  ...FORMATS_WITH_LENGTH,
  'mp3',
  'aac',
  'ac3',
  'amr',
  'avi',
  'flv',
  'mpegts',
  'wv',
  'ape',
  'dss',
];

/** A judgement: a header and its sound differ by less than this through padding and rounding. */
export const LEAST_MISSING_SECONDS = 0.3;
const HELD_SHARES = new Map([
  ['wav', heldShareOfWav],
  ['mp3', heldShareOfMp3],
]);
const MICROSECONDS = 1e6;

/** Whether the first bytes of a file are those of a kind of recording. */
export function isRecording(start: Buffer): boolean {
  const [format] = ffmpeg().InputFormat.probe(start, '')?.name.split(',') ?? [];
  return RECORDING_FORMATS.includes(format) || start.toString('latin1', 0, 3) === 'ID3';
}

/** Refuses one that is too long. */
export function surveyRecording(path: string): Promise<Survey> {
  return withContainer(path, async (container) => {
    const trackChannels = container.tracks.map(({ codecpar }) => codecpar.channels);
    return { trackChannels, ...(await findLength(path, container)) };
  });
}

/** A file that cannot be opened is passed over here. Analysis gives its reason. */
export async function surveyRecordings(paths: readonly string[]): Promise<SurveyFindings> {
  const findings: SurveyFindings = { tooLong: [], cutShort: [], multitrack: [] };
  for (const path of paths) {
    try {
      const { trackChannels, cutShort } = await surveyRecording(path);
      if (cutShort) findings.cutShort.push(path);
      if (trackChannels.length > 1) findings.multitrack.push(path);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (error instanceof TooLong) findings.tooLong.push({ path, reason: error.message });
    }
  }
  return findings;
}

async function findLength(path: string, container: Container): Promise<Pick<Survey, 'seconds' | 'cutShort'>> {
  const { format, bytes } = container;
  const stated = statedSeconds(container);
  if (stated !== null) checkLength(stated);
  if (format === 'ogg') {
    const isCut = await endsWithinOggPage(path, bytes);
    return { seconds: stated ?? 0, cutShort: isCut ? 'The file is cut short: its end is missing.' : null };
  }

  const seconds = packetSeconds(container);
  const heldShare = await HELD_SHARES.get(format)?.(path, bytes);
  const promised = heldShare === undefined ? (stated ?? seconds) : seconds / heldShare;
  if (promised - seconds < LEAST_MISSING_SECONDS) return { seconds, cutShort: null };
  const cutShort = `The file is cut short: it holds ${seconds.toFixed(1)} of its ${promised.toFixed(1)} seconds.`;
  return { seconds, cutShort };
}

function statedSeconds({ context, format, tracks: [{ duration, timeBase }] }: Container): number | null {
  const seconds = duration > 0n ? secondsOf(duration, timeBase) : Number(context.duration) / MICROSECONDS;
  return seconds > 0 && FORMATS_WITH_LENGTH.includes(format) ? seconds : null;
}

/** Where the last packet of any track ends, since the length that a video states may be that of its pictures. */
function packetSeconds(container: Container): number {
  const timeBases = container.context.streams.map(({ timeBase }) => timeBase);
  let first: number | undefined;
  let end = 0;
  for (const { streamIndex, pts, duration } of packetsOf(container)) {
    const timeBase = timeBases[streamIndex];
    if (!timeBase) continue;
    const start = pts === NO_TIMESTAMP ? end : secondsOf(pts, timeBase);
    first ??= start;
    end = Math.max(end, start + secondsOf(duration, timeBase));
    checkLength(end - first);
  }
  return end;
}
