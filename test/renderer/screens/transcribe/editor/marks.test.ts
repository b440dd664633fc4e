import { history, redo, undo } from '@codemirror/commands';
import { EditorState } from '@codemirror/state';
import { expect, test } from 'vitest';
import {
  MARK_EXTENSIONS,
  markAlignedWords,
  markedWords,
  markOverrides,
  mergeOverrides,
  overridesIn,
} from '../../../../../src/renderer/screens/transcribe/editor/marks';
import { alignedWords } from '../../../support';

const TEXT = 'we went home';
const OVERRIDE_OF_WENT = { index: 1, label: 'mispronounced' };

function afterEdit(changes) {
  const blank = EditorState.create({ doc: TEXT, extensions: MARK_EXTENSIONS });
  const marked = blank.update(
    markAlignedWords(blank, alignedWords(TEXT)),
    markOverrides(blank, [OVERRIDE_OF_WENT]),
  ).state;
  return marked.update({ changes }).state;
}

test('an aligned word keeps its time while text is typed before it', () => {
  const state = afterEdit({ from: 0, insert: 'then ' });
  expect(markedWords(state, 9, 9)).toMatchObject([
    { from: 8, to: 12, word: { text: 'went', time: { start: 1 } } },
  ]);
});

test('an override follows its word to its new place', () => {
  const state = afterEdit({ from: 0, insert: 'and then ' });
  expect(overridesIn(state)).toEqual([{ ...OVERRIDE_OF_WENT, index: 3 }]);
});

test('an override goes when its word is deleted or split', () => {
  expect(overridesIn(afterEdit({ from: 3, to: 8 }))).toEqual([]);
  expect(overridesIn(afterEdit({ from: 5, insert: ' ' }))).toEqual([]);
});

test("a word's new time does not undo its label", () => {
  const time = { start: 1, end: 2 };
  expect(mergeOverrides([OVERRIDE_OF_WENT], [{ index: 1, time }])).toEqual([{ ...OVERRIDE_OF_WENT, time }]);
});

test('undo takes back an override before the typing that came before it, and brings back one that went with its word', () => {
  let state = EditorState.create({ doc: TEXT, extensions: [MARK_EXTENSIONS, history()] });
  function dispatch(transaction) {
    state = transaction.state;
  }
  const run = (command) => command({ state, dispatch });
  const retimed = { index: 2, time: { start: 1, end: 1.5 } };
  state = state.update({ changes: { from: 0, insert: 'so ' } }).state;
  state = state.update(markOverrides(state, [retimed])).state;

  run(undo);
  expect(state.doc.toString()).toBe('so we went home');
  expect(overridesIn(state)).toEqual([]);
  run(redo);
  expect(overridesIn(state)).toEqual([retimed]);

  for (let end = 10; end > 6; end--) {
    state = state.update({ changes: { from: end - 1, to: end }, userEvent: 'delete.backward' }).state;
  }
  expect(overridesIn(state)).toEqual([]);
  run(undo);
  expect(state.doc.toString()).toBe('so we went home');
  expect(overridesIn(state)).toEqual([retimed]);
});
