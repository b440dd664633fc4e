import { prepareEngines } from '../analysis/engine-setup';
import { ANALYSIS_SETTINGS, analysisFingerprint } from '../analysis/settings';
import type { Context } from '../app/handler';
import { ownedBy } from '../app/session';
import { readSetting } from '../database/settings';
import { poolSizeFor } from '../speech/engine-pool';
import { startEngine, type SpeechEngine } from '../speech/speech-engine';

interface EngineChoice {
  /** Stretches have an engine of their own, so that they never wait behind a whole recording. */
  readonly name: 'engine' | 'stretch-engine';
  readonly needsModels: boolean;
}

/** An engine of the session's, whose models stay loaded between calls. It is started again when its set-up is out of date. */
export async function warmEngine(
  context: Context,
  { name, needsModels }: EngineChoice,
): Promise<SpeechEngine> {
  const settings = await readSetting(context.project.db, ANALYSIS_SETTINGS);
  const setupFor = await prepareEngines(context, settings, { needsModels });
  const setup = setupFor(name === 'engine' ? poolSizeFor(1).threads : 1);
  const identity = JSON.stringify([analysisFingerprint(settings), setup.speech.dictionary, needsModels]);
  return ownedBy(
    context.session,
    name,
    () => ({ ...startEngine(context.shell, setup), identity }),
    (engine) => engine.identity === identity,
  );
}
