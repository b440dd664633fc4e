import { computeFeatures, type FeatureValues } from '../../core/features/feature';
import { FEATURE_STAMP, type FeatureStamp } from '../../core/features/stamp';
import { IMPORTED_PROFILE, vocabularySampleOf } from '../../core/features/vocabulary';
import { memoized } from '../../core/lazy';
import { comparisonFeatures, type SentenceReading } from '../../core/passages/sentences';
import type { TaskType } from '../../core/rating/task-types';
import type { ScoringExample, TranscriptSource } from '../../core/scoring/example';
import type { ScoringModel } from '../../core/scoring/model';
import { wordUsageVector } from '../../core/scoring/word-usage';
import { LANGUAGES } from '../../core/text/language';
import { wordForms } from '../../core/text/tokens';
import { wordListOf, type WordList } from '../../core/text/word-list';
import { passageIdOf } from '../analysis/passages/readings';
import { ANALYSIS_SETTINGS, featureStampOfProject } from '../analysis/settings';
import { measurementsOf, type Measurements } from '../analysis/sql/analyses';
import { comparisonsOf, type StoredComparison } from '../analysis/sql/comparisons';
import type { Operation } from '../app/operation';
import type { Database } from '../database/database';
import { readSetting } from '../database/settings';
import { checksumOf } from '../files/checksum';
import { listPrompts } from '../responses/sql/prompts';
import type { ResponseSummary } from '../responses/sql/summaries';
import { builtInLists } from '../speech/word-lists';
import { IMPORTED_LIST } from './imported-list';

const FINGERPRINT_LENGTH = 12;

/** What a scoring model sees of a response, beside the response itself. */
export interface ResponseExample extends ScoringExample {
  readonly response: ResponseSummary;
}

/** Responses without an analysis are left out. `unsaved` stands in for the stored measurements, as during an edit. */
type ExampleReader = (
  responses: readonly ResponseSummary[],
  unsaved?: Measurements,
) => Promise<ResponseExample[]>;

interface PromptWords {
  /** Of its text and its stimulus. */
  readonly words: readonly string[];
  readonly taskType: TaskType | null;
}

/** What all of a project's examples share. */
interface ExampleContext {
  readonly prompts: ReadonlyMap<string, PromptWords>;
  readonly importedList: WordList;
  /** That of the stored analyses. */
  readonly measuredWith: FeatureStamp;
  readonly passageIdOf: typeof passageIdOf;
  /** Null where the language has no built-in word list, or no vectors are wanted. */
  readonly wordVectorOf: ((words: readonly string[]) => Float32Array | null) | null;
}

/** Tells the same recording or transcript in any project, so that a model can know what it was trained on. */
export function responseFingerprint(
  response: Pick<ResponseSummary, 'recording' | 'channel' | 'span_start' | 'corrected'>,
): string {
  const { recording, channel, span_start, corrected } = response;
  const content = recording ? `${recording} ${channel} ${span_start}` : String(corrected);
  return checksumOf(content).slice(0, FINGERPRINT_LENGTH);
}

/** Returns a function that turns a page of responses into examples. Only scoring needs their vectors, which take time. */
export async function exampleReader(
  { project: { db }, shell }: Pick<Operation, 'project' | 'shell'>,
  source: TranscriptSource = 'best',
  withVectors = true,
): Promise<ExampleReader> {
  const context = await readExampleContext(db, shell.appFolder, withVectors);

  return async (responses, unsaved) => {
    const analysisKeys = responses.map(({ analysis_key }) => analysis_key);
    const stored = await measurementsOf(db, analysisKeys, { source, withEmbedding: withVectors });
    const comparisons = await comparisonsOf(db, analysisKeys);
    return responses.flatMap((response) => {
      const measurements = unsaved ?? stored.get(response.analysis_key);
      const comparison = comparisons.get(response.analysis_key);
      const measuredWith = unsaved ? FEATURE_STAMP : context.measuredWith;
      return measurements
        ? [exampleOf({ ...context, measuredWith }, response, measurements, comparison)]
        : [];
    });
  };
}

