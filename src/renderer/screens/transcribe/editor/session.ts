import { isolateHistory } from '@codemirror/commands';
import { Transaction } from '@codemirror/state';
import type { EditorView } from '@codemirror/view';
import type { WordOverride } from '../../../../core/alignment/timeline';
import type { Interval } from '../../../../core/time';
import { call, type CallOutput } from '../../../api/call';
import { createCoalescingQueue } from '../../../api/coalescing-queue';
import type { ResponseToTranscribe, TranscriptEdit, TranscriptInEditor } from '../types';
import { markedWords, markOverrides, mergeOverrides, overridesIn, transcriptIn } from './marks';
import { parentIn, setParent } from './parent';
import { startRealigner, type RealignmentListeners } from './realigner';
import { createEditorView } from './view';

/** An open editor. Every change is saved as a draft at once, aligned again, and can be undone. */
export interface EditorSession {
  readonly view: EditorView;
  /** Merges these into the overrides that their words have. */
  override(changes: readonly WordOverride[]): void;
  removeOverrides(wordIndexes: readonly number[]): void;
  /** With `parent`, the transcript counts as begun from that revision. */
  replace(transcript: TranscriptInEditor, parent?: string | null): void;
  /** From now on, what is in the editor counts as begun from this revision. */
  rebase(revision: string | null): void;
  realign(): void;
  save(options: { isFinished: boolean }): Promise<CallOutput<'transcripts.save'>>;
  close(): void;
}

export interface SessionListeners extends RealignmentListeners {
  onChange(edit: TranscriptEdit): void;
  onWordClick(time: Interval): void;
}

const OWN_UNDO_STEP = { annotations: isolateHistory.of('full') };

/** The person's draft, or else what is saved. */
export function openingEdit({ draft, saved, parent }: ResponseToTranscribe): TranscriptEdit {
  return draft ?? { ...saved, parent };
}

export function openEditorSession(
  container: HTMLElement,
  token: string,
  response: ResponseToTranscribe,
  listeners: SessionListeners,
): EditorSession {
  const view = createEditorView(container, openingEdit(response), { onChange, onClick });
  const realigner = startRealigner(view, token, response, listeners);
  const drafts = createCoalescingQueue(() => call('transcripts.draft', { token, ...edit() }));
  view.focus();

  function edit(): TranscriptEdit {
    return { parent: parentIn(view.state), ...transcriptIn(view.state) };
  }

  function onChange(): void {
    listeners.onChange(edit());
    drafts.offer();
    realigner.alignAfterPause();
  }

  function rebase(revision: string | null): void {
    view.dispatch({ effects: setParent.of(revision), annotations: Transaction.addToHistory.of(false) });
    listeners.onChange(edit());
    drafts.offer();
  }

  function onClick(position: number): void {
    const [clicked] = markedWords(view.state, position, position);
    if (clicked?.word.time) listeners.onWordClick(clicked.word.time);
  }

  function changeOverrides(overrides: readonly WordOverride[]): void {
    view.dispatch(markOverrides(view.state, overrides), OWN_UNDO_STEP);
  }

  return {
    view,
    override: (changes) => changeOverrides(mergeOverrides(overridesIn(view.state), changes)),
    removeOverrides(wordIndexes) {
      changeOverrides(overridesIn(view.state).filter(({ index }) => !wordIndexes.includes(index)));
    },
    replace({ text, overrides }, parent = parentIn(view.state)) {
      const changes = { from: 0, to: view.state.doc.length, insert: text };
      const marks = markOverrides(view.state.update({ changes }).state, overrides);
      view.dispatch({ changes, effects: setParent.of(parent) }, marks, OWN_UNDO_STEP);
    },
    rebase,
    realign: realigner.alignNow,
    async save({ isFinished }) {
      await drafts.flush();
      const saved = await call('transcripts.save', { token, isFinished, ...edit() });
      rebase(saved.id);
      return saved;
    },
    close() {
      realigner.stop();
      view.destroy();
    },
  };
}
