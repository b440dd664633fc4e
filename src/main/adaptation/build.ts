import {
  ADAPTATION_FORMAT,
  ADAPTATION_VERSION,
  DEFAULT_DECODING_WEIGHTS,
  SMALL_CORPUS,
  type Adaptation,
  type AdaptationCorpus,
  type Adapter,
  type DecodingWeights,
} from '../../core/adaptation/adaptation';
import { adaptedMeans, mergeStateStatistics } from '../../core/adaptation/phone-means';
import { FEATURE_STAMP } from '../../core/features/stamp';
import { sum } from '../../core/summary';
import { wordForms } from '../../core/text/tokens';
import { phoneModelPath, readPhoneModel } from '../speech/phone-model';
import type { TrainingExample } from '../speech/pipeline/training-examples';
import { trainAdapter } from './adapter-training';
import type { AdaptationCondition } from './conditions';
import { audioSecondsOf, sampleRecordings, type CorpusItem } from './corpus';
import { mapRecordings, type AdaptationRunner } from './runner';

// These three lengths of speech are judgements, not fitted values.
/** The phone model's means settle long before this much is used. */
const MOST_PHONE_MODEL_SECONDS = 20 * 60;
/** An adapter learns nothing from less. */
const LEAST_ADAPTER_SECONDS = 2 * 60;
/** An adapter's training examples must all fit in memory. */
const MOST_ADAPTER_SECONDS = 3 * 60 * 60;

/** The text that the adapter is to learn for a response. */
type TargetOf = (item: CorpusItem) => string;

/**
 * Trains the parts of an adaptation for which the condition has data. Given a `tuned` one, it makes only the parts which that
 * kept, and trains its adapter further.
 */
export async function buildAdaptation(
  runner: AdaptationRunner,
  condition: AdaptationCondition,
  tuned?: Adaptation,
): Promise<Adaptation> {
  const means = tuned?.means === null ? null : await reestimateMeans(runner, condition.transcribed);
  const adapter = tuned?.adapter === null ? null : await buildAdapter(runner, condition, tuned?.adapter);
  const { order, smoothing, cutoffs, perPrompt } = runner.settings;
  return {
    format: ADAPTATION_FORMAT,
    version: ADAPTATION_VERSION,
    measuredWith: FEATURE_STAMP,
    language: runner.language,
    description: `${condition.name} adaptation to ${runner.operation.project.name}`,
    order,
    smoothing,
    cutoffs,
    perPrompt,
    sources: condition.sources,
    means,
    adapter,
    dictionary: runner.dictionary,
    weights: untunedWeights(condition.sources, adapter),
  };
}

function untunedWeights(sources: readonly AdaptationCorpus[], adapter: Adapter | null): DecodingWeights {
  const sentences = sources.flatMap((source) => source.sentences);
  const wordCount = sum(sentences.map(({ words }) => words.split(' ').length));
  const isLittleText = wordCount < SMALL_CORPUS.words;
  return adapter && isLittleText
    ? { ...DEFAULT_DECODING_WEIGHTS, languageModel: SMALL_CORPUS.languageModel }
    : DEFAULT_DECODING_WEIGHTS;
}

/** Viterbi training: each round aligns with the last round's means, and moves the built-in means toward the frames. */
async function reestimateMeans(
  runner: AdaptationRunner,
  transcribed: readonly CorpusItem[],
): Promise<Float32Array | null> {
  const items = sampleRecordings(transcribed, MOST_PHONE_MODEL_SECONDS);
  if (items.length === 0) return null;

  const builtInPath = phoneModelPath(runner.operation.shell.appFolder, runner.language);
  let means: Float32Array | null = null;
  for (let round = 0; round < runner.settings.rounds; round++) {
    const sums = await mapRecordings(runner, 'Re-estimating the phone model', items, (worker, item, clip) =>
      worker.call('stateStatistics', { clip, means, text: String(item.response.corrected) }),
    );
    means = adaptedMeans(readPhoneModel(builtInPath).means, sums.reduce(mergeStateStatistics));
  }
  return means;
}

/** Trains a new adapter, or gives `start` one more pass. Null if there is too little speech. */
async function buildAdapter(
  runner: AdaptationRunner,
  condition: AdaptationCondition,
  start?: Adapter,
): Promise<Adapter | null> {
  const { operation, settings, recognizer } = runner;
  const items = sampleRecordings(condition.adapterItems, MOST_ADAPTER_SECONDS);
  const seconds = sum(items.map(audioSecondsOf));
  if (settings.passes === 0 || seconds < LEAST_ADAPTER_SECONDS) return null;

  const transcribed = new Set(condition.transcribed);
  const targetOf: TargetOf = (item) =>
    String(transcribed.has(item) ? item.response.corrected : item.response.recognized);
  const examples = await trainingExamples(runner, items, targetOf);
  if (examples.length === 0) return null;

  const setupFor = await runner.engineSetup();
  const passes = start ? 1 : settings.passes;
  const weights = await trainAdapter(operation, setupFor, examples, passes, start);
  const texts = new Set([...(start?.texts ?? []), ...seenTexts(items, targetOf)]);
  return { ...weights, recognizer, texts: [...texts].filter(Boolean) };
}

async function trainingExamples(
  runner: AdaptationRunner,
  items: readonly CorpusItem[],
  targetOf: TargetOf,
): Promise<TrainingExample[]> {
  const known = runner.trainingExamples;
  const keyOf = (item: CorpusItem): string => `${item.response.key} ${targetOf(item)}`;
  const unknown = items.filter((item) => !known.has(keyOf(item)));
  await mapRecordings(runner, 'Preparing to train', unknown, async (worker, item, clip) => {
    const examples = await worker.call('trainingExamples', {
      clip,
      text: targetOf(item),
      recognized: item.timedTokens,
    });
    known.set(keyOf(item), examples);
  });
  return items.flatMap((item) => known.get(keyOf(item)) ?? []);
}

/** An adapter would hear these words whether or not they were said, so it is kept from later readings of them. */
function seenTexts(items: readonly CorpusItem[], targetOf: TargetOf): string[] {
  const texts = items.flatMap((item) => [targetOf(item), item.response.reference_text ?? '']);
  return texts.map((text) => wordForms(text).join(' '));
}
