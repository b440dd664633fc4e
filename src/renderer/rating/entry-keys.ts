import type { Trait } from '../../core/rating/rubric';
import { type EntryEvent, type ScoreEntry } from './score-entry';

const EDITING_KEYS: Readonly<Record<string, EntryEvent>> = {
  Backspace: { kind: 'backspace' },
  Delete: { kind: 'clear' },
  ArrowDown: { kind: 'move', by: 1 },
  ArrowUp: { kind: 'move', by: -1 },
};

export function isScoreCharacter(key: string): boolean {
  return /^[\d.,-]$/.test(key);
}

/** What a key does to the scores, as `chordOf` names it. Null leaves it to the shortcuts and the browser. */
export function eventOfKey(traits: readonly Trait[], entry: ScoreEntry, key: string): EntryEvent | null {
  if (isScoreCharacter(key)) return { kind: 'character', character: key };
  if (Object.hasOwn(EDITING_KEYS, key)) return EDITING_KEYS[key];

  // Escape takes back what is being typed, but never a score that was settled before.
  const { typedInto } = entry;
  if (typedInto === null) return null;
  if (key === 'Escape') return { kind: 'clear' };

  // Enter ends a score before it submits, or a revision would be stored while its later traits hold their old scores.
  const endsScore = key === 'Tab' || key === 'Enter';
  return endsScore && typedInto < traits.length - 1 ? { kind: 'finish' } : null;
}
