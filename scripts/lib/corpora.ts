/** The public speech corpora that the built-in models are trained and measured on. */
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { groupBy, mapValues } from '../../src/core/collections';
import { mean } from '../../src/core/summary';
import type { Interval } from '../../src/core/time';
import { parseRatedPhones, type RatedPhone } from './phone-ratings';
import { readRecords, type TableRecord } from './read';

export interface Utterance {
  readonly id: string;
  readonly speaker: string;
  readonly path: string;
  readonly text: string;
}

export interface RatedUtterance extends Utterance {
  /** The speaker's age group and gender, for checks of fairness. */
  readonly groups: Readonly<Record<string, string>>;
  /** The medians of five experts, from 0 to 10. */
  readonly scores: Readonly<Record<string, number>>;
  readonly words: readonly RatedWord[];
}

export interface RatedWord {
  /** The experts' mean, from 0 to 10. */
  readonly score: number;
  /** Each expert's phones. */
  readonly phones: readonly (readonly RatedPhone[])[];
  /** By the experts' median. Null where they did not rate it. */
  readonly hasWrongStress: boolean | null;
}

/** A word or a phone, with its times in seconds. */
export interface TimedLabel extends Interval {
  readonly text: string;
}

export interface SegmentedUtterance extends Utterance {
  readonly words: readonly TimedLabel[];
  readonly phones: readonly TimedLabel[];
}

const EXPERT_COLUMNS = ['expert1', 'expert2', 'expert3', 'expert4', 'expert5'];
/** The experts give 10 for the right stress, and 5 for a wrong one. */
const RIGHT_STRESS = 10;
/** In years. A younger speaker counts as a child. */
const ADULT_AGE = 16;
/** In hertz. TIMIT's label files count time in samples. */
const TIMIT_SAMPLE_RATE = 16_000;

export function dataPath(...parts: string[]): string {
  if (!process.env.EARMARK_DATA) {
    throw new Error('Set EARMARK_DATA to the folder that holds data/ and reference/.');
  }
  return resolve(process.env.EARMARK_DATA, 'data', ...parts);
}

/** speechocean762 (Zhang and others, 2021): English sentences read by Mandarin-speaking learners. */
export async function readSpeechocean(): Promise<RatedUtterance[]> {
  const consensus = await readRecords(dataPath('speechocean762', 'consensus.csv'));
  const wordRatings = await readRecords(dataPath('speechocean762', 'word-ratings.csv'));
  const phoneRatings = await readRecords(dataPath('speechocean762', 'phone-ratings.csv'));
  const responses = await readRecords(dataPath('speechocean762', 'responses.csv'));

  const scoresById = new Map(consensus.map(({ response_id, ...scores }) => [response_id, scores]));
  const wordsById = groupBy(wordRatings, (row) => row.response_id);
  const phonesByWord = new Map(phoneRatings.map((row) => [wordKey(row), row]));
  return responses.map((row) => ({
    id: row.response_id,
    speaker: row.speaker_id,
    path: dataPath('speechocean762', row.audio),
    text: row.reference_text,
    groups: { age: Number(row.age) < ADULT_AGE ? 'child' : 'adult', gender: row.gender },
    scores: mapValues(scoresById.get(row.response_id) ?? {}, Number),
    words: (wordsById.get(row.response_id) ?? []).map((word) =>
      ratedWord(word, phonesByWord.get(wordKey(word))),
    ),
  }));
}

function wordKey({ response_id, word_index }: TableRecord): string {
  return `${response_id} ${word_index}`;
}

function ratedWord(wordRating: TableRecord, phoneRating: TableRecord | undefined): RatedWord {
  return {
    score: mean(EXPERT_COLUMNS.map((expert) => Number(wordRating[expert]))),
    phones: EXPERT_COLUMNS.map((expert) => parseRatedPhones(phoneRating?.[expert] ?? '')),
    hasWrongStress: phoneRating?.stress ? Number(phoneRating.stress) < RIGHT_STRESS : null,
  };
}

/** LibriSpeech (Panayotov and others, 2015): English audiobooks. */
export async function readLibrispeech(subset: 'train-clean-100' | 'test-other'): Promise<Utterance[]> {
  const rows = await readRecords(dataPath('librispeech', 'transcripts.tsv'));
  return rows
    .filter(({ file }) => file.startsWith(subset))
    .map(({ file, speaker, text }) => ({
      id: file.replace(/^.*\/|\.flac$/g, ''),
      speaker,
      path: dataPath('librispeech', file),
      text,
    }));
}

/** AISHELL: read Mandarin. */
export async function readAishell(): Promise<Utterance[]> {
  const rows = await readRecords(dataPath('aishell', 'responses.csv'));
  return rows.map((row) => ({
    id: row.response_id,
    speaker: row.speaker_id,
    path: dataPath('aishell', row.audio),
    text: row.transcript,
  }));
}

/** TIMIT's sentences of the given dialect regions, with their boundaries as verified by the corpus's makers. */
export function readTimit(regions: readonly string[]): SegmentedUtterance[] {
  // A speaker's folder starts with the region, such as `dr5`.
  const speakers = readdirSync(dataPath('timit')).filter((speaker) => regions.includes(speaker.slice(0, 3)));
  return speakers.flatMap((speaker) => {
    const recordings = readdirSync(dataPath('timit', speaker)).filter((name) => name.endsWith('.flac'));
    return recordings.map((recording) => readTimitSentence(speaker, recording));
  });
}

function readTimitSentence(speaker: string, recording: string): SegmentedUtterance {
  const stem = dataPath('timit', speaker, recording.replace('.flac', ''));
  const words = readTimitLabels(`${stem}.wrd`);
  return {
    id: `${speaker}-${recording}`,
    speaker,
    path: `${stem}.flac`,
    text: words.map((word) => word.text).join(' '),
    words,
    phones: readTimitLabels(`${stem}.phn`),
  };
}

function readTimitLabels(path: string): TimedLabel[] {
  const lines = readFileSync(path, 'utf8').matchAll(/(\d+) (\d+) (\S+)/g);
  return Array.from(lines, ([, start, end, text]) => ({
    text,
    start: Number(start) / TIMIT_SAMPLE_RATE,
    end: Number(end) / TIMIT_SAMPLE_RATE,
  }));
}
