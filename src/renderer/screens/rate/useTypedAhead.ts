import { useRef } from 'react';
import { chordOf } from '../../keys/chords';
import { useKeyDown } from '../../keys/useShortcuts';
import { isScoreCharacter } from '../../rating/entry-keys';

interface TypedAhead {
  start(): void;
  /** Gives the keys that were kept, and keeps no more. */
  take(): readonly string[];
}

/**
 * Keeps the scores that are typed between submitting one rating and seeing the next form, which they are meant for.
 * Were the 7 of 75 lost, the 5 would pass for the score. Enter is kept only between scores, and never submits.
 */
export function useTypedAhead(): TypedAhead {
  const keys = useRef<string[]>(null);

  useKeyDown((press) => {
    const key = chordOf(press);
    const isEntryKey = isScoreCharacter(key) || ['Tab', 'Enter', 'Backspace', 'Escape'].includes(key);
    if (keys.current === null || !isEntryKey) return false;
    if (!press.repeat) keys.current.push(key);
    return true;
  });

  return {
    start() {
      keys.current ??= [];
    },
    take() {
      const kept = keys.current ?? [];
      keys.current = null;
      return kept;
    },
  };
}
