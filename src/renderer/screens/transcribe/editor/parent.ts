/** The revision that the editor's text began from. It is part of the editor's state, so that undo takes it back with the text. */
import { invertedEffects } from '@codemirror/commands';
import {
  StateEffect,
  StateField,
  type EditorState,
  type Extension,
  type Transaction,
} from '@codemirror/state';

export const setParent = StateEffect.define<string | null>();

const parentField = StateField.define<string | null>({
  create: () => null,
  update(parent, { effects }) {
    const change = effects.findLast((effect) => effect.is(setParent));
    return change ? change.value : parent;
  },
});

function undoingParent({ effects, startState }: Transaction): StateEffect<string | null>[] {
  return effects.some((effect) => effect.is(setParent)) ? [setParent.of(parentIn(startState))] : [];
}

export function parentExtension(parent: string | null): Extension {
  return [parentField.init(() => parent), invertedEffects.of(undoingParent)];
}

export function parentIn(state: EditorState): string | null {
  return state.field(parentField);
}
