/** ELAN and CLAN open a transcript with its recording, so an export for them comes with copies that they can play. */
import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { RecordingLink } from '../../../core/formats/annotation';
import type { Operation } from '../../app/operation';
import { writeAtomically } from '../../files/write';
import { withAudioCopies } from '../../responses/media/audio-copies';
import type { Clip } from '../../speech/audio/load';

/** CLAN looks for recordings in a folder of this name. */
export const MEDIA_FOLDER = 'media';
const COPIES_MARKER = '.earmark-copies';

/** An import passes over such a folder, or else its copies would replace the recordings that they were made from. */
export function holdsExportedCopies(folder: string): boolean {
  return existsSync(join(folder, COPIES_MARKER));
}

export function markAsExportedCopies(folder: string): Promise<void> {
  return writeAtomically(join(folder, COPIES_MARKER), '');
}

/** Writes each clip as WAV, and gives the paths of those that could be read. */
export async function writeWavCopies(
  operation: Operation,
  copies: readonly { readonly clip: Clip; readonly path: string }[],
): Promise<Set<string>> {
  const written = new Set<string>();
  await withAudioCopies(operation, 'wav', copies, async ({ path }, wav) => {
    if (!wav) return;
    await writeAtomically(path, wav);
    written.add(path);
  });
  return written;
}

export function recordingLink(transcriptPath: string, recordingPath: string): RecordingLink {
  const steps = relative(dirname(transcriptPath), recordingPath).split(sep);
  // ELAN takes the rest of a link as a path, without decoding it.
  return {
    url: decodeURIComponent(pathToFileURL(resolve(recordingPath)).href),
    relativeUrl: `./${steps.join('/')}`,
  };
}
