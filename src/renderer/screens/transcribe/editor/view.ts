import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { linter, type Diagnostic } from '@codemirror/lint';
import { search, searchKeymap } from '@codemirror/search';
import { EditorState, Transaction } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import { conventionFaults } from '../../../../core/text/conventions';
import type { TranscriptEdit } from '../types';
import { changesOverrides, MARK_EXTENSIONS, markOverrides } from './marks';
import { parentExtension } from './parent';
import { savedSnippets } from './saved-snippets';
import { snippetEdit } from './snippets';

/** How long after the last key the conventions are checked. */
const LINT_DELAY_MILLISECONDS = 400;

interface ViewListeners {
  /** The text or its overrides have changed. */
  onChange(): void;
  /** For a click that selects nothing. `position` is where it put the caret. */
  onClick(position: number): void;
}

/** The caller destroys it. */
export function createEditorView(
  parent: HTMLElement,
  { text, overrides, parent: revision }: TranscriptEdit,
  listeners: ViewListeners,
): EditorView {
  const extensions = [
    MARK_EXTENSIONS,
    parentExtension(revision),
    history(),
    search({ top: true }),
    EditorView.lineWrapping,
    keymap.of([{ key: 'Tab', run: expandSnippet }, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
    linter(conventionWarnings, { delay: LINT_DELAY_MILLISECONDS }),
    EditorView.contentAttributes.of({ 'aria-label': 'Transcript', tabindex: '0' }),
    EditorView.updateListener.of(({ docChanged, transactions }) => {
      if (docChanged || transactions.some(changesOverrides)) listeners.onChange();
    }),
    EditorView.domEventHandlers({
      click(_event, { state }) {
        const { empty, head } = state.selection.main;
        if (empty) listeners.onClick(head);
      },
    }),
  ];
  const bare = EditorState.create({ doc: text, extensions });
  const { state } = bare.update(markOverrides(bare, overrides), {
    annotations: Transaction.addToHistory.of(false),
  });
  return new EditorView({ parent, state });
}

function conventionWarnings({ state }: EditorView): Diagnostic[] {
  return conventionFaults(state.doc.toString()).map((fault) => ({ ...fault, severity: 'warning' }));
}

/** Returns false where there is no short form, so that Tab moves the focus as usual. */
function expandSnippet(view: EditorView): boolean {
  const edit = snippetEdit(view.state, savedSnippets.get());
  if (edit) view.dispatch(edit);
  return edit !== null;
}
