import type { EditorView } from '@codemirror/view';
import type { Timeline, WordOverride } from '../../../../core/alignment/timeline';
import { messageOf } from '../../../../core/refusal';
import { call } from '../../../api/call';
import { createCoalescingQueue } from '../../../api/coalescing-queue';
import type { EditPreview, ResponseToTranscribe, TranscriptInEditor } from '../types';
import { markAlignedWords, transcriptIn } from './marks';
import { createStretchAligner } from './stretch-aligner';

/**
 * Aligning a long text takes the processor from typing, so the longer the text, the longer a pause it waits for.
 * A minute of speech waits about 20 ms, and half an hour the most. All these values are judgements.
 */
const PAUSE_MILLISECONDS = { perCharacter: 0.025, beforeStretch: 150, beforeWhole: 600 };

export interface RealignmentListeners {
  /** `overrides` are those that the timeline was made with. */
  onTimed(timeline: Timeline, overrides: readonly WordOverride[]): void;
  onMeasured(preview: EditPreview): void;
  onAlignmentFailed(reason: string): void;
}

interface Realigner {
  alignNow(): void;
  /** Aligns once the typing has paused. */
  alignAfterPause(): void;
  /** After this, no listener is called. */
  stop(): void;
}

type PreviewOutcome = { readonly preview: EditPreview } | { readonly failure: string };

/**
 * Keeps the editor's words timed. The whole text is aligned and measured, one request at a time. In a long recording
 * that takes a while, so the stretch around each edit is aligned first.
 */
export function startRealigner(
  view: EditorView,
  token: string,
  response: ResponseToTranscribe,
  listeners: RealignmentListeners,
): Realigner {
  const stretches = createStretchAligner(view, token, response, show);
  const started = stretches.start();
  const queue = createCoalescingQueue(alignWhole);
  let timers: ReturnType<typeof setTimeout>[] = [];
  let edits = 0;
  let isStopped = false;

  function show(timeline: Timeline, overrides: readonly WordOverride[]): void {
    view.dispatch(markAlignedWords(view.state, timeline.words));
    listeners.onTimed(timeline, overrides);
  }

  async function alignWhole(): Promise<void> {
    await started;
    if (isStopped || !response.canAlign) return;
    const editsWhenAsked = edits;
    const transcript = transcriptIn(view.state);
    const outcome = await requestPreview(token, transcript);

    // If the transcript has changed meanwhile, another alignment is on its way.
    if (isStopped || edits !== editsWhenAsked) return;
    if ('failure' in outcome) {
      listeners.onAlignmentFailed(outcome.failure);
      return;
    }
    const { timeline } = outcome.preview;
    if (timeline) {
      stretches.takeWhole(timeline, transcript.overrides);
      show(timeline, transcript.overrides);
    }
    listeners.onMeasured(outcome.preview);
  }

  queue.offer();
  return {
    alignNow: () => queue.offer(),
    alignAfterPause() {
      const { perCharacter, beforeStretch, beforeWhole } = PAUSE_MILLISECONDS;
      const pause = perCharacter * view.state.doc.length;
      edits++;
      timers.forEach(clearTimeout);
      timers = [
        setTimeout(stretches.alignEdits, Math.min(beforeStretch, pause)),
        setTimeout(() => queue.offer(), Math.min(beforeWhole, pause)),
      ];
    },
    stop() {
      isStopped = true;
      stretches.stop();
      timers.forEach(clearTimeout);
    },
  };
}

async function requestPreview(token: string, transcript: TranscriptInEditor): Promise<PreviewOutcome> {
  try {
    const preview = await call('transcripts.preview', { token, ...transcript });
    return { preview };
  } catch (error) {
    return { failure: messageOf(error) };
  }
}
