import { invertedEffects } from '@codemirror/commands';
import {
  StateEffect,
  StateField,
  type EditorState,
  type Range,
  type StateEffectType,
  type Transaction,
  type TransactionSpec,
} from '@codemirror/state';
import { Decoration, EditorView, type DecorationSet } from '@codemirror/view';
import type { AlignedWord, WordOverride } from '../../../../core/alignment/timeline';
import { tokenize } from '../../../../core/text/tokens';
import { isDoubtfulWord } from '../../../player/shading';
import type { TranscriptInEditor } from '../types';

/** A set of marks that move with the text as it is edited. */
interface MarkLayer {
  readonly field: StateField<DecorationSet>;
  readonly replace: StateEffectType<DecorationSet>;
}

function defineLayer({ isDrawn }: { isDrawn: boolean }): MarkLayer {
  const replace = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(marks, { effects, changes }) {
      // Undoing several edits at once brings a replacement for each, and the last is from before them all.
      const replacement = effects.findLast((effect) => effect.is(replace));
      return replacement?.value ?? marks.map(changes);
    },
    provide: (self) => (isDrawn ? EditorView.decorations.from(self) : []),
  });
  return { field, replace };
}

const wordLayer = defineLayer({ isDrawn: false });
const shadingLayer = defineLayer({ isDrawn: true });
const playingLayer = defineLayer({ isDrawn: true });
const overrideLayer = defineLayer({ isDrawn: false });

/** What an editor needs among its extensions for the functions here to work. */
export const MARK_EXTENSIONS = [
  wordLayer.field,
  shadingLayer.field,
  playingLayer.field,
  overrideLayer.field,
  invertedEffects.of(undoingOverrides),
];

/** Undo brings back the overrides as they were, whether they were changed by hand or went with their words. */
function undoingOverrides(transaction: Transaction): StateEffect<DecorationSet>[] {
  const before = transaction.startState.field(overrideLayer.field);
  const mayDiffer = changesOverrides(transaction) || (transaction.docChanged && before.size > 0);
  return mayDiffer ? [overrideLayer.replace.of(before)] : [];
}

export function changesOverrides({ effects }: Transaction): boolean {
  return effects.some((effect) => effect.is(overrideLayer.replace));
}

/** Marks each token of the text for which `specOf` gives something. */
function markTokens(state: EditorState, specOf: (index: number) => object | undefined): DecorationSet {
  const ranges: Range<Decoration>[] = [];
  for (const [index, { offset, text }] of tokenize(state.doc.toString()).entries()) {
    const spec = specOf(index);
    if (spec) ranges.push(Decoration.mark(spec).range(offset, offset + text.length));
  }
  return Decoration.set(ranges);
}

/** An aligned word, with its index in the timeline and the place in the text where it now stands. */
export interface MarkedWord {
  readonly word: AlignedWord;
  readonly index: number;
  readonly from: number;
  readonly to: number;
}

/** `words` must be those of the text as it now stands. */
export function markAlignedWords(state: EditorState, words: readonly AlignedWord[]): TransactionSpec {
  const all = markTokens(state, (index) => {
    const word = words[index];
    return word && { class: shadingClass(word), word, index };
  });
  // An element for every plain word would slow the typing in a long text.
  const shaded = all.update({ filter: (_from, _to, { spec }) => spec.class !== 'read' });
  return { effects: [wordLayer.replace.of(all), shadingLayer.replace.of(shaded)] };
}

function shadingClass(word: AlignedWord): string {
  if (word.kind !== 'word') return 'aside';
  if (word.label === 'omitted') return 'unfound';
  return isDoubtfulWord(word) ? 'doubtful' : word.label;
}

/** The aligned words that touch a stretch of the text, in order. */
export function markedWords(state: EditorState, start = 0, end = state.doc.length): MarkedWord[] {
  const words: MarkedWord[] = [];
  state.field(wordLayer.field).between(start, end, (from, to, { spec }) => {
    words.push({ word: spec.word, index: spec.index, from, to });
  });
  return words.sort((a, b) => a.from - b.from);
}

/** The words that touch the selection or the caret. */
export function selectedWords(state: EditorState): MarkedWord[] {
  const { from, to } = state.selection.main;
  return markedWords(state, from, to);
}

/** Highlights the word with this index, or none if there is no such word. */
export function markPlayingWord(state: EditorState, index: number): TransactionSpec {
  const playing = markedWords(state).find((word) => word.index === index);
  const ranges = playing ? [Decoration.mark({ class: 'playing' }).range(playing.from, playing.to)] : [];
  return { effects: playingLayer.replace.of(Decoration.set(ranges)) };
}

/** Ties these overrides to their words, in place of any others. */
export function markOverrides(state: EditorState, overrides: readonly WordOverride[]): TransactionSpec {
  const specs = new Map(overrides.map((override) => [override.index, { override }]));
  const marks = markTokens(state, (index) => specs.get(index));
  return { effects: overrideLayer.replace.of(marks) };
}

/** An override follows its word through edits, and goes when the word is deleted or split. */
export function overridesIn(state: EditorState): WordOverride[] {
  const marks = state.field(overrideLayer.field);
  if (marks.size === 0) return [];

  const tokens = tokenize(state.doc.toString());
  const endOf = (index: number): number => tokens[index].offset + tokens[index].text.length;
  const overrides = new Map<number, WordOverride>();
  let index = 0;
  for (const mark = marks.iter(); mark.value; mark.next()) {
    while (index < tokens.length && endOf(index) < mark.to) index++;
    const isWithinOneToken = index < tokens.length && tokens[index].offset <= mark.from;
    if (isWithinOneToken) overrides.set(index, { ...mark.value.spec.override, index });
  }
  return [...overrides.values()];
}

/** A change keeps whatever else its word's override holds, so that a new time does not undo a label. */
export function mergeOverrides(
  overrides: readonly WordOverride[],
  changes: readonly WordOverride[],
): WordOverride[] {
  const byIndex = new Map(overrides.map((override) => [override.index, override]));
  for (const change of changes) byIndex.set(change.index, { ...byIndex.get(change.index), ...change });
  return [...byIndex.values()];
}

export function transcriptIn(state: EditorState): TranscriptInEditor {
  return { text: state.doc.toString(), overrides: overridesIn(state) };
}
