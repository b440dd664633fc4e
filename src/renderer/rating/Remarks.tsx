import type { KeyboardEvent, ReactNode } from 'react';
import { chordOf } from '../keys/chords';
import { TextField } from '../ui/fields';
import { PinnedNotes } from './PinnedNotes';
import type { RatingInProgress } from './useRatingDraft';

interface Props {
  readonly rating: RatingInProgress;
  onSeek(seconds: number): void;
  /** The rater wants to go back to the scores. */
  onLeave(): void;
  onSubmit(): void;
}

/** The pinned notes and the comment. Esc leaves them, and Enter leaves a note. In an empty comment, Enter still submits. */
export function Remarks({ rating, onSeek, onLeave, onSubmit }: Props): ReactNode {
  const { form, change } = rating;

  function handleKey(event: KeyboardEvent): void {
    const { target, nativeEvent } = event;
    const key = nativeEvent.isComposing ? null : chordOf(nativeEvent);
    if (key === 'Escape' || (key === 'Enter' && target instanceof HTMLInputElement)) onLeave();
    if (key === 'Enter' && target instanceof HTMLTextAreaElement && form.comment === '') {
      event.preventDefault();
      onSubmit();
    }
  }

  return (
    <div className="rating-remarks" onKeyDownCapture={handleKey}>
      <PinnedNotes rating={rating} onSeek={onSeek} />
      <TextField
        label="Comment"
        hidesLabel
        placeholder="Comment"
        rows={2}
        value={form.comment}
        onChange={(comment) => change({ comment })}
      />
    </div>
  );
}
