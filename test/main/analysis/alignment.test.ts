import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sum } from '../../../src/core/summary';
import { nodeShell } from '../../../src/main/jobs/node-shell';
import { DEFAULT_VOICE, startSynthesizer } from '../../../src/main/speech/synthesis';
import {
  analyzedProject,
  errorRateOf,
  PASSAGE,
  PASSAGE_WORDS,
  samplesOf,
  soundFile,
  STANDARD_AUDIO,
} from '../../support/analysis';
import { APP_FOLDER, demoAudio, fileWith } from '../../support/earmark';
import { quietJob } from '../../support/model-hub';

const secondsOf = ({ start, end }) => end - start;

test('every word is timed in order, and speech that a transcript lacks is untranscribed, not a pause', async () => {
  const { rowsOf, rowOf } = await analyzedProject([
    { response_id: 'good', audio: STANDARD_AUDIO, transcript: PASSAGE },
    { response_id: 'headless', audio: STANDARD_AUDIO, transcript: PASSAGE_WORDS.slice(2).join(' ') },
    { response_id: 'cut', audio: STANDARD_AUDIO, transcript: PASSAGE_WORDS.toSpliced(9, 14).join(' ') },
  ]);

  const words = await rowsOf('words', 'good');
  expect(words.map(({ word }) => word)).toEqual(PASSAGE_WORDS);
  for (const [index, word] of words.entries()) {
    expect(secondsOf(word)).toBeGreaterThan(0);
    expect(Number(word.start)).toBeGreaterThanOrEqual(Number(words[index - 1]?.end ?? 0));
  }
  const { recognized } = await rowOf('transcripts', 'good');
  expect(errorRateOf(PASSAGE, recognized)).toBeLessThan(0.2);

  const headlessGaps = await rowsOf('gaps', 'headless');
  const firstSpeech = headlessGaps.find(({ kind }) => kind !== 'pause');
  expect(firstSpeech.kind).toBe('untranscribed');
  expect(Number(firstSpeech.start)).toBeLessThan(Number(words[1].start));

  const cutGaps = await rowsOf('gaps', 'cut');
  const untranscribed = cutGaps.filter(({ kind }) => kind === 'untranscribed');
  const missingSeconds = words[22].end - words[9].start;
  expect(sum(untranscribed.map(secondsOf))).toBeGreaterThan(0.7 * missingSeconds);
  const { longestPause } = await rowOf('features', 'cut');
  expect(Number(longestPause)).toBeLessThan(1);
});

test('a recording far too short is unscorable and a broken one fails, but each word keeps its row', async () => {
  const samples = await samplesOf(STANDARD_AUDIO);
  const { rowsOf, rowOf } = await analyzedProject([
    {
      response_id: 'short',
      audio: soundFile(samples.slice(12_000, 15_200)),
      transcript: PASSAGE_WORDS.slice(0, 30).join(' '),
    },
    { response_id: 'broken', audio: fileWith('broken.wav', 'RIFF'), reference_text: 'two words' },
  ]);

  const short = await rowOf('responses', 'short');
  expect(short.status).toBe('unscorable');
  expect(short.reason).toMatch(/\w+\./);
  expect(await rowsOf('words', 'short')).toHaveLength(30);

  const broken = await rowOf('responses', 'broken');
  expect(broken.status).toBe('failed');
  expect(broken.reason).toMatch(/not audio/);
  expect(await rowsOf('words', 'broken')).toHaveLength(2);
});

test('numbers and money are timed over their spoken form', async () => {
  const synthesizer = await startSynthesizer(nodeShell(APP_FOLDER), DEFAULT_VOICE, quietJob);
  const { samples, sampleRate } = await synthesizer
    .sayText('I paid fifteen dollars in twenty nineteen')
    .finally(synthesizer.dispose);
  const transcript = 'I paid $15 in 2019';
  const { rowsOf, rowOf } = await analyzedProject([
    { response_id: 'fresh', audio: soundFile(samples, sampleRate), transcript },
    {
      response_id: 'fixed',
      audio: join(APP_FOLDER, 'test', 'fixtures', 'synthetic-numbers.opus'),
      transcript,
    },
  ]);

  for (const id of ['fresh', 'fixed']) {
    const words = await rowsOf('words', id);
    expect(words.map(({ word }) => word)).toEqual(transcript.split(' '));
    const longWords = words.filter((word) => secondsOf(word) > 0.55);
    expect(longWords.map(({ word }) => word)).toEqual(['$15', '2019']);
  }
  expect(await rowOf('features', 'fresh')).toMatchObject({ longPauses: '0', extraSpeech: '0' });
  // The voice's timing is random, so only the fixed recording is sure to have no pause.
  expect(await rowOf('features', 'fixed')).toMatchObject({ numsil: '0', extraSpeech: '0' });
});

test('a reader who skips, stops early, misreads, or reads something else', async () => {
  const withInsertion = PASSAGE.replace('Please', 'Magazines must stay upstairs. Please');
  const { rowsOf, rowOf } = await analyzedProject([
    {
      response_id: 'skips',
      audio: STANDARD_AUDIO,
      reference_text: `${withInsertion} Thank you for your attention.`,
    },
    { response_id: 'other', audio: demoAudio('S05-study'), reference_text: PASSAGE },
    { response_id: 'misreads', audio: demoAudio('S02-passage'), reference_text: PASSAGE },
  ]);

  const skipperWords = await rowsOf('words', 'skips');
  const omitted = skipperWords.filter(({ label }) => label === 'omitted');
  // The synthetic voice all but swallows the first "at".
  expect(omitted.map(({ word }) => word).join(' ')).toMatch(
    /^(at )?Magazines must stay upstairs\. Thank you for your attention\.$/,
  );
  for (const word of omitted) expect(word).toMatchObject({ start: '', score: '0' });
  const { completeness } = await rowOf('features', 'skips');
  expect(Number(completeness)).toBeCloseTo(1 - omitted.length / skipperWords.length);

  const other = await rowOf('responses', 'other');
  expect(other.status).toBe('unscorable');
  expect(other.reason).toMatch(/different text/);

  const misreaderWords = await rowsOf('words', 'misreads');
  expect(misreaderWords.find(({ word }) => word === 'month.').label).toBe('mispronounced');
  const misreaderScores = await rowOf('scores', 'misreads');
  const skipperScores = await rowOf('scores', 'skips');
  expect(Number(misreaderScores.total)).toBeLessThan(Number(skipperScores.total));
});
