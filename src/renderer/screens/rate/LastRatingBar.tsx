import type { ReactNode } from 'react';
import { describeRating } from '../../../core/rating/rubric';
import { Button } from '../../ui/Button';
import type { LastRating } from './useRatingQueue';

interface Props {
  readonly rating: LastRating;
  onReopen(bundle: string): void;
}

/** Submitting moves on at once, so this is where a rater sees what was stored. */
export function LastRatingBar({ rating: { form, bundle }, onReopen }: Props): ReactNode {
  return (
    <div className="last-rating" role="status" aria-label="Your last rating">
      <span className="faint">Last stored</span>
      <b>{describeRating(form)}</b>
      {bundle !== null && (
        <Button kind="quiet" onPress={() => onReopen(bundle)} shortcut="reopen">
          Reopen
        </Button>
      )}
    </div>
  );
}
