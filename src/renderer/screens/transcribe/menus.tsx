import type { EditorView } from '@codemirror/view';
import type { ReactNode } from 'react';
import type { WordOverride } from '../../../core/alignment/timeline';
import { FORMAT_NAMES, TIMED_FORMATS } from '../../../core/formats/transcript-formats';
import { FORMAT_LABELS, saveOwnTranscriptsAs } from '../../actions/exports';
import { runAction } from '../../api/notices';
import { shortcutKeys } from '../../keys/custom-keys';
import { SHORTCUTS } from '../../keys/shortcuts';
import { useShortcuts } from '../../keys/useShortcuts';
import { MenuButton, type MenuItems } from '../../ui/MenuButton';
import { CONVENTION_NAMES, conventionEdit, type ConventionName } from './editor/conventions';
import { selectedWords } from './editor/marks';
import type { EditorSession } from './editor/session';

/** Inserts the transcript conventions, and gives each its shortcut. */
export function ConventionMenu({ view }: { view?: EditorView }): ReactNode {
  function insert(name: ConventionName): void {
    if (!view) return;
    view.dispatch(conventionEdit(view.state, name));
    view.focus();
  }

  const handlers: Partial<Record<ConventionName, () => void>> = {};
  const items: MenuItems = {};
  for (const name of CONVENTION_NAMES) {
    const [key] = shortcutKeys(name);
    handlers[name] = () => insert(name);
    items[`${SHORTCUTS[name].description} (${key})`] = () => insert(name);
  }
  useShortcuts(handlers);

  return <MenuButton label="Insert" items={items} />;
}

interface WordMenuProps {
  readonly editor: EditorSession | null;
  readonly canSplit: boolean;
  onDialog(name: 'split' | 'snippets'): void;
}

/** Overrides the machine on the selected words, and opens the editor's dialogs. */
export function WordMenu({ editor, canSplit, onDialog }: WordMenuProps): ReactNode {
  function selectedIndexes(): number[] {
    const words = editor ? selectedWords(editor.view.state) : [];
    return words.map(({ index }) => index);
  }

  function labelSelection(label: WordOverride['label']): void {
    editor?.override(selectedIndexes().map((index) => ({ index, label })));
  }

  const items: MenuItems = {
    'Mark the word as well pronounced': () => labelSelection('read'),
    'Mark the word as mispronounced': () => labelSelection('mispronounced'),
    'Let the machine time and judge the word': () => editor?.removeOverrides(selectedIndexes()),
    'Snippets…': () => onDialog('snippets'),
  };
  if (canSplit) items['Split into responses…'] = () => onDialog('split');

  return <MenuButton label="More" items={items} />;
}

/** Where words cannot be timed, it offers only the formats that need no times. */
export function ExportOwnMenu({ canAlign }: { canAlign: boolean }): ReactNode {
  const items: MenuItems = {};
  for (const format of FORMAT_NAMES.filter((name) => canAlign || !TIMED_FORMATS.includes(name))) {
    items[`${FORMAT_LABELS[format]}…`] = () => runAction(() => saveOwnTranscriptsAs(format));
  }
  return <MenuButton label="Export" items={items} />;
}
