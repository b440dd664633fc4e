import type { Adaptation } from '../../core/adaptation/adaptation';
import { planLanguageModels } from '../../core/adaptation/leakage';
import { writeArpa } from '../../core/formats/arpa';
import { catchUp } from '../analysis/catch-up';
import { refuseToReplaceEarlierScores } from '../analysis/earlier-engine';
import { ANALYSIS_SETTINGS } from '../analysis/settings';
import type { Operation } from '../app/operation';
import { readSetting } from '../database/settings';
import { toCheckedJson } from '../files/versioned';
import { writeAtomically } from '../files/write';
import { runExperiment, type AdaptationExperiment, type ExperimentOutcome } from './experiment';
import { withTopicSources } from './report';
import { countTopicSources, gatherTopicText, type TopicSources, type TopicSourceYield } from './topic/text';

interface AdaptationRequest extends Omit<AdaptationExperiment, 'topic'> {
  readonly topic: TopicSources;
  /** Where to write the adaptation. */
  readonly out: string;
  /** Where to write its language model as well, for other programs. */
  readonly arpaOut?: string;
}

interface AdaptationResult extends Omit<ExperimentOutcome, 'adaptation'> {
  readonly topicSources: readonly TopicSourceYield[];
}

/** Adapts recognition to a project, writes the adaptation to a file, and says whether it helps. It is not put in use. */
export async function adaptToProject(
  operation: Operation,
  { out, arpaOut, topic: topicSources, ...experiment }: AdaptationRequest,
): Promise<AdaptationResult> {
  await refuseToReplaceEarlierScores(operation.project.db);
  const wantsTopic = experiment.method === 'text' || countTopicSources(topicSources) > 0;
  const topic = wantsTopic ? await gatherTopicText(operation, topicSources) : null;

  const analysisSettings = await readSetting(operation.project.db, ANALYSIS_SETTINGS);
  await catchUp(operation, analysisSettings);
  const { adaptation, ...outcome } = await runExperiment(operation, analysisSettings, {
    ...experiment,
    topic: topic?.corpus ?? null,
  });

  await writeAtomically(out, toCheckedJson(adaptation));
  if (arpaOut !== undefined) await writeAtomically(arpaOut, arpaOf(adaptation));
  const yields = topic?.yields ?? [];
  return { ...outcome, report: withTopicSources(outcome.report, yields), topicSources: yields };
}

/** An ARPA file holds one model: that of the first source, over all prompts. */
function arpaOf(adaptation: Adaptation): string {
  const [model] = planLanguageModels({ ...adaptation, perPrompt: false }, null, null).build();
  return writeArpa(model);
}
