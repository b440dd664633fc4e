import type { Annotation, AnnotationEntry } from './annotation';
import { parseSrt, parseVtt, writeSrt, writeVtt } from './captions';
import { parseChat } from './chat-reader';
import { writeChat } from './chat-writer';
import { parseEaf } from './eaf-reader';
import { writeEaf } from './eaf-writer';
import { readCtm, readStm, readTrn, writeCtm, writeStm, writeTrn } from './nist-annotations';
import { parsePlainText, writePlainText } from './plain-text';
import { parseTextGrid } from './textgrid-reader';
import { writeTextGrid } from './textgrid-writer';

export interface TranscriptFormat {
  readonly extension: string;
  /** Whether one file holds many responses. Otherwise a file holds one, and is named after it. */
  readonly holdsMany: boolean;
  /** `id` is the file's name without its extension. */
  read(file: string, text: string, id: string): AnnotationEntry[];
  write(entries: readonly AnnotationEntry[]): string;
}

export const TRANSCRIPT_FORMATS = {
  textgrid: oneResponseFormat('TextGrid', parseTextGrid, (grid) => writeTextGrid(grid, 'long')),
  'textgrid-short': oneResponseFormat('TextGrid', parseTextGrid, (grid) => writeTextGrid(grid, 'short')),
  eaf: oneResponseFormat('eaf', parseEaf, writeEaf),
  chat: oneResponseFormat('cha', parseChat, writeChat),
  vtt: oneResponseFormat('vtt', parseVtt, writeVtt),
  srt: oneResponseFormat('srt', parseSrt, writeSrt),
  txt: oneResponseFormat('txt', parsePlainText, writePlainText),
  lab: oneResponseFormat('lab', parsePlainText, writePlainText),
  trn: manyResponseFormat('trn', readTrn, writeTrn),
  stm: manyResponseFormat('stm', readStm, writeStm),
  ctm: manyResponseFormat('ctm', readCtm, writeCtm),
};

export type FormatName = keyof typeof TRANSCRIPT_FORMATS;
export const FORMAT_NAMES = Object.keys(TRANSCRIPT_FORMATS) as [FormatName, ...FormatName[]];

/** The formats that cannot hold a transcript without times. */
export const TIMED_FORMATS: readonly string[] = ['vtt', 'srt', 'stm', 'ctm'] satisfies FormatName[];

/** The formats that cannot say who speaks, and so hold only the candidate. */
export const ONE_SPEAKER_FORMATS: readonly string[] = ['trn', 'ctm'] satisfies FormatName[];

/** The formats whose programs open the recording along with the transcript. */
export const LINKING_FORMATS: readonly string[] = ['eaf', 'chat'] satisfies FormatName[];

/** By a file's extension, in any case. `.ref` and `.hyp` are sclite's names for trn files. */
export function formatOfFile(path: string): FormatName | undefined {
  const extension = /\.([^./\\]+)$/.exec(path)?.[1].toLowerCase();
  if (extension === 'ref' || extension === 'hyp') return 'trn';
  return FORMAT_NAMES.find((name) => TRANSCRIPT_FORMATS[name].extension.toLowerCase() === extension);
}

function oneResponseFormat(
  extension: string,
  parse: (file: string, text: string) => Annotation,
  write: (annotation: Annotation) => string,
): TranscriptFormat {
  return {
    extension,
    holdsMany: false,
    read: (file, text, id) => [[id, parse(file, text)]],
    write([entry]) {
      const [, annotation] = entry;
      return write(annotation);
    },
  };
}

function manyResponseFormat(
  extension: string,
  read: TranscriptFormat['read'],
  write: TranscriptFormat['write'],
): TranscriptFormat {
  return { extension, holdsMany: true, read, write };
}
