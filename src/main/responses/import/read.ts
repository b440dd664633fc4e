/** Works out what each path is, and reads it. Nothing here touches a project. */
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { formatOfFile } from '../../../core/formats/transcript-formats';
import { Refusal } from '../../../core/refusal';
import { causeOf } from '../../files/read';
import { readTable } from '../../files/tables/read';
import { findColumn } from '../../files/tables/table';
import { readText } from '../../files/text';
import { isAudioFile, readAudioFiles } from './audio-files';
import { RESPONSE_ID_COLUMNS } from './columns';
import { withWordsOnly } from './conversations';
import { inputFile, inputFilesUnder, type InputFile } from './input-files';
import { isKaldiFolder, readKaldiFolder } from './kaldi';
import { readPromptTable } from './prompt-table';
import { raterColumns, RATING_COLUMNS, readLongRatings, readWideRatings } from './rating-table';
import type { ImportOptions, ParsedInput } from './records';
import { readResponseTable } from './response-table';
import { readTranscriptFiles } from './transcript-files';

/** The trait of ratings in the wide format, unless the user names it. */
const DEFAULT_TRAIT = 'score';
/** A text file is a table if an id column is named within this many characters of its start. */
const HEADER_CHARACTERS = 4096;
const ID_COLUMN_NAME = /(response|prompt|rater)[ _-]?id|spkitemid/i;

/** Each path may be a table, a recording, a transcript or a folder. */
export async function readInputs(paths: readonly string[], options: ImportOptions): Promise<ParsedInput[]> {
  const inputs: ParsedInput[] = [];
  for (const path of paths) {
    const found = await readPath(path, options);
    inputs.push(...found.map((input) => withWordsOnly(input, options)));
  }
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
  const input = isTranscript
    ? await readTranscriptFiles(path, files, options)
    : await readAnyTable(path, options);
  return [input];
}

/** Spreadsheets save tables as .txt too, so such a file is told by its content. */
async function isTranscriptFile(path: string, { encoding }: ImportOptions): Promise<boolean> {
  const format = formatOfFile(path);
  if (format !== 'txt') return format !== undefined;
  const text = await readText(path, encoding);
  return !ID_COLUMN_NAME.test(text.slice(0, HEADER_CHARACTERS));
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

/** A table's columns say whether it holds prompts, responses or ratings. */
async function readAnyTable(path: string, options: ImportOptions): Promise<ParsedInput> {
  const { encoding, raters, trait = DEFAULT_TRAIT } = options;
  const table = await readTable(path, { encoding, expected: [...RESPONSE_ID_COLUMNS, 'prompt_id'] });
  const hasAny = (...names: string[]): boolean => findColumn(table, ...names) !== undefined;

  if (raters) return readWideRatings(table, raters, trait);
  if (hasAny('prompt_id') && !hasAny(...RESPONSE_ID_COLUMNS, 'audio', 'transcript')) {
    return readPromptTable(table);
  }
  if (hasAny('audio', 'transcript', 'reference_text')) return readResponseTable(table);
  if (hasAny('rater_id', ...RATING_COLUMNS.rater_id)) return readLongRatings(table);

  const likelyRaters = raterColumns(table);
  return likelyRaters.length > 0 ? readWideRatings(table, likelyRaters, trait) : readResponseTable(table);
}
