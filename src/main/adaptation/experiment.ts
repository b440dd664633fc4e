import type { Adaptation, AdaptationCorpus } from '../../core/adaptation/adaptation';
import { speakerFolds } from '../../core/learning/folds';
import { Refusal } from '../../core/refusal';
import { newReport, type Report } from '../../core/report/report';
import { sum } from '../../core/summary';
import type { AnalysisSettings } from '../analysis/settings';
import type { Operation } from '../app/operation';
import { buildAdaptation } from './build';
import { adaptationCondition, comparisonConditions, type AdaptationCondition } from './conditions';
import { isCorrected, readAdaptationCorpus, sampleRecordings, type CorpusItem } from './corpus';
import { adaptationReport } from './report';
import { conditionResult, reducesErrors, type ConditionResult } from './results';
import { createAdaptationRunner, type AdaptationRunner } from './runner';
import type { AdaptationMethod, AdaptationSettings } from './settings';
import { runTrials } from './trials';
import { tuneAdaptation } from './tuning';

/** One fold of the transcribed speakers is tuned on, and one is checked on. Each needs a speaker. */
const FOLD_COUNT = 5;
const TUNING_FOLD = 0;
const CHECKING_FOLD = 1;

/** An error rate over fewer words says nothing. A judgement. */
const LEAST_CHECKED_WORDS = 100;

/** Tuning searches each recording a dozen times, so it takes half as much audio as the check, and no more than this. */
const MOST_TUNING_SECONDS = 240;

export interface AdaptationExperiment {
  readonly method: AdaptationMethod;
  readonly topic: AdaptationCorpus | null;
  readonly settings: AdaptationSettings;
  /** Whether the published study's conditions are run beside the chosen one. */
  readonly allConditions: boolean;
  /** Of audio for the check. */
  readonly checkMinutes: number;
}

export interface ExperimentOutcome {
  readonly adaptation: Adaptation;
  readonly report: Report;
  readonly results: readonly ConditionResult[];
  /** Null where there were too few transcripts to check with. */
  readonly isRecommended: boolean | null;
}

/** No speaker is in two of these. */
interface SpeakerSplit {
  readonly training: readonly CorpusItem[];
  readonly tuning: readonly CorpusItem[];
  readonly checking: readonly CorpusItem[];
}

/** Speakers are split three ways: to adapt on, to tune on, and to check on. The adaptation itself then uses everyone. */
export async function runExperiment(
  operation: Operation,
  analysisSettings: AnalysisSettings,
  experiment: AdaptationExperiment,
): Promise<ExperimentOutcome> {
  const corpus = await readAdaptationCorpus(operation.project.db);
  const onEveryone = adaptationCondition(corpus, experiment);
  requireData(onEveryone, experiment.method);
  const runner = await createAdaptationRunner(operation, analysisSettings, experiment.settings);
  const title = `${onEveryone.name} adaptation`;

  const split = splitSpeakers(corpus);
  if (!split) return uncheckedOutcome(runner, onEveryone, title);

  const checkSeconds = 60 * experiment.checkMinutes;
  const chosen = adaptationCondition(split.training, experiment);
  const untuned = await buildAdaptation(runner, chosen);
  const tuningItems = sampleRecordings(split.tuning, Math.min(checkSeconds / 2, MOST_TUNING_SECONDS));
  const { tuned, blocks: tuningBlocks } = await tuneAdaptation(runner, untuned, tuningItems);

  const adaptations = new Map([
    ['No adaptation', withoutParts(tuned)],
    [chosen.name, tuned],
  ]);
  if (experiment.allConditions) {
    const others = comparisonConditions(split.training, experiment.settings, experiment.topic);
    await addComparisons(runner, adaptations, others, tuned);
  }
  const checkingItems = sampleRecordings(split.checking, checkSeconds);
  const results = await checkAdaptations(runner, adaptations, checkingItems);
  const [, chosenResult] = results;

  const retrained = await buildAdaptation(runner, onEveryone, tuned);
  return {
    adaptation: { ...retrained, weights: tuned.weights },
    report: adaptationReport({ title, results, checkedResponses: checkingItems.length, tuningBlocks }),
    results,
    isRecommended: reducesErrors(chosenResult),
  };
}

function requireData({ sources, transcribed }: AdaptationCondition, method: AdaptationMethod): void {
  if (method === 'supervised' && (transcribed.length === 0 || sources.length === 0)) {
    throw new Refusal('No response has a corrected transcript.');
  }
  if (sources.length > 0) return;
  throw new Refusal(
    method === 'text'
      ? 'There is no topic text. Give some (--text), or give the prompts their texts.'
      : 'No speech was recognised to adapt on.',
  );
}

/** Null if there are too few corrected recordings to tune on and to check on. */
function splitSpeakers(corpus: readonly CorpusItem[]): SpeakerSplit | null {
  const checkable = corpus.filter((item) => isCorrected(item) && item.response.recording);
  const speakers = checkable.map(({ speaker }) => speaker);
  const folds = speakerFolds(speakers, FOLD_COUNT);
  const tuning = checkable.filter((_, index) => folds[index] === TUNING_FOLD);
  const checking = checkable.filter((_, index) => folds[index] === CHECKING_FOLD);

  const checkedWords = sum(checking.map(({ words }) => words.length));
  if (new Set(folds).size < FOLD_COUNT || checkedWords < LEAST_CHECKED_WORDS) return null;

  const heldOut = new Set([...tuning, ...checking].map(({ speaker }) => speaker));
  const training = corpus.filter(({ speaker }) => !heldOut.has(speaker));
  return { training, tuning, checking };
}

async function uncheckedOutcome(
  runner: AdaptationRunner,
  condition: AdaptationCondition,
  title: string,
): Promise<ExperimentOutcome> {
  const adaptation = await buildAdaptation(runner, condition);
  const finding = `There are too few corrected transcripts to tune on or to check with, so this adaptation uses default weights, and nobody knows whether it helps. That takes about ${FOLD_COUNT * LEAST_CHECKED_WORDS} words from ${FOLD_COUNT} speakers.`;
  return {
    adaptation,
    results: [],
    isRecommended: null,
    report: newReport({ title, scope: [], findings: [finding], sections: [] }),
  };
}

/** Recognises as if there were no adaptation. */
function withoutParts(adaptation: Adaptation): Adaptation {
  return { ...adaptation, sources: [], means: null, adapter: null };
}

/** Adds to `adaptations`, by name, the tuned adapter alone and each other condition that is not there yet. */
async function addComparisons(
  runner: AdaptationRunner,
  adaptations: Map<string, Adaptation>,
  conditions: readonly AdaptationCondition[],
  tuned: Adaptation,
): Promise<void> {
  if (tuned.adapter) adaptations.set('Adapter alone', { ...withoutParts(tuned), adapter: tuned.adapter });
  for (const condition of conditions) {
    if (adaptations.has(condition.name)) continue;
    const adaptation = await buildAdaptation(runner, condition);
    adaptations.set(condition.name, { ...adaptation, weights: tuned.weights });
  }
}

/** Measures each adaptation against the first. */
async function checkAdaptations(
  runner: AdaptationRunner,
  byName: ReadonlyMap<string, Adaptation>,
  items: readonly CorpusItem[],
): Promise<ConditionResult[]> {
  const adaptations = [...byName.values()];
  const trials = adaptations.map(({ weights }, index) => ({ adaptation: index, weights }));
  const errors = await runTrials(runner, {
    label: 'Checking on unseen speakers',
    adaptations,
    trials,
    items,
  });
  return [...byName.keys()].map((name, index) => conditionResult(name, errors[index], errors[0]));
}
