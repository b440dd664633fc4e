import { use, type ReactNode } from 'react';
import { call } from '../../api/call';
import { runAction } from '../../api/notices';
import { useSession } from '../../api/queries';
import type { Transport } from '../../player/transport';
import { RatingFormView } from '../../rating/RatingFormView';
import { TypedAheadContext } from '../../rating/typed-ahead';
import { useRatingDraft } from '../../rating/useRatingDraft';
import { currentOverlay } from '../../state/navigation';
import { LinkButton } from '../../ui/Button';
import { MenuButton } from '../../ui/MenuButton';
import { anchorMenuItems } from './anchor-items';
import type { ResponseInReview } from './types';

interface Props {
  readonly response: ResponseInReview;
  readonly rubric: NonNullable<ResponseInReview['rubric']>;
  readonly transport: Transport;
  /** Submitting then adjudicates. */
  readonly isDisputed: boolean;
  onDone(): void;
  /** Given if the response came after its speaker's total was locked. */
  onAppeal?(): void;
}

/** The scores in this form can be a rating, a ruling, or the agreed scores of an anchor. */
export function StaffRatingPanel({
  response,
  rubric,
  transport,
  isDisputed,
  onDone,
  onAppeal,
}: Props): ReactNode {
  const { id, token, draft, ratings, machine, anchor, result } = response;
  const person = useSession()?.user.id ?? null;
  const ownRating = ratings.findLast(({ rater, isOutdated }) => rater === person && !isOutdated);
  const hasRuled = ratings.findLast(({ purpose }) => purpose === 'adjudication')?.rater === person;
  const typedAhead = use(TypedAheadContext);
  const rating = useRatingDraft({
    draftToken: person === null ? null : token,
    rubricId: rubric.id,
    // A ruling starts from nothing, so that no stray Enter makes one of the adjudicator's own rating.
    stored: isDisputed ? null : (ownRating ?? null),
    draft,
    playing: { token, transport },
  });

  function submitAs(purpose: 'live' | 'adjudication'): void {
    if (person === null) {
      currentOverlay.set({ name: 'sign-in' });
      return;
    }
    typedAhead.start();
    runAction(async () => {
      try {
        await rating.submit((form) => call('responses.rate', { id, purpose, form, rubricId: rubric.id }));
      } catch (error) {
        typedAhead.take();
        throw error;
      }
      onDone();
      return `Saved the ${purpose === 'live' ? 'rating' : 'ruling'} of ${id}.`;
    });
  }

  function submit(): void {
    const isStoredAlready = rating.stored !== null && !rating.isChanged;
    if (isStoredAlready) onDone();
    else submitAs(isDisputed || hasRuled ? 'adjudication' : 'live');
  }

  const firstSubmitLabel = isDisputed ? 'Adjudicate' : 'Submit';
  const moreItems = {
    'Adjudicate with these scores': () => submitAs('adjudication'),
    ...anchorMenuItems(id, rating.form),
  };
  return (
    <>
      {anchor && <p className="warning">{`Used for ${anchor.purpose}.`}</p>}
      {!anchor && isDisputed && <p className="warning">{`To be settled. ${result.method}`}</p>}
      {onAppeal && (
        <p className="warning">
          It came after the speaker's total was locked.{' '}
          <LinkButton onPress={onAppeal}>Take it in on appeal</LinkButton>
        </p>
      )}
      <RatingFormView
        rubric={rubric}
        rating={rating}
        transport={transport}
        machineScores={machine.scores}
        submitLabel={hasRuled ? 'Change your ruling' : firstSubmitLabel}
        onSubmit={submit}
      >
        <MenuButton label="More" items={moreItems} />
      </RatingFormView>
    </>
  );
}
