import { counted } from '../../core/report/format';
import { logAction } from '../app/audit';
import { requireConfirmation, type Context } from '../app/handler';
import type { Operation } from '../app/operation';
import { readSetting } from '../database/settings';
import { countByStatus } from '../responses/sql/summaries';
import { scoreUnscored } from '../scoring/machine-scores';
import { switchScoringOn, whyModelInUseCannotScore } from '../scoring/model-choice';
import { lossesOfNewEngine } from './earlier-engine';
import { settingsWith, type AnalysisOverrides } from './overrides';
import { compareWithStandards } from './passages/comparison';
import { analyzeIntoProject } from './runner';
import {
  ANALYSIS_SETTINGS,
  analysisFingerprint,
  featureStampOfProject,
  type AnalysisSettings,
} from './settings';
import { pendingKeys, type ResponseStatus } from './sql/staleness';

interface CatchUpOptions {
  readonly cores?: number;
  /** Whether a project that was never scored is now scored, with the built-in models. One that was is scored anyway. */
  readonly score?: boolean;
}

/** Brings all that is derived up to date: analyses, comparisons and scores. Returns how many responses were analysed. */
export async function catchUp(
  operation: Operation,
  settings: AnalysisSettings,
  { cores, score }: CatchUpOptions = {},
): Promise<number> {
  const { db } = operation.project;
  const keys = await pendingKeys(db, analysisFingerprint(settings));
  const analyzed = await analyzeIntoProject(operation, { settings, keys, cores });
  await compareWithStandards(operation, settings, { withFrames: false });
  if (score) await switchScoringOn(db);
  await scoreUnscored(operation);
  return analyzed;
}

/** Catches up under the settings that the user asks for, which the project then remembers. */
export async function analyzeProject(
  context: Context,
  request: AnalysisOverrides & CatchUpOptions,
): Promise<{ analysed: number; counts: Record<ResponseStatus, number> }> {
  const { db } = context.project;
  const losses = await lossesOfNewEngine(db);
  requireConfirmation(context, losses);

  const earlier = await readSetting(db, ANALYSIS_SETTINGS);
  const settings = await settingsWith(context, request);
  const isChange = analysisFingerprint(settings) !== analysisFingerprint(earlier);
  const before = await countByStatus(db);

  const analysed = await catchUp(context, settings, request);
  if (isChange && before.analyzed > 0) {
    context.notify(`The new settings replaced ${counted(before.analyzed, 'analysis', 'analyses')}.`);
  }
  if (losses.length > 0) {
    context.notify('The analyses and machine scores of an earlier version of Earmark were replaced.');
  }
  const obstacle = await whyModelInUseCannotScore(db, await featureStampOfProject(db));
  if (obstacle) context.notify(`The model in use gave no scores. ${obstacle}`);
  if (isChange || analysed > 0) {
    const sentence = `Analysed ${counted(analysed, 'response')}${isChange ? ' under new settings' : ''}`;
    await logAction(db, context, { sentence, details: { analysed, settings } });
  }
  return { analysed, counts: await countByStatus(db) };
}
