import type { Timeline } from '../../core/alignment/timeline';
import type { Context } from '../app/handler';
import { requirePermittedResponse } from '../responses/access';
import type { SoundAlignmentRequest } from '../speech/pipeline/sound-alignment';
import { warmEngine } from './warm-engine';

/** The editor sends the sound from its player, since reaching the middle of a long file means decoding all before it. */
export async function alignStretch(
  context: Context,
  token: string,
  stretch: SoundAlignmentRequest,
): Promise<Timeline> {
  await requirePermittedResponse(context, token);
  const engine = await warmEngine(context, { name: 'stretch-engine', needsModels: true });
  const worker = await engine.speech();
  return worker.call('alignSound', stretch);
}
