/** Works out what each path is, and reads it. Nothing here touches a project. */
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { formatOfFile } from '../../../core/formats/transcript-formats';
import { Refusal } from '../../../core/refusal';
import { causeOf } from '../../files/read';
import { requireChoicesUsed } from '../../files/tables/roles';
import { readText } from '../../files/text';
import { isAudioFile, readAudioFiles } from './audio-files';
import { withWordsOnly } from './conversations';
import { inputFile, inputFilesUnder, type InputFile } from './input-files';
import { isKaldiFolder, readKaldiFolder } from './kaldi';
import type { ImportOptions, ParsedInput } from './records';
import { readImportTables, requireRatersUsed } from './tables';
import { readTranscriptFiles } from './transcript-files';

/** A text file is a table if an id column is named within this many characters of its start. */
const HEADER_CHARACTERS = 4096;
const ID_COLUMN_NAME = /(response|prompt|rater)[ _-]?id|spkitemid/i;
/** Or if its first line has such a name between tabs, or between commas with no spaces. */
const HEADER_CELL = /^(.*[\t,;])?"?(rater ?\d?|audio|transcript)"?([\t,;](?! )|(?<=[\t,;].*)\n)/i;

/** Each path may be a table, a recording, a transcript or a folder. */
export async function readInputs(paths: readonly string[], options: ImportOptions): Promise<ParsedInput[]> {
  const { plans = [] } = options;
  const inputs: ParsedInput[] = [];
  for (const path of paths) {
    const found = await readPath(path, { ...options, plans });
    inputs.push(...found.map((input) => withWordsOnly(input, options)));
  }
  requireChoicesUsed(plans, options);
  requireRatersUsed(plans, options);
  return inputs;
}

async function readPath(path: string, options: ImportOptions): Promise<ParsedInput[]> {
  const status = await stat(path).catch((error) => {
    throw new Refusal(`Cannot read ${path}: ${causeOf(error)}.`);
  });
  if (status.isDirectory()) return readFolder(path, options);

  const files = [inputFile(path, basename(path))];
  const isAudio = status.isFile() && (await isAudioFile(path));
  if (isAudio) return [readAudioFiles(path, files, options)];

  const isTranscript = await isTranscriptFile(path, options);
  if (!isTranscript) return readImportTables(path, options);
  const input = await readTranscriptFiles(path, files, options);
  return [input];
}

/** Spreadsheets save tables as .txt too, so such a file is told by its content. */
async function isTranscriptFile(path: string, { encoding }: ImportOptions): Promise<boolean> {
  const format = formatOfFile(path);
  if (format !== 'txt') return format !== undefined;
  const text = await readText(path, encoding);
  const start = text.slice(0, HEADER_CHARACTERS);
  return !ID_COLUMN_NAME.test(start) && !HEADER_CELL.test(start);
}

/** Transcripts that lie beside recordings are read only if the user asks. */
async function readFolder(folder: string, options: ImportOptions): Promise<ParsedInput[]> {
  if (isKaldiFolder(folder)) {
    const input = await readKaldiFolder(folder, options);
    return [input];
  }

  const { audioFiles, transcriptFiles } = await sortFiles(folder);
  const hasAudio = audioFiles.length > 0;
  if (!hasAudio && transcriptFiles.length === 0) {
    throw new Refusal(`${folder} holds no recordings and no transcripts.`);
  }

  const inputs = hasAudio ? [readAudioFiles(folder, audioFiles, options)] : [];
  if (!hasAudio || options.transcripts) {
    const transcripts = await readTranscriptFiles(folder, transcriptFiles, options);
    inputs.push(transcripts);
  }
  return inputs;
}

async function sortFiles(folder: string): Promise<{ audioFiles: InputFile[]; transcriptFiles: InputFile[] }> {
  const files = await inputFilesUnder(folder);
  const audioFiles: InputFile[] = [];
  const transcriptFiles: InputFile[] = [];
  for (const file of files) {
    const isAudio = await isAudioFile(file.path);
    if (isAudio) audioFiles.push(file);
    else if (formatOfFile(file.path)) transcriptFiles.push(file);
  }
  return { audioFiles, transcriptFiles };
}
