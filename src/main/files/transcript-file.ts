import type { AnnotationEntry } from '../../core/formats/annotation';
import { isBinaryTextGrid, parseBinaryTextGrid } from '../../core/formats/textgrid-binary';
import { TRANSCRIPT_FORMATS, type FormatName } from '../../core/formats/transcript-formats';
import { readLimited } from './read';
import { decodeText, MAXIMUM_TEXT_BYTES } from './text';

interface TranscriptFile {
  readonly path: string;
  readonly format: FormatName;
  /** Of its response, for the formats that do not name one. */
  readonly id: string;
}

export async function readTranscriptFile(
  { path, format, id }: TranscriptFile,
  encoding?: string,
): Promise<AnnotationEntry[]> {
  const bytes = await readLimited(path, MAXIMUM_TEXT_BYTES);
  if (isBinaryTextGrid(bytes)) return [[id, parseBinaryTextGrid(path, bytes)]];
  return TRANSCRIPT_FORMATS[format].read(path, await decodeText(path, bytes, encoding), id);
}
