import { useEffect, useRef, type ReactNode } from 'react';
import { isNoteOn } from '../../core/rating/notes';
import { Button } from '../ui/Button';
import { TextField } from '../ui/fields';
import { formatClock } from '../ui/format';
import type { RatingInProgress } from './useRatingDraft';

interface Props {
  readonly rating: RatingInProgress;
  onSeek(seconds: number): void;
}

/** A rater's notes on moments of the recording that is in the player. One that has just been pinned takes the focus. */
export function PinnedNotes({ rating: { form, change, playingToken }, onSeek }: Props): ReactNode {
  const { notes } = form;
  const countOnScreen = useRef(notes.length);
  useEffect(() => {
    countOnScreen.current = notes.length;
  });

  const shown = [...notes.entries()].filter(([, note]) => isNoteOn(note, playingToken));
  return shown.map(([index, note]) => (
    <div className="row" key={index}>
      <Button kind="quiet" onPress={() => onSeek(note.time)}>
        {formatClock(note.time, 1)}
      </Button>
      <TextField
        label={`Note at ${formatClock(note.time, 1)}`}
        hidesLabel
        autoFocus={index >= countOnScreen.current && note.text === ''}
        value={note.text}
        onChange={(text) => change({ notes: notes.with(index, { ...note, text }) })}
      />
      <Button
        kind="quiet"
        label="Remove the note"
        onPress={() => change({ notes: notes.toSpliced(index, 1) })}
      >
        ×
      </Button>
    </div>
  ));
}
