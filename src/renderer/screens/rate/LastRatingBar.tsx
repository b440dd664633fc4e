import type { ReactNode } from 'react';
import { describeRating } from '../../../core/rating/rubric';
import { useShortcuts } from '../../keys/useShortcuts';
import { Button } from '../../ui/Button';
import type { LastRating } from './useRatingQueue';

interface Props {
  readonly rating: LastRating;
  onReopen(bundle: string): void;
}

/** Submitting moves on at once, so this is where a rater sees what was stored. */
export function LastRatingBar({ rating: { form, bundle }, onReopen }: Props): ReactNode {
  function reopen(): void {
    if (bundle !== null) onReopen(bundle);
  }
  useShortcuts({ reopen });

  return (
    <div className="last-rating" role="status" aria-label="Your last rating">
      <span className="faint">Last stored</span>
      <b>{describeRating(form)}</b>
      {bundle !== null && (
        <Button kind="quiet" onPress={reopen} shortcut="reopen">
          Reopen
        </Button>
      )}
    </div>
  );
}
