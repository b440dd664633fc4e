/** Accuracy and robustness of the speech engine: `npx tsx bench/speech.ts [part…]`. */
import { readFileSync } from 'node:fs';
import {
  dataPath,
  readAishell,
  readLibrispeech,
  readSpeechocean,
  readTimit,
  type Utterance,
} from '../scripts/lib/corpora';
import { noise } from '../scripts/lib/degrade';
import { readSamples, type TableRecord } from '../scripts/lib/read';
import { wordCorrectness } from '../scripts/lib/word-confidence';
import { seededRandom } from '../src/core/random';
import { normalizeLevel } from '../src/core/signal/levels';
import { SAMPLE_RATE } from '../src/core/signal/sampling';
import { clamp, mean, standardDeviation, sum } from '../src/core/summary';
import { tokenize } from '../src/core/text/tokens';
import { compareTranscripts } from '../src/core/text/transcript-comparison';
import { earmark } from './lib/command';
import { runParts, show, startStopwatch } from './lib/harness';
import { areaUnderCurve, shareWithin } from './lib/metrics';
import {
  exportByResponse,
  exportTable,
  importAndAnalyze,
  projectErrorRate,
  recognizedTexts,
} from './lib/projects';
import { everyNth, joinUtterances, transcode, type AudioFormat } from './lib/recordings';
import { writeWav, type TextColumn } from './lib/scratch';
import { phoneBoundaryErrors, wordBoundaryErrors } from './lib/timit-boundaries';

const BOUNDARY_TOLERANCE_SECONDS = [0.01, 0.025, 0.05];
/** Keeps an error that equals a tolerance from falling outside it by rounding. */
const ROUNDING_SECONDS = 1e-9;

const CHANNELS: Readonly<Record<string, AudioFormat>> = {
  '11.025 kHz 8-bit': { extension: 'wav', ffmpegOptions: ['-ar', '11025', '-c:a', 'pcm_u8'] },
  '8 kHz mu-law': { extension: 'wav', ffmpegOptions: ['-ar', '8000', '-c:a', 'pcm_mulaw'] },
  'MP3 at 32 kbit/s': { extension: 'mp3', ffmpegOptions: ['-b:a', '32k'] },
  '20 dB quieter': { extension: 'wav', ffmpegOptions: ['-af', 'volume=-20dB'] },
};

/** How many recordings are spoiled in each way. */
const SPOILED_COUNT = 10;
/** 40 dB, which takes the loud parts of levelled speech far past full scale. */
const CLIPPING_GAIN = 100;
/** In dB of full scale. */
const NOISE_LEVEL = { asLoudAsSpeech: -23, emptyRoom: -50 };
const EMPTY_RECORDING_SECONDS = 10;

const RECOGNIZERS = [
  { name: 'whisper-tiny', beam: '4' },
  { name: 'whisper-base', beam: '1' },
  { name: 'whisper-base', beam: '4' },
  { name: 'whisper-small', beam: '4' },
  { name: 'wav2vec2-base', beam: '1' },
];

/** Responses that should all be refused a score. */
interface UnscorableCase {
  readonly name: string;
  readonly responses: readonly Utterance[];
  readonly textColumn?: TextColumn;
}

async function measureBoundaries(): Promise<void> {
  const sentences = readTimit(['dr5', 'dr7']);
  const project = importAndAnalyze('timit', sentences, { textColumn: 'transcript' });
  const wordRows = await exportByResponse(project, 'words');
  const phoneRows = await exportByResponse(project, 'phones');

  const wordErrors = sentences.flatMap(({ id, words }) => wordBoundaryErrors(words, wordRows.get(id) ?? []));
  show('TIMIT word boundaries within 10, 25, 50 ms', ...sharesWithinTolerances(wordErrors));
  const phoneErrors = sentences.flatMap(({ id, phones }) =>
    phoneBoundaryErrors(phones, phoneRows.get(id) ?? []),
  );
  show('TIMIT boundaries of paired phones within 10, 25, 50 ms', ...sharesWithinTolerances(phoneErrors));
}

