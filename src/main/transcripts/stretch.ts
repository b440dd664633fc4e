import type { Timeline } from '../../core/alignment/timeline';
import { Refusal } from '../../core/refusal';
import type { Interval } from '../../core/time';
import type { Context } from '../app/handler';
import { requirePermittedResponse } from '../responses/access';
import { clipOf } from '../responses/recordings';
import type { EditedTranscript } from './schemas';
import { warmEngine } from './warm-engine';

/** `span` counts from the start of the response. The overrides' times, and those that come back, count from the span's. */
export async function alignStretch(
  context: Context,
  token: string,
  { span, text, overrides }: EditedTranscript & { readonly span: Interval },
): Promise<Timeline> {
  const response = await requirePermittedResponse(context, token);
  const whole = clipOf(context.project, response);
  if (!whole) throw new Refusal('This response has no recording.');

  const offset = whole.span?.start ?? 0;
  const clip = { ...whole, span: { start: offset + span.start, end: offset + span.end } };
  const engine = await warmEngine(context, { name: 'stretch-engine', needsModels: true });
  const worker = await engine.speech();
  return worker.call('alignClip', { clip, text, overrides });
}
