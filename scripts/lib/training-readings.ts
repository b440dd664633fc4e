/** Every reading that the built-in models learn from, as the engine observed it, with its sounds in the sound space. */
import type { PhoneModel } from '../../src/core/alignment/phone-model';
import { chunked, groupBy, positionsOf } from '../../src/core/collections';
import { lazy, memoized } from '../../src/core/lazy';
import { rowOf, stackedRows, type Rows } from '../../src/core/matrix';
import { rowProducts } from '../../src/main/speech/onnx/products';
import type { AlignedText } from '../../src/main/speech/pipeline/recognized-audio';
import type { SoundBasis } from '../../src/main/speech/sound-space';
import { cached } from './cache';
import { readLibrispeech } from './corpora';
import { learnersInFolds, phoneModelWithout, type LearnerUtterance } from './fold-models';
import { degradedCopy, isCleanSentence, readingsOf, sentenceReading, type Reading } from './readings';
import { observeReading, SOUND_LAYERS, type ObservedReading } from './recognition';
import { fitSoundDirections, type PhonePairs } from './sound-basis';

export interface TrainingReading extends Reading {
  readonly observed: ObservedReading;
  /** The phone model that it was observed with, which never heard a learner who reads it. */
  readonly model: PhoneModel;
}

export interface LearnerReading extends TrainingReading {
  readonly sentences: readonly LearnerUtterance[];
  readonly fold: number;
}

/** Speakers whose phones are multiplied at once, which bounds the memory used. */
const BATCH_SPEAKERS = 10;
/** The folds hold only learners, so any fold's model will do for the natives. */
const NATIVES_FOLD = 0;

const foldModel = memoized(phoneModelWithout);

export const soundBasis = lazy((): Promise<SoundBasis> =>
  cached('sound-basis', async () => ({
    layers: SOUND_LAYERS,
    directions: await fitSoundDirections(phonePairs()),
  })),
);

export const learnerReadings = lazy(async (): Promise<LearnerReading[]> => {
  const readings: LearnerReading[] = [];
  for (const reading of readingsOf(await learnersInFolds())) {
    const [{ fold }] = reading.sentences;
    readings.push({ ...reading, ...(await observeInSoundSpace(reading, fold)), fold });
  }
  return readings;
});

/** LibriSpeech shows the models what long, fluent speech is like. Each reading also has a degraded copy. */
export const nativeReadings = lazy(async (): Promise<TrainingReading[]> => {
  const clean = (await readLibrispeech('train-clean-100')).map(sentenceReading);
  const readings: TrainingReading[] = [];
  for (const reading of [...clean, ...clean.map(degradedCopy)]) {
    readings.push({ ...reading, ...(await observeInSoundSpace(reading, NATIVES_FOLD)) });
  }
  return readings;
});

async function observeInSoundSpace(
  reading: Reading,
  fold: number,
): Promise<Pick<TrainingReading, 'observed' | 'model'>> {
  const model = await foldModel(fold);
  const observed = await cached(`projected/${reading.id}`, async (): Promise<ObservedReading> => {
    const { directions } = await soundBasis();
    const raw = await observeReading(reading, model);
    return {
      ...raw,
      reference: await withProjectedSounds(raw.reference, directions),
      recognized: await withProjectedSounds(raw.recognized, directions),
      embedding: raw.embedding && (await rowProducts(stackedRows([raw.embedding]), directions)).data,
    };
  });
  return { observed, model };
}

/** The projection is linear, so that of a phone's mean frame is the mean of its projected frames. */
async function withProjectedSounds(aligned: AlignedText, directions: Rows): Promise<AlignedText> {
  const vectors = aligned.sounds.flat().map(({ vector }) => vector);
  if (vectors.length === 0) return aligned;
  const projected = await rowProducts(stackedRows(vectors), directions);
  const rowByVector = positionsOf(vectors);
  const sounds = aligned.sounds.map((ofWord) =>
    ofWord.map((sound) => ({ ...sound, vector: rowOf(projected, Number(rowByVector.get(sound.vector))) })),
  );
  return { ...aligned, sounds };
}

/** Each phone of a passage or a degraded copy, beside the same phone in its clean sentence. */
async function* phonePairs(): AsyncGenerator<PhonePairs> {
  const bySpeaker = groupBy(readingsOf(await learnersInFolds()), ({ speaker }) => speaker);
  for (const speakers of chunked([...bySpeaker.values()], BATCH_SPEAKERS)) {
    const inSentences = new Map<string, Float32Array>();
    const others: [string, Float32Array][] = [];
    for (const reading of speakers.flat()) {
      for (const [key, vector] of await rawPhonesOf(reading)) {
        if (isCleanSentence(reading)) inSentences.set(key, vector);
        else others.push([key, vector]);
      }
    }
    const paired = others.filter(([key]) => inSentences.has(key));
    yield {
      alone: stackedRows(paired.flatMap(([key]) => inSentences.get(key) ?? [])),
      elsewhere: stackedRows(paired.map(([, vector]) => vector)),
    };
  }
}

/** By a key that is the same for one phone of one sentence in any reading. */
async function rawPhonesOf(reading: Reading<LearnerUtterance>): Promise<[string, Float32Array][]> {
  const { reference } = await observeReading(reading, await foldModel(reading.sentences[0].fold));
  const wordKeys = reading.sentences.flatMap(({ id, words }) => words.map((_, index) => `${id} ${index}`));
  return reference.timeline.words.flatMap(({ phones }, word) =>
    phones.map(({ phone }, index): [string, Float32Array] => [
      `${wordKeys[word]} ${index} ${phone}`,
      reference.sounds[word][index].vector,
    ]),
  );
}