function sharesWithinTolerances(errors: readonly number[]): number[] {
  return BOUNDARY_TOLERANCE_SECONDS.map((tolerance) => shareWithin(errors, tolerance + ROUNDING_SECONDS));
}

async function measureFillerRecall(): Promise<void> {
  const talks = ['acoustic_corpus', 'cold_corpus', 'cold_corpus3'].map((id) => ({
    id,
    speaker: id,
    path: dataPath('spontaneous', 'mfa', `${id}.wav`),
    text: readFileSync(dataPath('spontaneous', 'mfa', `${id}.lab`), 'utf8'),
  }));
  const project = importAndAnalyze('spontaneous', talks);
  const hypotheses = await recognizedTexts(project);

  const pairings = talks.flatMap(({ id, text }) => compareTranscripts(text, hypotheses.get(id) ?? ''));
  const said = pairings.filter(({ reference }) => isFiller(reference));
  const found = said.filter(({ hypothesis }) => isFiller(hypothesis));
  show('Fillers found in spontaneous, of', found.length, said.length);
}

function isFiller(word: string | null): boolean {
  return word === 'uh' || word === 'um';
}

async function measureRecognition(): Promise<void> {
  const sentences = await readLibrispeech('test-other');
  const project = importAndAnalyze('test-other', sentences);
  const wordRows = await exportByResponse(project, 'words');
  const responses = await exportTable(project, 'responses');
  const errorRate = await projectErrorRate(project, sentences);
  show('WER on test-other', errorRate);

  // The speech is read from books, so every filler that is recognised counts as false.
  const fillers = [...wordRows.values()].flat().filter(({ word }) => isFiller(word));
  const minutes = sum(responses.map((row) => Number(row.duration))) / 60;
  show('False fillers a minute', fillers.length / minutes);

  const confidences = sentences.flatMap(({ id, text }) => judgeConfidences(text, wordRows.get(id) ?? []));
  show('AUC of word confidence on test-other', areaUnderCurve(confidences));
}

/** Each recognised word's confidence, with whether the word was right. */
function judgeConfidences(
  reference: string,
  rows: readonly TableRecord[],
): { value: number; isRight: boolean }[] {
  const tokens = rows.map(({ word, kind }) => ({ text: word, kind }));
  return wordCorrectness(reference, tokens).flatMap((isRight, index) =>
    isRight === null ? [] : [{ value: Number(rows[index].confidence), isRight }],
  );
}

async function measureChannelEffects(): Promise<void> {
  const learners = await readSpeechocean();
  const sentences = everyNth(learners, 33, 1);
  const cleanTotals = await machineTotals('clean', sentences);
  const cleanSd = standardDeviation(cleanTotals.filter(Number.isFinite));

  for (const [name, format] of Object.entries(CHANNELS)) {
    const transcoded = sentences.map((sentence) => transcode(sentence, format));
    const totals = await machineTotals(name.replace(/\W/g, ''), transcoded);
    const shifts = totals.map((total, index) => total - cleanTotals[index]).filter(Number.isFinite);
    show(
      `Shift of the mean total in SDs, ${name}; scored, of`,
      mean(shifts) / cleanSd,
      shifts.length,
      sentences.length,
    );
  }
}

/** NaN for a reading that gets no score. */
async function machineTotals(name: string, readings: readonly Utterance[]): Promise<number[]> {
  const project = importAndAnalyze(name, readings, { textColumn: 'reference_text' });
  earmark('score', project);
  const rows = await exportTable(project, 'scores');
  return rows.map(({ total }) => (total ? Number(total) : NaN));
}

async function measureUnscorable(): Promise<void> {
  const allLearners = await readSpeechocean();
  const allMandarin = await readAishell();
  const learners = everyNth(allLearners, 83, 2);
  const mismatched = mismatchedCases(learners, everyNth(allMandarin, 40));
  const spoiled = await spoiledCases(learners.slice(0, SPOILED_COUNT));

  for (const [index, { name, responses, textColumn }] of [...mismatched, ...spoiled].entries()) {
    const project = importAndAnalyze(`unscorable${index}`, responses, { textColumn });
    const rows = await exportTable(project, 'responses');
    const found = rows.filter(({ status }) => status === 'unscorable');
    show(`Found unscorable: ${name}, of`, found.length, rows.length);
  }
}

