import { Refusal } from '../../core/refusal';
import { readAnalysisInputs } from '../analysis/inputs';
import { analyzeResponse, type AnalyzedResponse } from '../analysis/runner';
import {
  ANALYSIS_SETTINGS,
  analysisFingerprint,
  hasEarlierEngine,
  saveAnalysisSettings,
} from '../analysis/settings';
import { saveAnalyses } from '../analysis/sql/save-analyses';
import type { Context } from '../app/handler';
import { readSetting } from '../database/settings';
import { requirePermittedResponse } from '../responses/access';
import type { Response } from '../responses/sql/responses';
import { scoreResponse } from '../scoring/machine-scores';
import type { ResponseTexts } from '../speech/pipeline/analysis';
import { isPacket } from '../round/packets/is-packet';
import { warmEngine } from './warm-engine';

/** Analyses one response while a person waits, with `unsaved` in place of its transcript. It stores nothing. */
export async function reanalyze(
  context: Context,
  { key, recording }: Response,
  unsaved?: ResponseTexts['corrected'],
): Promise<AnalyzedResponse> {
  const { project } = context;
  const engine = await warmEngine(context, { name: 'engine', needsModels: recording !== null });
  const [response] = await readAnalysisInputs(project.db, [key]);
  const texts = { ...response.texts, corrected: unsaved ?? response.texts.corrected };
  // The engine keeps the encoded audio, so that the next edit of this transcript needs only an alignment.
  const analysis = await analyzeResponse(engine, project, { ...response, texts }, { keep: true });
  return { response, analysis };
}

/** Brings a response's analysis and scores up to date with its transcript. If no model can be had, they are left pending. */
export async function refreshAnalysis(context: Context, token: string): Promise<void> {
  const { db } = context.project;
  const response = await requirePermittedResponse(context, token);
  if (await isPacket(db)) return;
  // One new analysis would put all of an earlier engine's out of use, and their scores with them.
  if (await hasEarlierEngine(db)) {
    context.notify(
      'The project was analysed by an earlier Earmark. This response waits until it is analysed again.',
    );
    return;
  }

  let result: AnalyzedResponse;
  try {
    result = await reanalyze(context, response);
  } catch (error) {
    if (error instanceof Refusal) return;
    throw error;
  }

  const settings = await readSetting(db, ANALYSIS_SETTINGS);
  await saveAnalysisSettings(db, settings);
  await saveAnalyses(db, analysisFingerprint(settings), [result]);
  await scoreResponse(context, response.key);
}
