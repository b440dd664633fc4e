/**
 * A shard's file has a line for each analysed response: a checksum, a space, and an entry as JSON. Lines are only ever
 * appended. One that a kill cut short fails its checksum, and is passed over. An adaptation that the shard was given has a
 * line too.
 */
import { createReadStream } from 'node:fs';
import { appendFile } from 'node:fs/promises';
import { createInterface } from 'node:readline';
import { z } from 'zod';
import { Refusal, refusalAt } from '../../../core/refusal';
import { checksumOf } from '../../files/checksum';
import { fromPackedJson, toPackedJson } from '../../files/packed';
import { PRIVATE_FILE_MODE } from '../../files/private';
import { causeOf } from '../../files/read';
import type { Analysis } from '../../speech/pipeline/analysis';
import type { AnalysisInput } from '../inputs';
import type { AnalyzedResponse } from '../runner';
import { analysisSettingsSchema, ENGINE, FIRST_ENGINE, type AnalysisSettings } from '../settings';

const SHARD_FORMAT = 'earmark-shard-1';
const ADAPTATION_FORMAT = 'earmark-shard-adaptation-1';
const LINE = /^(?<checksum>[0-9a-f]{1,64}) ?(?<json>.*)$/s;

const entrySchema = z.object({
  format: z.literal(SHARD_FORMAT),
  /** Of the response. */
  id: z.string(),
  /** The `inputChecksum` of the response, as it was analysed. */
  inputs: z.string(),
  /**
   * The response's token is random, and the same in every copy of its project, so it names the project too. `basis` is
   * the fingerprint of the settings that the project had. Shards of 0.1.0 lack all three.
   */
  token: z.string().optional(),
  inputVersion: z.int().optional(),
  basis: z.string().optional(),
  engine: z.string().default(FIRST_ENGINE),
  choices: analysisSettingsSchema,
  analysis: z.custom<Analysis>(),
});
export type ShardEntry = z.output<typeof entrySchema>;

const adaptationSchema = z.object({
  format: z.literal(ADAPTATION_FORMAT),
  id: z.string(),
  name: z.string(),
  content: z.string(),
});
type ShardAdaptation = Omit<z.output<typeof adaptationSchema>, 'format'>;

const lineSchema = z.discriminatedUnion('format', [entrySchema, adaptationSchema]);
type ShardLine = z.output<typeof lineSchema>;

/** Of all that a response gives to its analysis. Unlike its key and input version, it is the same in any copy of the project. */
function inputChecksum({ recording, channel, span_start, span_end, texts }: AnalysisInput): string {
  return checksumOf(JSON.stringify([recording, channel, span_start, span_end, texts]));
}

/**
 * Whether the entry is of the response as it is now, here or in a project that imported the same. In its own project,
 * a later input version also tells of changes that the checksum lacks, such as a new pronunciation.
 */
export function fitsResponse(entry: Omit<ShardEntry, 'analysis'>, response: AnalysisInput): boolean {
  const isOvertaken = entry.token === response.token && Number(entry.inputVersion) < response.input_version;
  return !isOvertaken && entry.inputs === inputChecksum(response);
}

export async function* readShard(file: string): AsyncGenerator<ShardEntry> {
  for await (const line of readLines(file)) {
    if (line.format === SHARD_FORMAT) yield line;
  }
}

export async function findAdaptation(files: readonly string[], id: string): Promise<ShardAdaptation | null> {
  for (const file of files) {
    for await (const line of readLines(file)) {
      if (line.format === ADAPTATION_FORMAT && line.id === id) return line;
    }
  }
  return null;
}

/** Unless an earlier run has. */
export async function addAdaptation(file: string, { id, name, content }: ShardAdaptation): Promise<void> {
  if (await findAdaptation([file], id)) return;
  await appendFile(file, checkedLine({ format: ADAPTATION_FORMAT, id, name, content }));
}

async function* readLines(file: string): AsyncGenerator<ShardLine> {
  let lineNumber = 0;
  try {
    for await (const line of createInterface({ input: createReadStream(file), crlfDelay: Infinity })) {
      lineNumber++;
      const entry = parseLine(file, lineNumber, line);
      if (entry) yield entry;
    }
  } catch (error) {
    throw error instanceof Refusal ? error : new Refusal(`Cannot read ${file}: ${causeOf(error)}.`);
  }
}

/** Null for a line that is empty or was cut short. */
function parseLine(file: string, lineNumber: number, line: string): ShardLine | null {
  if (line === '') return null;
  const parts = LINE.exec(line)?.groups;
  if (parts && checksumOf(parts.json) !== parts.checksum) return null;

  const parsed = lineSchema.safeParse(parts && fromPackedJson(parts.json));
  if (!parsed.success) {
    throw refusalAt(file, lineNumber, 'this is not a shard of an analysis by this version of Earmark.');
  }
  return parsed.data;
}

/** Creates the file if need be, and returns a function that adds results to it. Several workers may call that at once. */
export async function shardWriter(
  file: string,
  settings: AnalysisSettings,
  basis: string,
): Promise<(results: readonly AnalyzedResponse[]) => Promise<void>> {
  // This ends a line that was cut short, which would otherwise spoil the next.
  await appendFile(file, '\n', { mode: PRIVATE_FILE_MODE });

  let lastWrite = Promise.resolve();
  return (results) => {
    const lines = results.map((result) => lineOf(result, settings, basis));
    lastWrite = lastWrite.then(() => appendFile(file, lines.join('')));
    return lastWrite;
  };
}

function lineOf({ response, analysis }: AnalyzedResponse, settings: AnalysisSettings, basis: string): string {
  return checkedLine({
    format: SHARD_FORMAT,
    id: response.id,
    inputs: inputChecksum(response),
    token: response.token,
    inputVersion: response.input_version,
    basis,
    engine: ENGINE,
    choices: settings,
    analysis,
  });
}

function checkedLine(line: ShardLine): string {
  const json = toPackedJson(line);
  return `${checksumOf(json)} ${json}\n`;
}
