import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { linter, type Diagnostic } from '@codemirror/lint';
import { search, searchKeymap } from '@codemirror/search';
import { EditorState, StateEffect, StateField, type Extension, type Range } from '@codemirror/state';
import { Decoration, EditorView, keymap, type DecorationSet } from '@codemirror/view';
import type { AlignedWord, Override } from '../../../core/alignment/timeline';
import { conventionFaults } from '../../../core/text/conventions';
import { tokenize } from '../../../core/text/tokens';
import { createStore } from '../../store';

/** Short forms that Tab writes out. */
export const snippets = createStore<Readonly<Record<string, string>>>({}, 'snippets');
export const DOUBTFUL_CONFIDENCE = 0.6;

/** Marks that move with the text as it is edited. */
function markField(provides: boolean): {
  field: StateField<DecorationSet>;
  replace: ReturnType<typeof StateEffect.define<DecorationSet>>;
} {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (marks, { effects, changes }) =>
      effects.find((effect) => effect.is(replace))?.value ?? marks.map(changes),
    provide: (own) => (provides ? EditorView.decorations.from(own) : []),
  });
  return { field, replace };
}

const [words, looks, playing, overridden] = [false, true, true, false].map(markField);

export function createEditor(
  parent: HTMLElement,
  text: string,
  onChange: () => void,
  onWordClick: (position: number) => void,
): EditorView {
  const extensions: Extension = [
    words.field,
    looks.field,
    playing.field,
    overridden.field,
    history(),
    search({ top: true }),
    EditorView.lineWrapping,
    keymap.of([{ key: 'Tab', run: expandSnippet }, ...defaultKeymap, ...historyKeymap, ...searchKeymap]),
    linter(
      ({ state }): Diagnostic[] =>
        conventionFaults(state.doc.toString()).map((fault) => ({ ...fault, severity: 'warning' })),
      { delay: 400 },
    ),
    EditorView.contentAttributes.of({ 'aria-label': 'Transcript', tabindex: '0' }),
    EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
    EditorView.domEventHandlers({
      click: (_event, view) =>
        void (view.state.selection.main.empty && onWordClick(view.state.selection.main.head)),
    }),
  ];
  return new EditorView({ parent, state: EditorState.create({ doc: text, extensions }) });
}

function expandSnippet(view: EditorView): boolean {
  const { head } = view.state.selection.main;
  const [short = ''] = /\S+$/.exec(view.state.sliceDoc(Math.max(0, head - 40), head)) ?? [];
  if (!Object.hasOwn(snippets.get(), short)) return false;
  view.dispatch({
    changes: { from: head - short.length, to: head, insert: snippets.get()[short] },
    selection: { anchor: head - short.length + snippets.get()[short].length },
  });
  return true;
}

function marksOver(
  view: EditorView,
  specOf: (index: number, text: string) => object | undefined,
): DecorationSet {
  const ranges: Range<Decoration>[] = [];
  tokenize(view.state.doc.toString()).forEach(({ offset, text }, index) => {
    const spec = specOf(index, text);
    if (spec) ranges.push(Decoration.mark(spec).range(offset, offset + text.length));
  });
  return Decoration.set(ranges);
}

/** `aligned` must be the words of the text as it now stands. */
export function showWords(view: EditorView, aligned: readonly AlignedWord[]): void {
  const lookOf = ({ kind, label, confidence }: AlignedWord): string =>
    kind !== 'word'
      ? 'aside'
      : label === 'omitted'
        ? 'unfound'
        : (confidence ?? 1) < DOUBTFUL_CONFIDENCE
          ? 'doubtful'
          : label;
  const all = marksOver(
    view,
    (index) => aligned[index] && { class: lookOf(aligned[index]), word: aligned[index], index },
  );
  // An element for every plain word would slow the typing in a long text.
  const marked = all.update({ filter: (_from, _to, { spec }) => spec.class !== 'read' });
  view.dispatch({ effects: [words.replace.of(all), looks.replace.of(marked)] });
}

export interface Placed {
  readonly from: number;
  readonly to: number;
  readonly word: AlignedWord;
  readonly index: number;
}

/** The aligned words that touch a stretch of the text, where they now stand. */
export function wordsIn({ state }: EditorView, start = 0, end = state.doc.length): Placed[] {
  const found: Placed[] = [];
  state
    .field(words.field)
    .between(
      start,
      end,
      (from, to, { spec }) => void found.push({ from, to, word: spec.word, index: spec.index }),
    );
  return found.sort((a, b) => a.from - b.from);
}

export function lightWord(view: EditorView, index: number): void {
  const found = wordsIn(view).find((placed) => placed.index === index);
  view.dispatch({
    effects: playing.replace.of(
      found
        ? Decoration.set(Decoration.mark({ class: 'playing' }).range(found.from, found.to))
        : Decoration.none,
    ),
  });
}

export function setOverrides(view: EditorView, overrides: readonly Override[]): void {
  const byIndex = new Map(overrides.map((override) => [override.index, override]));
  view.dispatch({
    effects: overridden.replace.of(
      marksOver(view, (index) => (byIndex.has(index) ? { override: byIndex.get(index) } : undefined)),
    ),
  });
}

/** An override follows its word through edits, and goes when the word is deleted or split. */
export function currentOverrides({ state }: EditorView): Override[] {
  const marks = state.field(overridden.field);
  const found = new Map<number, Override>();
  const tokens = marks.size > 0 ? tokenize(state.doc.toString()) : [];
  let index = 0;
  for (const cursor = marks.iter(); cursor.value; cursor.next()) {
    while (index < tokens.length && tokens[index].offset + tokens[index].text.length < cursor.to) index++;
    if (tokens[index]?.offset <= cursor.from) found.set(index, { ...cursor.value.spec.override, index });
  }
  return [...found.values()];
}

/** Puts a convention at the caret, or around the selection where it has a `wrapped` form. */
export function insertConvention(view: EditorView, alone: string, wrapped?: string): void {
  const { from, to, empty } = view.state.selection.main;
  const [before, after] = [view.state.sliceDoc(Math.max(0, from - 1), from), view.state.sliceDoc(to, to + 1)];
  const spaced = `${/\S/.test(before) && alone !== '-' ? ' ' : ''}${alone}${after === ' ' ? '' : ' '}`;
  view.dispatch(
    view.state.replaceSelection(
      empty
        ? spaced
        : wrapped
          ? `[${wrapped}: ${view.state.sliceDoc(from, to)}]`
          : `${view.state.sliceDoc(from, to)}${alone === '-' ? '' : ' '}${alone}`,
    ),
  );
  view.focus();
}
