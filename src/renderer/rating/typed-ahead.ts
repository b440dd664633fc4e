import { createContext, useEffect, useState } from 'react';
import { chordOf } from '../keys/chords';
import { useKeyDown } from '../keys/useShortcuts';
import { isScoreCharacter } from './entry-keys';

/**
 * Keeps the scores that are typed between leaving one form and seeing the next, which they are meant for. Were the 7 of
 * 75 lost, the 5 would pass for the score. An Enter that is kept ends a score, but never submits.
 */
export interface TypedAhead {
  /** Keeps keys from now on, after any that it has. */
  start(): void;
  /** Gives the keys that were kept, and keeps no more. */
  take(): readonly string[];
  /** Returns whether the key was kept. */
  offer(press: KeyboardEvent): boolean;
}

const EDITING_KEYS = ['Tab', 'Enter', 'Backspace', 'Escape'];

function createTypedAhead(): TypedAhead {
  let keys: string[] | null = null;
  return {
    start() {
      keys ??= [];
    },
    take() {
      const kept = keys ?? [];
      keys = null;
      return kept;
    },
    offer(press) {
      const key = chordOf(press);
      if (keys === null || !(isScoreCharacter(key) || EDITING_KEYS.includes(key))) return false;
      if (!press.repeat) keys.push(key);
      return true;
    },
  };
}

/** A screen that shows one form after another gives its forms this. */
export const TypedAheadContext = createContext(createTypedAhead());

/** `shown` names what is on screen, and is null while that is on its way. Keys that it has no form for are dropped. */
export function useTypedAhead(shown: string | null): TypedAhead {
  const [typedAhead] = useState(createTypedAhead);
  useKeyDown(typedAhead.offer);
  // A form's own effects have run before this one.
  useEffect(() => {
    if (shown !== null) typedAhead.take();
  }, [shown, typedAhead]);
  return typedAhead;
}
