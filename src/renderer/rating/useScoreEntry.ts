import { use, useEffect, useEffectEvent, useRef, useState, type RefObject } from 'react';
import type { Trait } from '../../core/rating/rubric';
import { chordOf } from '../keys/chords';
import { useKeyDown } from '../keys/useShortcuts';
import { eventOfKey, isScoreCharacter } from './entry-keys';
import {
  applyEvent,
  openEntry,
  scoresOf,
  showingScores,
  type EntryEvent,
  type ScoreEntry,
} from './score-entry';
import { TypedAheadContext } from './typed-ahead';
import type { RatingInProgress } from './useRatingDraft';

interface ScoreEntryControls {
  readonly entry: ScoreEntry;
  /** For the element that holds the traits' boxes. */
  readonly container: RefObject<HTMLDivElement | null>;
  /** Applies an event, and puts the focus in the box of the trait that is then marked. */
  send(event: EntryEvent): void;
}

/** Keeps the form's scores equal to those on screen. */
export function useScoreEntry(
  traits: readonly Trait[],
  { form, change, isSending }: RatingInProgress,
): ScoreEntryControls {
  const [typed, setTyped] = useState(() => openEntry(traits, form.scores));
  const entry = showingScores(traits, typed, form.scores);
  const container = useRef<HTMLDivElement>(null);
  const [focusRequests, setFocusRequests] = useState(0);

  function moveTo(next: ScoreEntry): void {
    if (isSending()) return;
    setTyped(next);
    setFocusRequests(focusRequests + 1);
    if (next.texts !== entry.texts) change({ scores: scoresOf(traits, next), code: null });
  }

  const focusMarkedBox = useEffectEvent(() => {
    const box = container.current?.querySelectorAll<HTMLInputElement>('.score-box')[entry.marked];
    if (!box) return;
    box.focus();
    // As in any field, the text is selected while the next key would take its place.
    const { length } = box.value;
    box.setSelectionRange(entry.typedInto === entry.marked ? length : 0, length);
  });
  useEffect(() => {
    if (focusRequests > 0) focusMarkedBox();
  }, [focusRequests]);

  const typedAhead = use(TypedAheadContext);
  const enterTypedAhead = useEffectEvent(() => {
    let next = entry;
    for (const key of typedAhead.take()) {
      const event = eventOfKey(traits, next, key);
      if (event) next = applyEvent(traits, next, event);
    }
    if (next !== entry) moveTo(next);
  });
  useEffect(() => enterTypedAhead(), []);

  useKeyDown((press) => {
    const key = chordOf(press);
    const event = isSending() ? null : eventOfKey(traits, entry, key);
    if (!event) return false;

    // A held digit must not score one trait after another.
    const isHeldDigit = press.repeat && isScoreCharacter(key);
    if (!isHeldDigit) moveTo(applyEvent(traits, entry, event));
    return true;
  });

  return { entry, container, send: (event) => moveTo(applyEvent(traits, entry, event)) };
}
