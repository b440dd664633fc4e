/** How far the same speech's score moves when silence or noise is put around it. The whole engine runs again. */
import { textsOf, toolsWithout, type AnalyzedReading } from '../../scripts/lib/analyzed-readings';
import { DELIVERY_PLAN, READ_ALOUD_PLAN } from '../../scripts/lib/built-in-plans';
import { noise } from '../../scripts/lib/degrade';
import { isCleanSentence, samplesOf } from '../../scripts/lib/readings';
import { recognizeSamples } from '../../scripts/lib/recognition';
import { groupBy } from '../../src/core/collections';
import { concatenated } from '../../src/core/matrix';
import { seededRandom } from '../../src/core/random';
import { normalizeLevel } from '../../src/core/signal/levels';
import { SAMPLE_RATE } from '../../src/core/signal/sampling';
import { mean } from '../../src/core/summary';
import { secondsToSamples } from '../../src/core/time';
import { analyzeRecording } from '../../src/main/speech/pipeline/analyze';
import { show } from './harness';
import { expertSpread, heldOutScore, heldOutScores, readings, sentencesOnly } from './held-out-scores';

interface Shift {
  readonly padding: string;
  /** For each of `SCORES`, in standard deviations of the experts' totals. */
  readonly sizes: readonly number[];
}

/** Each speaker has 20 sentences, so this takes one from every second speaker. */
const SENTENCE_STRIDE = 40;
/** In dB of full scale, which is 30 dB under the levelled speech. */
const ROOM_NOISE_LEVEL = -50;
/** The start of a recording, before anyone speaks. */
const ROOM_TONE_SECONDS = 0.2;

const SCORES = [
  { plan: READ_ALOUD_PLAN, trait: 'total' },
  { plan: DELIVERY_PLAN, trait: 'delivery' },
];

const lengthOf = (seconds: number): number => secondsToSamples(seconds, SAMPLE_RATE);
const silence = (seconds: number): Float32Array => new Float32Array(lengthOf(seconds));
const roomNoise = (seconds: number): Float32Array =>
  noise(lengthOf(seconds), ROOM_NOISE_LEVEL, seededRandom(1));

function ownRoomTone(speech: Float32Array, seconds: number): Float32Array {
  return silence(seconds).map((_, index) => speech[index % lengthOf(ROOM_TONE_SECONDS)]);
}

const PADDINGS: Readonly<Record<string, (speech: Float32Array) => Float32Array[]>> = {
  '3 s of silence first': (speech) => [silence(3), speech],
  '10 s of silence first': (speech) => [silence(10), speech],
  '3 s of noise first': (speech) => [roomNoise(3), speech],
  "10 s of the recording's own room tone first": (speech) => [ownRoomTone(speech, 10), speech],
  '10 s of noise last': (speech) => [speech, roomNoise(10)],
  'Silence first that is no whole number of frames': (speech) => [silence(3.007), speech],
};

export async function measureLeadingSilence(): Promise<void> {
  const sentences = (await readings()).filter(isCleanSentence);
  const chosen = sentences.filter((_, index) => index % SENTENCE_STRIDE === 0);
  const spread = expertSpread(sentencesOnly(await heldOutScores(READ_ALOUD_PLAN, 'total')));

  const shifts: Shift[] = [];
  for (const reading of chosen) {
    const speech = normalizeLevel(await samplesOf(reading));
    const before = await scoresOf(reading, speech);
    for (const [padding, pad] of Object.entries(PADDINGS)) {
      const after = await scoresOf(reading, concatenated(pad(speech)));
      shifts.push({ padding, sizes: after.map((score, index) => Math.abs(score - before[index]) / spread) });
    }
  }

  for (const [padding, own] of groupBy(shifts, (shift) => shift.padding)) {
    const means = SCORES.map((_, index) => mean(own.map(({ sizes }) => sizes[index])));
    show(`${padding}: total, delivery, in SDs`, ...means);
  }
}

/** One for each of `SCORES`, with these samples in place of the reading's own. */
async function scoresOf(reading: AnalyzedReading, samples: Float32Array): Promise<number[]> {
  const tools = await toolsWithout(reading.fold);
  const recording = await recognizeSamples(tools, samples);
  const analysis = await analyzeRecording(tools, recording, textsOf(reading.text));

  const scores: number[] = [];
  for (const { plan, trait } of SCORES) {
    const { machine } = await heldOutScore(plan, trait, { ...reading, analysis });
    scores.push(machine);
  }
  return scores;
}
