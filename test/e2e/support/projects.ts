import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import papa from 'papaparse';
import { wavFile } from '../../../src/main/speech/audio/wav';

const APP_FOLDER = resolve(import.meta.dirname, '../../..');
export const DEMO = join(APP_FOLDER, 'resources', 'demo');

/** Runs the built command, and returns what it prints. */
export function earmark(...args) {
  const script = join(APP_FOLDER, 'bin', 'earmark.js');
  return execFileSync(process.execPath, [script, ...args], { encoding: 'utf8', stdio: 'pipe' });
}

export function parseCsv(text) {
  return papa.parse(text, { header: true, skipEmptyLines: true, delimiter: ',' }).data;
}

export function readCsv(path) {
  return parseCsv(readFileSync(path, 'utf8'));
}

export function writeCsv(path, rows) {
  writeFileSync(path, papa.unparse(rows));
  return path;
}

/** For a test that must play a recording to its end, which the demo's are too long for. */
export function writeSilence(path, seconds) {
  const format = { coding: 'pcm', channels: 1, sampleRate: 16_000, sampleBytes: 2 };
  writeFileSync(path, wavFile(format, new Uint8Array(seconds * format.sampleRate * format.sampleBytes)));
  return path;
}

/** The demo's rows for some responses, with paths to their recordings that hold from any folder. */
export function demoResponses(isWanted) {
  const rows = readCsv(join(DEMO, 'responses.csv')).filter(isWanted);
  return rows.map((row) => ({ ...row, audio: join(DEMO, row.audio) }));
}

/** A project of some of the demo's recordings, not yet analysed. */
export function projectOf(folder, ids) {
  const project = join(folder, 'Exam');
  const recordings = ids.map((id) => join(DEMO, 'audio', `${id}.opus`));
  earmark('import', project, ...recordings);
  return project;
}

/**
 * The demo's ten speakers on one open prompt and the passage, which is just enough to train a model, and the
 * standard reading. All are analysed and scored, and three simulated raters have rated the speakers' responses.
 */
export function makeAnalysedProject(folder) {
  const responses = demoResponses((row) => row.prompt_id !== 'study');
  const ids = responses.map((row) => row.response_id);
  const ratings = readCsv(join(DEMO, 'ratings.csv')).filter((row) => ids.includes(row.response_id));
  const responseTable = writeCsv(join(folder, 'responses.csv'), responses);
  const ratingTable = writeCsv(join(folder, 'ratings.csv'), ratings);

  const project = join(folder, 'Analysed');
  earmark('import', project, responseTable, join(DEMO, 'prompts.csv'), ratingTable);
  earmark('analyze', project);
  earmark('score', project);
  return project;
}

/** A project whose responses are silence, each given as `{ response_id, seconds }` and any other columns. */
export function silentProject(folder, responses, name = 'Exam') {
  const rows = responses.map(({ seconds = 3, ...row }) => ({
    ...row,
    audio: writeSilence(join(folder, `${name}-${row.response_id}.wav`), seconds),
  }));
  const project = join(folder, name);
  earmark('import', project, writeCsv(join(folder, `${name}.csv`), rows));
  return project;
}

/** Responses for `silentProject`, each of a length of its own. */
export function numberedResponses(count) {
  return Array.from({ length: count }, (_, index) => ({ response_id: `R${index}`, seconds: 3 + index / 10 }));
}

/** With their notes, and with those that were revised. */
export function storedRatings(project) {
  return parseCsv(earmark('export', project, 'all-ratings'));
}
