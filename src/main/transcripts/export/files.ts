import { join } from 'node:path';
import { byCodePoints, chunked } from '../../../core/collections';
import {
  formatOfFile,
  LINKING_FORMATS,
  TIMED_FORMATS,
  TRANSCRIPT_FORMATS,
  type FormatName,
} from '../../../core/formats/transcript-formats';
import { Refusal } from '../../../core/refusal';
import type { TranscriptSource } from '../../../core/scoring/example';
import type { Operation } from '../../app/operation';
import { exportedNames, type Destination } from '../../files/exported-names';
import { writeAtomically } from '../../files/write';
import { clipOf } from '../../responses/recordings';
import { responseOutlines } from '../../responses/sql/responses';
import { annotationPages, type AnnotatedResponse, type AnnotationPages } from './annotations';
import { writeKaldiFolder } from './kaldi';
import { markAsExportedCopies, MEDIA_FOLDER, recordingLink, writeWavCopies } from './recordings';

const RESPONSES_PER_WRITE = 100;

interface TranscriptExport {
  readonly format: FormatName | 'kaldi';
  /** A folder or, for a format that holds many responses, a file. */
  readonly out: string;
  readonly source: TranscriptSource;
  /** Of the responses. Without them, all. */
  readonly ids?: readonly string[];
  /** Leaves out the copies of the recordings that some formats come with. */
  readonly withholdsRecordings?: boolean;
}

interface ExportCounts {
  written: number;
  /** Transcripts that were left out, because the format needs times and they have none. */
  untimed: number;
  /** Those that were left out of a Kaldi folder, because the others have recordings and they have none. */
  unrecorded?: number;
}

export async function writeTranscriptFiles(
  operation: Operation,
  { format, out, source, ids, withholdsRecordings }: TranscriptExport,
): Promise<ExportCounts> {
  const counts = { written: 0, untimed: 0 };
  const allPages = annotationPages(operation, source, ids);
  const pages = writablePages(allPages, TIMED_FORMATS.includes(format), counts);

  const outlines = await responseOutlines(operation.project.db);
  const destination = { folder: out, names: exportedNames(outlines.map(({ id }) => id)) };

  if (format === 'kaldi') return { untimed: 0, ...(await writeKaldiFolder(operation, pages, destination)) };
  const withRecordings = LINKING_FORMATS.includes(format) && !withholdsRecordings;
  if (TRANSCRIPT_FORMATS[format].holdsMany) await writeOneFile(pages, format, out);
  else await writeFileForEach(operation, pages, { format, withRecordings }, destination);
  return counts;
}

/** Adds to `counts` as it goes. It ends in a refusal if there was nothing to write, so that no empty file is left. */
async function* writablePages(
  pages: AnnotationPages,
  needsTimes: boolean,
  counts: ExportCounts,
): AnnotationPages {
  for await (const page of pages) {
    const writable = page.filter(({ annotation }) => annotation.isTimed || !needsTimes);
    counts.written += writable.length;
    counts.untimed += page.length - writable.length;
    yield writable;
  }
  if (counts.written === 0) {
    const wanted = counts.untimed > 0 ? 'timed transcript' : 'transcript';
    throw new Refusal(`No response has a ${wanted} yet. Analyse the project first.`);
  }
}

/** sclite wants the responses in the order of their ids. */
async function writeOneFile(pages: AnnotationPages, format: FormatName, out: string): Promise<void> {
  const { extension, write } = TRANSCRIPT_FORMATS[format];
  const parts: { id: string; text: string }[] = [];
  for await (const page of pages) {
    for (const { response, annotation } of page) {
      parts.push({ id: response.id, text: write([[response.id, annotation]]) });
    }
  }
  async function* texts(): AsyncGenerator<string> {
    const sorted = parts.sort((a, b) => byCodePoints(a.id, b.id));
    for (const batch of chunked(sorted, RESPONSES_PER_WRITE)) yield batch.map(({ text }) => text).join('');
  }
  const path = formatOfFile(out) ? out : join(out, `transcripts.${extension}`);
  await writeAtomically(path, texts());
}

async function writeFileForEach(
  operation: Operation,
  pages: AnnotationPages,
  { format, withRecordings }: { format: FormatName; withRecordings: boolean },
  destination: Destination,
): Promise<void> {
  const { extension, write } = TRANSCRIPT_FORMATS[format];
  const { folder, names } = destination;
  for await (const page of pages) {
    const copies = withRecordings ? await copyRecordings(operation, page, destination) : null;
    const writes = page.map(({ response: { id }, annotation }) => {
      const path = join(folder, `${names.nameOf(id)}.${extension}`);
      const copy = copies?.get(id);
      const recording = copy === undefined ? undefined : recordingLink(path, copy);
      return writeAtomically(path, write([[id, { ...annotation, recording }]]));
    });
    await Promise.all(writes);
  }
  await names.writeIndex(folder);
}

/** The paths of the copies, by id. Each is the whole length of its recording, in which the transcript's times count. */
async function copyRecordings(
  operation: Operation,
  page: readonly AnnotatedResponse[],
  { folder, names }: Destination,
): Promise<Map<string, string>> {
  const copies = page.flatMap(({ response }) => {
    const clip = clipOf(operation.project, response);
    const path = join(folder, MEDIA_FOLDER, `${names.nameOf(response.id)}.wav`);
    return clip ? [{ id: response.id, path, clip: { ...clip, span: null } }] : [];
  });
  if (copies.length === 0) return new Map();

  await markAsExportedCopies(join(folder, MEDIA_FOLDER));
  const written = await writeWavCopies(operation, copies);
  return new Map(copies.filter(({ path }) => written.has(path)).map(({ id, path }) => [id, path]));
}
