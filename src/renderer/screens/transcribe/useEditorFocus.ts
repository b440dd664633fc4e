import type { EditorView } from '@codemirror/view';
import { useEffect } from 'react';
import { isTakingText } from '../../keys/focus';

/** Long enough for a menu or a dialog that the click opens or closes to have moved the focus. */
const SETTLING_MILLISECONDS = 50;

/** After a click on the player or a button, typing and Ctrl+Z still go to the transcript. */
export function useEditorFocus(view: EditorView | undefined): void {
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;

    function returnFocus({ type, target }: Event): void {
      // A list closes if it loses the focus, so it keeps that until something is chosen.
      const isList = target instanceof HTMLSelectElement;
      if (isList !== (type === 'change')) return;
      clearTimeout(timer);
      timer = setTimeout(() => view && focusUnlessBusy(view), SETTLING_MILLISECONDS);
    }

    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    window.addEventListener('pointerup', returnFocus, options);
    window.addEventListener('change', returnFocus, options);
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, [view]);
}

/** Text that has been selected elsewhere, to be copied, stays selected. */
function focusUnlessBusy(view: EditorView): void {
  const selection = document.getSelection();
  const isSelectedElsewhere = selection?.isCollapsed === false && !view.dom.contains(selection.anchorNode);
  if (!isSelectedElsewhere && !isTakingText(document.activeElement)) view.focus();
}
