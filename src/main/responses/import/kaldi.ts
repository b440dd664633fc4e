/** A Kaldi data folder: `text`, `utt2spk`, `segments` and `wav.scp`. Each line of each is a key and then its value. */
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { refusalAt } from '../../../core/refusal';
import type { Interval } from '../../../core/time';
import { firstExistingPath } from '../../files/read';
import { readText } from '../../files/text';
import { parsedInput, type ImportOptions, type IncomingResponse, type ParsedInput } from './records';

interface KaldiEntry {
  readonly value: string;
  readonly file: string;
  readonly line: number;
}

/** An export has this file where it had to change ids: each utterance, and then the id of its response. */
export const RESPONSE_ID_FILE = 'utt2response';

const KEY_AND_VALUE = /^\s*(\S+)\s*(.*)$/;

export function isKaldiFolder(folder: string): boolean {
  const has = (name: string): boolean => existsSync(join(folder, name));
  return has('wav.scp') || (has('text') && has('utt2spk'));
}

/** A response for each utterance. Without `segments`, each whole recording is an utterance. */
export async function readKaldiFolder(folder: string, { encoding }: ImportOptions): Promise<ParsedInput> {
  const texts = await readEntries(join(folder, 'text'), encoding);
  const speakers = await readEntries(join(folder, 'utt2spk'), encoding);
  const segments = await readEntries(join(folder, 'segments'), encoding);
  const recordings = await readEntries(join(folder, 'wav.scp'), encoding);
  const responseIds = await readEntries(join(folder, RESPONSE_ID_FILE), encoding);

  const withAudio = segments.size > 0 ? segments : recordings;
  const utterances = new Map([...withAudio, ...texts]);
  const responses = [...utterances].map(([id, { file, line }]): IncomingResponse => {
    const segmentEntry = segments.get(id);
    const segment = segmentEntry && parseSegment(segmentEntry);
    const recording = recordings.get(segment?.recordingId ?? id);
    return {
      place: `${file}, line ${line}`,
      id: responseIds.get(id)?.value ?? id,
      groups: {},
      speaker: speakers.get(id)?.value,
      transcript: texts.get(id)?.value,
      audio: recording && audioPath(folder, recording),
      span: segment?.span,
    };
  });
  return parsedInput(folder, 'transcripts', { responses });
}

/** By key. A file that is absent has none. */
async function readEntries(file: string, encoding: string | undefined): Promise<Map<string, KaldiEntry>> {
  const entries = new Map<string, KaldiEntry>();
  if (!existsSync(file)) return entries;

  const text = await readText(file, encoding);
  for (const [index, content] of text.split('\n').entries()) {
    const match = KEY_AND_VALUE.exec(content.trimEnd());
    if (!match) continue;

    const [, key, value] = match;
    const line = index + 1;
    if (entries.has(key)) throw refusalAt(file, line, `${key} is listed twice.`);
    entries.set(key, { value, file, line });
  }
  return entries;
}

function parseSegment({ value, file, line }: KaldiEntry): { recordingId: string; span: Interval } {
  const [recordingId, start, end] = value.split(/\s+/);
  const span = { start: Number(start), end: Number(end) };
  const isValid = span.start >= 0 && span.end > span.start;
  if (!isValid) throw refusalAt(file, line, 'expected an utterance, a recording, a start and a later end.');
  return { recordingId, span };
}

/**
 * Kaldi's own paths are from the working folder, so that is tried too. It also allows a command, which is
 * never run.
 */
function audioPath(folder: string, { value, file, line }: KaldiEntry): string {
  if (value.endsWith('|')) {
    throw refusalAt(
      file,
      line,
      'this is a command, which Earmark does not run. Give the path of the audio file.',
    );
  }
  return firstExistingPath([resolve(folder, value), resolve(value)]);
}