export const NO_RECOGNIZED_TEXT = 'The model scores recognised text, and they have no recording.';

/**
 * One response as a model is to see it: on the kind of text that the model was trained on. `best` is the response on
 * its best text. Undefined where it has no text of that kind.
 */
export async function exampleForModel(
  operation: Pick<Operation, 'project' | 'shell'>,
  { source }: Pick<ScoringModel, 'source'>,
  best: ResponseExample,
): Promise<ResponseExample | undefined> {
  if (source === 'best') return best;
  const readExamples = await exampleReader(operation, source);
  const [example] = await readExamples([best.response]);
  return example;
}

async function readExampleContext(
  db: Database,
  appFolder: string,
  withVectors: boolean,
): Promise<ExampleContext> {
  const prompts = new Map<string, PromptWords>();
  for (const { id, text, stimulus_text, task_type } of await listPrompts(db)) {
    prompts.set(id, { words: wordForms(`${text ?? ''} ${stimulus_text ?? ''}`), taskType: task_type });
  }

  const importedCounts = await readSetting(db, IMPORTED_LIST);
  const { language } = await readSetting(db, ANALYSIS_SETTINGS);
  const hasWordVectors = withVectors && LANGUAGES[language].hasBuiltInScoring;
  return {
    prompts,
    measuredWith: await featureStampOfProject(db),
    importedList: wordListOf(importedCounts),
    passageIdOf: memoized(passageIdOf),
    wordVectorOf: hasWordVectors ? (words) => wordUsageVector(words, builtInLists(appFolder).spoken) : null,
  };
}

function exampleOf(
  context: ExampleContext,
  response: ResponseSummary,
  { words, features, embedding }: Measurements,
  comparison: StoredComparison | undefined,
): ResponseExample {
  // The words of a read passage are not the reader's choice, so they are neither set against a prompt nor profiled.
  const isReadAloud = response.reference_text !== null;
  const prompt = isReadAloud ? undefined : context.prompts.get(response.prompt_id ?? '');
  const promptWords = prompt?.words ?? [];
  const wordProfile = isReadAloud ? null : (context.wordVectorOf?.(words) ?? null);

  const sentences = comparison ? sentencesOf(context.passageIdOf(response.reference_text), comparison) : [];
  const distanceFeatures = comparisonFeatures(sentences);
  const vocabularyFeatures = importedListFeatures(context.importedList, words, promptWords);

  return {
    id: response.id,
    response,
    words,
    sentences,
    speaker: speakerOf(response),
    promptId: response.prompt_id ?? '',
    prompt: promptWords,
    taskType: response.task_type ?? prompt?.taskType ?? (isReadAloud ? 'read-aloud' : 'independent'),
    fingerprint: responseFingerprint(response),
    // The measurements are read for this example alone, and adding to them is much quicker than copying them.
    features: Object.assign(features, distanceFeatures, vocabularyFeatures),
    recordingSeconds: response.duration ?? undefined,
    measuredWith: context.measuredWith,
    vectors: { soundProfile: embedding, wordProfile },
  };
}

/** A response with no speaker stands for a speaker of its own. */
export function speakerOf({ id, speaker_id }: Pick<ResponseSummary, 'id' | 'speaker_id'>): string {
  return speaker_id ?? `response ${id}`;
}

function sentencesOf(passage: string, { utterances }: StoredComparison): SentenceReading[] {
  return utterances.map(({ distances }, index) => ({ passage, index, distances }));
}

function importedListFeatures(
  list: WordList,
  words: readonly string[],
  promptWords: readonly string[],
): FeatureValues {
  const profile = list.highestRank > 0 ? vocabularySampleOf(list, words, promptWords) : null;
  return computeFeatures(IMPORTED_PROFILE, profile);
}