/** Good recordings, of the wrong text or in the wrong language. */
function mismatchedCases(learners: readonly Utterance[], mandarin: readonly Utterance[]): UnscorableCase[] {
  const withAnotherText = learners.map((one, index) => ({
    ...one,
    text: learners.at(index - 1)?.text ?? '',
  }));
  const withEnglishText = mandarin.map((one, index) => ({ ...one, text: learners[index].text }));
  return [
    { name: 'another text', responses: withAnotherText, textColumn: 'reference_text' },
    { name: 'Mandarin, for an open task', responses: mandarin },
    { name: 'Mandarin, for an English text', responses: withEnglishText, textColumn: 'reference_text' },
  ];
}

async function spoiledCases(learners: readonly Utterance[]): Promise<UnscorableCase[]> {
  const random = seededRandom(1);
  const clipped = await spoilRecordings('clipped', learners, (samples) =>
    samples.map((sample) => clamp(CLIPPING_GAIN * sample, -1, 1)),
  );
  const noisy = await spoilRecordings('noisy', learners, (samples) =>
    noise(samples.length, NOISE_LEVEL.asLoudAsSpeech, random).map((value, index) => value + samples[index]),
  );
  const empty = await spoilRecordings('empty', learners, () =>
    noise(EMPTY_RECORDING_SECONDS * SAMPLE_RATE, NOISE_LEVEL.emptyRoom, random),
  );
  return [
    { name: 'clipped by 24 dB', responses: clipped, textColumn: 'reference_text' },
    { name: 'noise as loud as the speech', responses: noisy, textColumn: 'reference_text' },
    { name: 'only noise', responses: empty },
  ];
}

function spoilRecordings(
  name: string,
  utterances: readonly Utterance[],
  spoil: (samples: Float32Array) => Float32Array,
): Promise<Utterance[]> {
  return Promise.all(
    utterances.map(async (utterance) => {
      const samples = await readSamples(utterance.path);
      const path = writeWav(`${name}-${utterance.id}`, spoil(normalizeLevel(samples)));
      return { ...utterance, path };
    }),
  );
}

async function measureLongRecordings(): Promise<void> {
  const clean = await readLibrispeech('train-clean-100');
  const other = await readLibrispeech('test-other');
  // Twice over, to fill half an hour.
  const sentences = [...clean, ...other, ...clean, ...other];
  for (const minutes of [3, 30]) {
    const leastSeconds = 60 * minutes;
    const [talk] = await joinUtterances(sentences, { leastSeconds, mostSeconds: leastSeconds + 30 });
    const elapsed = startStopwatch();
    const project = importAndAnalyze(`long${minutes}`, [talk], { textColumn: 'transcript' });
    const seconds = elapsed();

    const words = await exportTable(project, 'words');
    const timedShare = words.filter(({ start }) => start).length / tokenize(talk.text).length;
    const errorRate = await projectErrorRate(project, [talk]);
    show(`${minutes} minutes: seconds, share of words timed, WER`, seconds, timedShare, errorRate);
  }
}

async function compareRecognizers(): Promise<void> {
  const allSentences = await readLibrispeech('test-other');
  const sentences = everyNth(allSentences, 3);
  for (const { name, beam } of RECOGNIZERS) {
    // One sentence first, so that fetching and preparing the model is not timed.
    importAndAnalyze(`warm-${name}-${beam}`, sentences.slice(0, 1), {
      analyzeOptions: ['--recognizer', name],
    });

    const analyzeOptions = ['--recognizer', name, '--beam', beam];
    const elapsed = startStopwatch();
    const project = importAndAnalyze(`${name}-${beam}`, sentences, { analyzeOptions });
    const seconds = elapsed();
    const errorRate = await projectErrorRate(project, sentences);
    show(`${name}, beam ${beam}: WER, seconds`, errorRate, seconds);
  }
}

await runParts({
  boundaries: measureBoundaries,
  fillers: measureFillerRecall,
  librispeech: measureRecognition,
  channels: measureChannelEffects,
  unscorable: measureUnscorable,
  length: measureLongRecordings,
  recognizers: compareRecognizers,
});
