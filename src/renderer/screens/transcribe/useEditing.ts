import type { EditorView } from '@codemirror/view';
import { useEffect, useRef, useState, type RefObject } from 'react';
import type { Override } from '../../../core/alignment/timeline';
import { messageOf } from '../../../core/refusal';
import { call, latestSaver, type CallOutput } from '../../api';
import type { Transport } from '../../player/transport';
import { createEditor, currentOverrides, setOverrides, showWords, wordsIn } from './editor';

export type Opened = CallOutput<'transcripts.open'>;
export type Preview = CallOutput<'transcripts.preview'>;

/** Aligning a long text takes the processor from typing, so the longer it is, the longer a pause it waits for. */
const REALIGN_MILLISECONDS = { perCharacter: 0.025, most: 600 };

export interface Editing {
  readonly view: EditorView | null;
  /** What the saved transcript gave, what the present text gives, and why it gives nothing. */
  readonly first: Preview | null;
  readonly latest: Preview | null;
  readonly failure: string | null;
  /** The latest known. */
  readonly timeline: Opened['timeline'];
  readonly overrides: readonly Override[];
  /** Merges these into the words' overrides. `null` removes a word's. */
  override(changes: readonly (Override | { index: number; time: null })[]): void;
  replace(transcript: Opened['saved']): void;
  realign(): void;
  /** The transcript, once every draft of it is on disk. */
  finish(): Promise<Opened['saved']>;
}

/** Owns the editor. Every change is saved as a draft at once, and aligned again. */
export function useEditing(
  container: RefObject<HTMLElement | null>,
  token: string,
  opened: Opened,
  transport: Transport,
): Editing {
  const [start] = useState(opened);
  const [state, setState] = useState<Pick<Editing, 'view' | 'first' | 'latest' | 'failure' | 'overrides'>>({
    view: null,
    first: null,
    latest: null,
    failure: null,
    overrides: [],
  });
  const steps = useRef<{ changed(): void; realign(): void; flush(): Promise<void> }>(null);

  useEffect(() => {
    let [timer, isOpen]: [ReturnType<typeof setTimeout> | undefined, boolean] = [undefined, true];
    const update = (change: Partial<typeof state>): void =>
      void (isOpen && setState((old) => ({ ...old, first: old.first ?? change.latest ?? null, ...change })));
    const current = (): Opened['saved'] => ({
      text: view.state.doc.toString(),
      overrides: currentOverrides(view),
    });
    const drafts = latestSaver((_: null) => call('transcripts.draft', { token, ...current() }));
    const alignments = latestSaver(async (_: null) => {
      const [{ doc }, transcript] = [view.state, current()];
      const latest = isOpen
        ? await call('transcripts.preview', { token, ...transcript }).catch(messageOf)
        : '';
      if (!isOpen || view.state.doc !== doc) return;
      if (typeof latest === 'string') return update({ failure: latest });
      showWords(view, latest.timeline?.words ?? []);
      update({ latest, failure: null, overrides: transcript.overrides });
    });
    const realign = (): void => void (start.canAlign && alignments.offer(null));
    const changed = (): void => {
      drafts.offer(null);
      clearTimeout(timer);
      timer = setTimeout(
        realign,
        Math.min(REALIGN_MILLISECONDS.most, REALIGN_MILLISECONDS.perCharacter * view.state.doc.length),
      );
    };
    const hear = (position: number): void => {
      const time = wordsIn(view, position, position)[0]?.word.time;
      if (time) transport.playExactly(time);
    };
    const { text, overrides } = start.draft ?? start.saved;
    const view = createEditor(container.current as HTMLElement, text, changed, hear);
    setOverrides(view, overrides);
    if (!start.draft && start.timeline) showWords(view, start.timeline.words);
    view.focus();
    steps.current = { changed, realign, flush: drafts.flush };
    update({ view });
    realign();
    return () => {
      isOpen = false;
      clearTimeout(timer);
      view.destroy();
    };
  }, [container, token, start, transport]);

  const view = state.view as EditorView;
  return {
    ...state,
    timeline: state.latest?.timeline ?? (start.draft ? null : start.timeline),
    override(changes) {
      const merged = new Map(currentOverrides(view).map((override) => [override.index, override]));
      for (const change of changes) {
        if (change.time === null) merged.delete(change.index);
        else merged.set(change.index, { ...merged.get(change.index), ...change });
      }
      setOverrides(view, [...merged.values()]);
      steps.current?.changed();
    },
    replace({ text, overrides }) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert: text } });
      setOverrides(view, overrides);
    },
    realign: () => steps.current?.realign(),
    finish: async () => (
      await steps.current?.flush(),
      { text: view.state.doc.toString(), overrides: currentOverrides(view) }
    ),
  };
}
