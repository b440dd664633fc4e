import type { ReactNode } from 'react';
import { describeRating } from '../../core/rating/rubric';
import { LinkButton } from '../ui/Button';
import type { RatingInProgress } from './useRatingDraft';

/** While a rating is revised, this keeps what is stored apart from what is only in the form. */
export function StoredRating({ rating }: { rating: RatingInProgress }): ReactNode {
  const { stored, isChanged, abandonedDraft, change } = rating;
  if (!stored) return null;

  if (abandonedDraft) {
    return (
      <p className="stored-rating">
        This is your stored rating. You began to change it, and did not submit that.{' '}
        <LinkButton onPress={() => change(abandonedDraft)}>Take up your changes</LinkButton>
      </p>
    );
  }
  return (
    <p className="stored-rating">
      {isChanged ? `Stored until you submit: ${describeRating(stored)}.` : 'This is your stored rating.'}
    </p>
  );
}
