import { open } from 'node:fs/promises';
import { resolve } from 'node:path';
import { isRecording } from '../../speech/audio/survey';
import type { InputFile } from './input-files';
import { fieldsInNames } from './name-pattern';
import { parsedInput, type ImportOptions, type IncomingResponse, type ParsedInput } from './records';

const AUDIO_EXTENSION =
  /\.(wav|wave|flac|mp3|m4a|mp4|aac|ogg|oga|opus|webm|sph|aif|aiff|wma|amr|caf|spx|weba|mka|mkv|mov|3gp|3gpp|w64|rf64|wv)$/i;
const TEXT_EXTENSION = /\.(csv|tsv|txt|xlsx|textgrid|lab|eaf|cha|srt|vtt)$/i;
const SNIFFED_BYTES = 4096;
const UTF16_BYTE_ORDER_MARK = 0xfeff;

export function withoutAudioExtension(name: string): string {
  return name.replace(AUDIO_EXTENSION, '');
}

/**
 * A file that is named as a recording is meant as one, so it gets a row even if it is broken. Others go by
 * their content.
 */
export async function isAudioFile(path: string): Promise<boolean> {
  if (AUDIO_EXTENSION.test(path)) return true;
  if (TEXT_EXTENSION.test(path)) return false;

  const file = await open(path).catch(() => undefined);
  if (!file) return false;
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(SNIFFED_BYTES));
    // The mark looks like the start of an MP3 frame.
    const isUtf16Text = buffer.readUInt16LE() === UTF16_BYTE_ORDER_MARK;
    return !isUtf16Text && isRecording(buffer.subarray(0, bytesRead));
  } finally {
    await file.close();
  }
}

/** A response for each file. With a pattern, its name also gives its speaker, its prompt and its groups. */
export function readAudioFiles(
  source: string,
  files: readonly InputFile[],
  { pattern }: ImportOptions,
): ParsedInput {
  const fields = pattern === undefined ? [] : fieldsInNames(pattern, AUDIO_EXTENSION, files);
  const responses = files.map((file, index): IncomingResponse => {
    const { speaker, prompt, ...groups } = fields[index] ?? {};
    return { place: file.path, id: file.stem, audio: resolve(file.path), speaker, prompt, groups };
  });
  return parsedInput(source, 'audio', { responses });
}
