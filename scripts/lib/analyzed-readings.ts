/** speechocean762's readings, each analysed by models that were not trained on its speaker. */
import { lazy, memoized } from '../../src/core/lazy';
import type { MultilayerPerceptron } from '../../src/core/learning/perceptron';
import type { PronunciationNetwork, PronunciationNetworks } from '../../src/core/pronunciation/network';
import { seededRandom } from '../../src/core/random';
import type { Analysis, ResponseTexts } from '../../src/main/speech/pipeline/analysis';
import { analyzeRecording } from '../../src/main/speech/pipeline/analyze';
import type { SpeechResources } from '../../src/main/speech/pipeline/resources';
import { pronunciationRater } from '../../src/main/speech/pronunciation/rater';
import { soundSpaceOf } from '../../src/main/speech/sound-space';
import { cached } from './cache';
import { phoneModelWithout } from './fold-models';
import { inputScaling, trainMember, type RatedText } from './network-training';
import { learnerTexts, nativeTexts, withMadeUpErrors } from './rated-texts';
import { asRecognizedAudio, englishTools } from './recognition';
import { learnerReadings, nativeReadings, soundBasis, type LearnerReading } from './training-readings';
import { trainConfidenceModel } from './word-confidence';

export interface AnalyzedReading extends LearnerReading {
  readonly analysis: Analysis;
}

/** A fold that holds nobody. Models without it are trained on every speaker. */
export const NO_FOLD = -1;

/** A network that ships is an ensemble with a member from each of these. To save time, a fold's has only the first. */
const MEMBER_SEEDS = [1, 2, 3];
/** The share of learners' readings that also get a copy with made-up errors. Every native reading does. A judgement. */
const MADE_UP_SHARE = 0.15;

interface FoldTexts extends Readonly<Record<keyof PronunciationNetworks, readonly RatedText[]>> {
  readonly fold: number | null;
}

const ratedTexts = lazy(async (): Promise<FoldTexts[]> => {
  const random = seededRandom(1);
  const learners = (await learnerReadings()).map(({ observed, model, sentences, fold }) => {
    const { given, recognized } = learnerTexts(observed, model, sentences);
    const madeUp = random() < MADE_UP_SHARE ? withMadeUpErrors(given, observed, model, random) : [];
    return { given: [given, madeUp], recognized: [recognized], fold };
  });
  const natives = (await nativeReadings()).map(({ observed, model }) => {
    const { given, recognized } = nativeTexts(observed, model);
    return {
      given: [given, withMadeUpErrors(given, observed, model, random)],
      recognized: [recognized],
      fold: null,
    };
  });
  return [...learners, ...natives];
});

export async function networksWithout(fold: number): Promise<PronunciationNetworks> {
  return { given: await networkWithout(fold, 'given'), recognized: await networkWithout(fold, 'recognized') };
}

async function networkWithout(
  fold: number,
  kind: keyof PronunciationNetworks,
): Promise<PronunciationNetwork> {
  const trainingTexts = async (): Promise<RatedText[]> => {
    const outside = (await ratedTexts()).filter((texts) => texts.fold !== fold);
    return outside.flatMap((texts) => texts[kind]).filter((text) => text.length > 0);
  };
  const name = `networks/${kind}-without-${fold}`;
  const [{ model }] = await learnerReadings();
  const scaling = await cached(name, async () => inputScaling(await trainingTexts(), model.units.length));

  const members: Float32Array[] = [];
  for (const seed of fold === NO_FOLD ? MEMBER_SEEDS : MEMBER_SEEDS.slice(0, 1)) {
    members.push(
      await cached(`${name}-${seed}`, async () => trainMember(await trainingTexts(), scaling, seed)),
    );
  }
  return { ...scaling, members };
}

/** The learners' passages would only repeat their sentences' words. */
export function confidenceModelWithout(fold: number): Promise<MultilayerPerceptron> {
  return cached(`confidence-without-${fold}`, async () => {
    const learners = await learnerReadings();
    const sentences = learners.filter((reading) => reading.fold !== fold && reading.sentences.length === 1);
    return trainConfidenceModel([...sentences, ...(await nativeReadings())]);
  });
}

/** The engine with no model that was trained on the fold's speakers, but for the sound space, which knows no ratings. */
export const toolsWithout = memoized(async (fold: number): Promise<SpeechResources> => {
  const phoneModel = await phoneModelWithout(fold);
  const soundSpace = soundSpaceOf(await soundBasis());
  const confidenceModel = await confidenceModelWithout(fold);
  const rater = pronunciationRater(await networksWithout(fold));
  return {
    ...(await englishTools()),
    phoneModel: () => phoneModel,
    soundSpace: () => soundSpace,
    confidenceModel: () => confidenceModel,
    pronunciationRater: () => rater,
  };
});

export async function analyzedReadings(): Promise<AnalyzedReading[]> {
  const analyzed: AnalyzedReading[] = [];
  for (const reading of await learnerReadings()) {
    const recording = asRecognizedAudio(reading.observed, reading.model);
    const analysis = await analyzeRecording(
      await toolsWithout(reading.fold),
      recording,
      textsOf(reading.text),
    );
    analyzed.push({ ...reading, analysis });
  }
  return analyzed;
}

export function textsOf(reference: string): ResponseTexts {
  return { corrected: null, reference, prompt: '', promptId: null };
}
