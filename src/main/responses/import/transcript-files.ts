import { basename, dirname } from 'node:path';
import { speechTiers, type Annotation } from '../../../core/formats/annotation';
import { formatOfFile, TRANSCRIPT_FORMATS, type FormatName } from '../../../core/formats/transcript-formats';
import { overridesFromLabels } from '../../../core/formats/timeline-tiers';
import { memoized } from '../../../core/lazy';
import { Refusal } from '../../../core/refusal';
import { readNameIndex } from '../../files/exported-names';
import { idOfFileName } from '../../files/file-names';
import { readTranscriptFile } from '../../files/transcript-file';
import { candidateTranscript } from './conversations';
import type { InputFile } from './input-files';
import { parsedInput, type ImportOptions, type IncomingResponse, type ParsedInput } from './records';

/** Praat's and ELAN's files are kept even with one tier, so that it goes out again as it came in. */
const TIERED_FORMATS: readonly FormatName[] = ['textgrid', 'eaf'];

/** Each file must have the extension of a transcript format. Some formats hold many responses in a file. */
export async function readTranscriptFiles(
  source: string,
  files: readonly InputFile[],
  options: ImportOptions,
): Promise<ParsedInput> {
  const nameIndexOf = memoized(readNameIndex);
  const byFile: IncomingResponse[][] = [];
  const emptyFiles: string[] = [];
  for (const { path, stem } of files) {
    const names = await nameIndexOf(dirname(path));
    const id = names.get(basename(stem)) ?? idOfFileName(stem);
    const responses = await readResponses(path, id, options);
    if (responses.length === 0) emptyFiles.push(path);
    byFile.push(responses);
  }
  if (files.length > 0 && emptyFiles.length === files.length) {
    throw new Refusal(`${emptyFiles[0]} is empty. For a response in which nothing is said, write [silence].`);
  }
  return { ...parsedInput(source, 'transcripts', { responses: byFile.flat() }), emptyFiles };
}

/** None for a file that is empty, which is more likely still to be typed than a transcript of silence. */
async function readResponses(path: string, id: string, options: ImportOptions): Promise<IncomingResponse[]> {
  const format = formatOfFile(path) as FormatName;
  const entries = await readTranscriptFile({ path, format, id }, options.encoding);
  const filled = entries.filter(
    ([, annotation]) => TRANSCRIPT_FORMATS[format].holdsMany || speechTiers(annotation).length > 0,
  );

  return filled.map(([responseId, asRead]) => {
    const withTier = options.tier === undefined ? asRead : withChosenTier(path, asRead, options.tier);
    const { annotation, labels, transcript, conversation } = candidateTranscript(
      responseId,
      withTier,
      options,
    );
    return {
      place: path,
      id: responseId,
      groups: {},
      transcript,
      conversation,
      overrides: overridesFromLabels(labels),
      annotation: TIERED_FORMATS.includes(format) ? annotation : undefined,
    };
  });
}

function withChosenTier(path: string, annotation: Annotation, tier: string): Annotation {
  const names = annotation.tiers.map(({ name }) => name);
  if (!names.includes(tier)) {
    const present = names.map((name) => `"${name}"`).join(', ');
    throw new Refusal(`${path} has no tier "${tier}". It has ${present}.`);
  }
  return { ...annotation, transcriptTier: tier };
}
