import type { EditorView } from '@codemirror/view';
import {
  carryTiming,
  pendingStretches,
  textOfStretch,
  timelineOf,
  timingOf,
  withStretchAligned,
  type ProvisionalTiming,
  type Stretch,
} from '../../../../core/alignment/provisional';
import type { Timeline, WordOverride } from '../../../../core/alignment/timeline';
import { excerpt, SAMPLE_RATE } from '../../../../core/signal/sampling';
import { tokenize } from '../../../../core/text/tokens';
import { duration } from '../../../../core/time';
import { call } from '../../../api/call';
import { createCoalescingQueue } from '../../../api/coalescing-queue';
import { fetchAudio } from '../../../player/audio';
import type { PlayableAudio } from '../../../player/wav';
import type { ResponseToTranscribe } from '../types';
import { transcriptIn } from './marks';

/** A shorter recording is heard whole in about the time that a second engine takes to start. */
const SHORTEST_RECORDING_SECONDS = 45;
/** A longer stretch would keep later edits waiting, so it is left to the alignment of the whole. */
const LONGEST_STRETCH_SECONDS = 120;
export interface StretchAligner {
  /** Resolves once the words that have kept their times are shown, and the first edit would not have to wait. */
  start(): Promise<void>;
  alignEdits(): void;
  /** Later edits start from this alignment of the whole text. */
  takeWhole(timeline: Timeline, overrides: readonly WordOverride[]): void;
  stop(): void;
}

/** Times each edit within the stretch around it. `show` is given the timeline of the text as it then stands. */
export function createStretchAligner(
  view: EditorView,
  token: string,
  response: ResponseToTranscribe,
  show: (timeline: Timeline, overrides: readonly WordOverride[]) => void,
): StretchAligner {
  const seconds = response.duration ?? 0;
  const isLong = response.canAlign && seconds >= SHORTEST_RECORDING_SECONDS;
  const queue = createCoalescingQueue(alignPending);
  let timing = response.timeline && timingOf(response.timeline, response.saved.overrides);
  let isStopped = false;
  // The player has asked for it too, and says so if it cannot be had.
  const recording = (): Promise<PlayableAudio | null> => fetchAudio(token).catch(() => null);

  function showCarried(): ProvisionalTiming | null {
    const { text, overrides } = transcriptIn(view.state);
    timing &&= carryTiming(timing, text, overrides);
    if (timing) show(timelineOf(timing), overrides);
    return timing;
  }

  async function alignPending(): Promise<void> {
    const audio = await recording();
    let asked = isStopped ? null : showCarried();
    while (audio && asked) {
      const stretch = nearestToCaret(view, pendingStretches(asked, seconds));
      const aligned = stretch && (await requestAlignment(token, audio, asked, stretch));
      // An alignment of the whole may have come meanwhile, and is the better one.
      if (!aligned || isStopped || timing !== asked) return;
      timing = withStretchAligned(asked, stretch, aligned);
      asked = showCarried();
    }
  }

  return {
    async start() {
      const carried = showCarried();
      if (!isLong || !carried) return;
      await Promise.all([warmUp(token), recording()]);
      if (response.draft) queue.offer();
    },
    alignEdits() {
      if (isLong) queue.offer();
    },
    takeWhole(timeline, overrides) {
      timing = timingOf(timeline, overrides);
    },
    stop() {
      isStopped = true;
    },
  };
}

function nearestToCaret({ state }: EditorView, stretches: readonly Stretch[]): Stretch | undefined {
  const caretWord = tokenize(state.sliceDoc(0, state.selection.main.head)).length;
  const distance = ({ first, end }: Stretch): number => Math.max(0, first - caretWord, caretWord - end);
  const short = stretches.filter(({ span }) => duration(span) <= LONGEST_STRETCH_SECONDS);
  return short.sort((a, b) => distance(a) - distance(b)).at(0);
}

/** Null if it fails. The alignment of the whole then says why. */
function requestAlignment(
  token: string,
  { samples, sampleRate }: PlayableAudio,
  timing: ProvisionalTiming,
  stretch: Stretch,
): Promise<Timeline | null> {
  // A view of the samples would take the whole recording along.
  const sound = { samples: excerpt(samples, stretch.span, sampleRate).slice(), sampleRate };
  return call('transcripts.alignStretch', { token, ...sound, ...textOfStretch(timing, stretch) }).catch(
    () => null,
  );
}

/** Aligning no words in a second of silence loads the models. */
function warmUp(token: string): Promise<unknown> {
  const silence = { samples: new Float32Array(SAMPLE_RATE), sampleRate: SAMPLE_RATE };
  return call('transcripts.alignStretch', { token, ...silence, text: '' }).catch(() => undefined);
}
