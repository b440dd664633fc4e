import { existsSync } from 'node:fs';
import type { AnnotationEntry } from '../../../core/formats/annotation';
import {
  findCandidate,
  speakersOf,
  unknownCandidate,
  type SpeakerChoice,
} from '../../../core/formats/speakers';
import { turnsOf } from '../../../core/formats/transcript';
import {
  FORMAT_NAMES,
  formatOfFile,
  ONE_SPEAKER_FORMATS,
  TIMED_FORMATS,
  TRANSCRIPT_FORMATS,
  type FormatName,
} from '../../../core/formats/transcript-formats';
import { Refusal } from '../../../core/refusal';
import { readTranscriptFile } from '../../files/transcript-file';
import { writeAtomically } from '../../files/write';
import { recordingLink } from '../../transcripts/export/recordings';

/** The kinds of recording that are looked for beside a transcript, the likeliest first. */
const RECORDING_EXTENSIONS = ['wav', 'WAV', 'mp3', 'm4a', 'flac', 'mp4'];

export interface ConversionRequest extends SpeakerChoice {
  readonly path: string;
  readonly out: string;
  /** The format to write. By default, the one that the extension of `out` names. */
  readonly format?: FormatName;
  /** Of the file that is read. */
  readonly encoding?: string;
}

/** Writes a transcript file in another format. It needs no project. */
export async function convertTranscriptFile({
  path,
  out,
  format,
  encoding,
  ...choice
}: ConversionRequest): Promise<void> {
  const from = requireFormatOf(path);
  const to = format ?? requireFormatOf(out);

  const entries = await readTranscriptFile({ path, format: from, id: stemOf(path) }, encoding);
  if (entries.length !== 1 && !TRANSCRIPT_FORMATS[to].holdsMany) {
    throw new Refusal(
      `${path} holds ${entries.length} recordings, and ${to} holds one. Import it, then export to a folder.`,
    );
  }

  const isTimed = entries.every(([, annotation]) => annotation.isTimed);
  if (TIMED_FORMATS.includes(to) && !isTimed) throw new Refusal(`${path} has no times, which ${to} needs.`);

  const beside = RECORDING_EXTENSIONS.map((extension) => path.replace(/[^.]*$/, extension)).find(existsSync);
  const recording = beside === undefined ? undefined : recordingLink(out, beside);
  const needsCandidate = ONE_SPEAKER_FORMATS.includes(to) || Boolean(choice.candidate ?? choice.examiner);
  const converted = entries.map(([id, annotation]): AnnotationEntry => {
    const candidate = needsCandidate ? requireCandidate(path, [id, annotation], choice) : undefined;
    return [id, { ...annotation, candidate, recording }];
  });
  await writeAtomically(out, TRANSCRIPT_FORMATS[to].write(converted));
}

/** Undefined where only one person speaks. */
function requireCandidate(
  path: string,
  [id, annotation]: AnnotationEntry,
  choice: SpeakerChoice,
): string | undefined {
  const turns = turnsOf(annotation);
  const speakers = speakersOf(turns);
  if (speakers.length < 2) return undefined;
  const candidate = findCandidate(turns, id, choice);
  if (candidate === undefined) throw unknownCandidate(path, speakers);
  return candidate;
}

function requireFormatOf(path: string): FormatName {
  const format = formatOfFile(path);
  if (format) return format;

  const extensions = [...new Set(FORMAT_NAMES.map((name) => TRANSCRIPT_FORMATS[name].extension))];
  throw new Refusal(`The kind of ${path} is unknown. Its extension must be one of ${extensions.join(', ')}.`);
}

/** A file's name without its folders or its extension. */
function stemOf(path: string): string {
  return path.replace(/^.*[/\\]|\.[^.]*$/g, '');
}
