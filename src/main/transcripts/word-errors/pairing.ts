import {
  IGNORED_SEGMENT_TEXT,
  parseCtm,
  parseStm,
  parseTrn,
  trackOf,
  wordsBySegment,
  type NistSegment,
} from '../../../core/formats/nist';
import { formatOfFile } from '../../../core/formats/transcript-formats';
import { Refusal } from '../../../core/refusal';
import { counted } from '../../../core/report/format';
import type { TranscriptPair } from '../../../core/text/error-tally';
import type { TableReading } from '../../files/tables/choices';
import { readText } from '../../files/text';
import { readTextTable } from './text-table';

const NIST_PARSERS = { trn: parseTrn, stm: parseStm, ctm: parseCtm };
type NistFormat = keyof typeof NIST_PARSERS;

interface FileTranscript extends Pick<TranscriptPair, 'id' | 'speaker' | 'groups'> {
  readonly text: TranscriptPair['reference'];
}

interface TranscriptFile {
  readonly path: string;
  readonly transcripts: readonly FileTranscript[];
}

interface Pairing {
  readonly pairs: readonly TranscriptPair[];
  /** Sentences on the transcripts that found no partner. */
  readonly leftOut: readonly string[];
}

interface JoinRules {
  /** Ids with the same key belong together. */
  keyOf(id: string): string;
  /** Whether a reference without a hypothesis counts as all deleted. Otherwise it is left out. */
  readonly countsMissing: boolean;
}

/** As in sclite: ids are matched whatever their case, and only what the hypothesis file holds is scored. */
const TRN_RULES: JoinRules = { keyOf: (id) => id.toLowerCase(), countsMissing: false };
const TABLE_RULES: JoinRules = { keyOf: (id) => id, countsMissing: true };

/** Pairs a reference file with a hypothesis file: two tables, two trn files, or stm and ctm. */
export async function pairFiles(
  referencePath: string,
  hypothesisPath: string,
  reading: TableReading = {},
): Promise<Pairing> {
  const { encoding } = reading;
  const referenceFormat = nistFormatOf(referencePath);
  const hypothesisFormat = nistFormatOf(hypothesisPath);

  if (referenceFormat === 'stm' && hypothesisFormat === 'ctm') {
    return pairByTime(referencePath, hypothesisPath, encoding);
  }
  if (referenceFormat === 'trn' && hypothesisFormat === 'trn') {
    const references = await readTrnFile(referencePath, encoding);
    const hypotheses = await readTrnFile(hypothesisPath, encoding);
    return pairById(references, hypotheses, TRN_RULES);
  }
  if (referenceFormat === null && hypothesisFormat === null) {
    const references = await readTextTable(referencePath, 'references', reading);
    const hypotheses = await readTextTable(hypothesisPath, 'hypotheses', reading);
    return pairById(
      { path: referencePath, transcripts: references },
      { path: hypothesisPath, transcripts: hypotheses },
      TABLE_RULES,
    );
  }
  throw new Refusal(
    'Give two tables of response_id and text, two trn files, or an stm file and then a ctm file.',
  );
}

/** Gives each segment of an stm file the words of a ctm file that belong to it by their times. */
async function pairByTime(stmPath: string, ctmPath: string, encoding?: string): Promise<Pairing> {
  const segments = await readSegments(stmPath, 'stm', encoding);
  const words = await readSegments(ctmPath, 'ctm', encoding);
  const tracks = new Set(segments.map(trackOf));
  const stray = words.find((word) => !tracks.has(trackOf(word)));
  if (stray) {
    throw new Refusal(
      `${ctmPath} has words for ${stray.id}, channel ${stray.channel}, which ${stmPath} lacks.`,
    );
  }

  const pairs: TranscriptPair[] = [];
  for (const [segment, hypothesis] of wordsBySegment(segments, words)) {
    const isIgnored = String(segment.phrases[0]).toLowerCase() === IGNORED_SEGMENT_TEXT;
    if (!isIgnored) pairs.push(pairOf(segmentTranscript(segment), hypothesis));
  }
  return { pairs, leftOut: [] };
}

function pairById(
  references: TranscriptFile,
  hypotheses: TranscriptFile,
  { keyOf, countsMissing }: JoinRules,
): Pairing {
  const referenceKeys = new Set(references.transcripts.map(({ id }) => keyOf(id)));
  const strays = hypotheses.transcripts.filter(({ id }) => !referenceKeys.has(keyOf(id)));
  if (strays.length > 0 && strays.length === hypotheses.transcripts.length) {
    throw new Refusal(
      `${references.path} has none of the ids in ${hypotheses.path}, such as "${strays[0].id}".`,
    );
  }

  const hypothesisTexts = new Map(hypotheses.transcripts.map(({ id, text }) => [keyOf(id), text]));
  const pairs: TranscriptPair[] = [];
  const missing: FileTranscript[] = [];
  for (const reference of references.transcripts) {
    const hypothesis = hypothesisTexts.get(keyOf(reference.id));
    if (hypothesis === undefined) missing.push(reference);
    if (hypothesis !== undefined || countsMissing) pairs.push(pairOf(reference, hypothesis ?? ''));
  }

  const leftOut: string[] = [];
  if (strays.length > 0) {
    const count = counted(strays.length, 'hypothesis', 'hypotheses');
    leftOut.push(`Left out, with no reference: ${count}, such as "${strays[0].id}".`);
  }
  if (missing.length > 0) {
    const treatment = countsMissing ? 'Counted as all deleted' : 'Left out';
    const count = counted(missing.length, 'reference');
    leftOut.push(`${treatment}, with no hypothesis: ${count}, such as "${missing[0].id}".`);
  }
  return { pairs, leftOut };
}

function pairOf(reference: FileTranscript, hypothesis: TranscriptPair['hypothesis']): TranscriptPair {
  const { id, speaker, groups, text } = reference;
  return { id, speaker, groups, score: null, reference: text, hypothesis };
}

/** Null for any other file, which is then read as a table. */
function nistFormatOf(path: string): NistFormat | null {
  const format = formatOfFile(path);
  return format === 'trn' || format === 'stm' || format === 'ctm' ? format : null;
}

async function readSegments(path: string, format: NistFormat, encoding?: string): Promise<NistSegment[]> {
  const text = await readText(path, encoding);
  return NIST_PARSERS[format](path, text);
}

function segmentTranscript({ id, speaker, phrases }: NistSegment): FileTranscript {
  return { id, speaker, groups: {}, text: phrases };
}

async function readTrnFile(path: string, encoding?: string): Promise<TranscriptFile> {
  const segments = await readSegments(path, 'trn', encoding);
  return { path, transcripts: segments.map(segmentTranscript) };
}
