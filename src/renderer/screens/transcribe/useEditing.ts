import { useEffect, useState, type RefObject } from 'react';
import type { Timeline, WordOverride } from '../../../core/alignment/timeline';
import type { Transport } from '../../player/transport';
import { createStore, type Store } from '../../state/store';
import { openEditorSession, openingEdit, type EditorSession } from './editor/session';
import type { EditPreview, ResponseToTranscribe, TranscriptEdit } from './types';

interface AlignmentState {
  /** What the text gave when it was first measured. */
  readonly first: EditPreview | null;
  /** What it gave when it was last measured. */
  readonly latest: EditPreview | null;
  /** Why the present text gives nothing. */
  readonly failure: string | null;
  /** The latest that is known. */
  readonly timeline: Timeline | null;
  /** The overrides that `timeline` was made with. */
  readonly overrides: readonly WordOverride[];
}

export interface EditingState extends AlignmentState {
  /** Null in the first render, before there is an element to put it in. */
  readonly editor: EditorSession | null;
  /** It changes with every key, so only small components follow it. */
  readonly edit: Store<TranscriptEdit>;
}

const NOT_ALIGNED: AlignmentState = {
  first: null,
  latest: null,
  failure: null,
  timeline: null,
  overrides: [],
};

/** Owns the editor in `container`, and gives what aligning its text has shown. */
export function useEditing(
  container: RefObject<HTMLElement | null>,
  token: string,
  response: ResponseToTranscribe,
  transport: Transport,
): EditingState {
  // The response is fetched again after every action, which must not start the editor anew.
  const [opened] = useState(response);
  const [edit] = useState(() => createStore(openingEdit(opened)));
  const [editor, setEditor] = useState<EditorSession | null>(null);
  const [alignment, setAlignment] = useState(NOT_ALIGNED);

  useEffect(() => {
    const session = openEditorSession(container.current as HTMLElement, token, opened, {
      onChange: edit.set,
      onTimed: (timeline, overrides) => setAlignment((old) => ({ ...old, timeline, overrides })),
      onMeasured: (latest) =>
        setAlignment((old) => ({ ...old, first: old.first ?? latest, latest, failure: null })),
      onAlignmentFailed: (failure) => setAlignment((old) => ({ ...old, failure })),
      onWordClick: transport.playClip,
    });
    setEditor(session);
    return session.close;
  }, [container, token, opened, edit, transport]);

  return { ...alignment, editor, edit };
}
