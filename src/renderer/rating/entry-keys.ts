import type { Trait } from '../../core/rating/rubric';
import { firstUnscored, takesOneKey, type EntryEvent, type ScoreEntry } from './score-entry';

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

  if (typedInto === traits.length - 1) return null;
  if (key === 'Tab') return { kind: 'finish' };

  // Enter ends a score of several keys, so that it does not submit while the later traits hold their old scores.
  const isUnfinished = !takesOneKey(traits[typedInto].scale) || firstUnscored(traits, entry) !== null;
  return key === 'Enter' && isUnfinished ? { kind: 'finish' } : null;
}
