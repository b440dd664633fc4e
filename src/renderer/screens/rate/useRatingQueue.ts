import type { UseQueryResult } from '@tanstack/react-query';
import { useRef, useState, type RefObject } from 'react';
import type { ScoresOrCode } from '../../../core/rating/rubric';
import { call } from '../../api/call';
import { dismissNotice, showError } from '../../api/notices';
import { queryClient, useCall } from '../../api/queries';
import { useShortcuts } from '../../keys/useShortcuts';
import { useTypedAhead, type TypedAhead } from '../../rating/typed-ahead';
import type { RatingInProgress } from '../../rating/useRatingDraft';
import type { RatingQueueView, SubmissionFeedback, TaskToRate } from './types';

/** A rating that is stored. `bundle` is null where it cannot be reopened. */
export interface LastRating {
  readonly form: ScoresOrCode;
  readonly bundle: string | null;
}

/** A rater's way through their queue. */
export interface RatingQueue {
  readonly query: UseQueryResult<RatingQueueView>;
  /** What is on screen from Submit until the rater goes on, whatever is fetched meanwhile. */
  readonly held: RatingQueueView | null;
  /** Set once the rating is saved, if there is anything to show before going on. */
  readonly feedback: SubmissionFeedback | null;
  readonly lastRating: LastRating | null;
  /** Goes up whenever the rater goes on, so that no form outlasts its rating. */
  readonly turn: number;
  readonly isRevising: boolean;
  readonly typedAhead: TypedAhead;
  submit(task: TaskToRate, rating: RatingInProgress): void;
  goOn(): void;
  reopen(bundle: string): void;
}

export function useRatingQueue(): RatingQueue {
  const [position, setPosition] = useState<{ turn: number; revised?: string }>({ turn: 0 });
  const [sent, setSent] = useState<{ view: RatingQueueView | null; feedback?: SubmissionFeedback } | null>(
    null,
  );
  const [justStored, setJustStored] = useState<LastRating | null>(null);
  const query = useCall('rate.next', { bundle: position.revised });
  const typedAhead = useTypedAhead(query.isPending ? null : String(position.turn));
  const lastRating = justStored ?? query.data?.recent.at(0) ?? null;
  const reopensAtOnce = useReopenKey(sent !== null && !sent.feedback, () => {
    if (!lastRating?.bundle) return;
    typedAhead.start();
    show(lastRating.bundle);
  });

  function show(revised?: string): void {
    setPosition(({ turn }) => ({ turn: turn + 1, revised }));
    setSent(null);
  }

  /** If the rater has meanwhile asked for the rating that was just stored, that comes next. */
  async function goOn(storedBundle: string | null = null): Promise<void> {
    typedAhead.start();
    if (position.revised === undefined) await fetchQueue();
    const reopened = reopensAtOnce.current ? storedBundle : null;
    // The same revision again is the same query, which must be fetched anew.
    if (reopened === position.revised) await fetchQueue();
    show(reopened ?? undefined);
  }

  async function send(task: TaskToRate, rating: RatingInProgress): Promise<void> {
    const view = query.data ?? null;
    setSent({ view });
    reopensAtOnce.current = false;
    typedAhead.start();
    await rating.submit(async (form) => {
      const feedback = await call('rate.submit', { bundle: task.bundle, form });
      dismissNotice();
      const bundle = task.isCalibration ? null : task.bundle;
      setJustStored({ form, bundle });
      if (!feedback.agreed && !feedback.revealed) return goOn(bundle);

      typedAhead.take();
      setSent({ view, feedback });
    });
  }

  function recover(error: unknown): void {
    typedAhead.take();
    setSent(null);
    showError(error);
    // The rubric may have changed meanwhile, or the work may have been withdrawn.
    void fetchQueue();
  }

  return {
    query,
    held: sent?.view ?? null,
    feedback: sent?.feedback ?? null,
    lastRating,
    turn: position.turn,
    isRevising: position.revised !== undefined,
    submit: (task, rating) => void send(task, rating).catch(recover),
    goOn: () => void goOn(),
    reopen: show,
    typedAhead,
  };
}

/** While a rating is being sent, the key means that one, so the wish is only noted. */
function useReopenKey(isBeingSent: boolean, reopenLast: () => void): RefObject<boolean> {
  const isWished = useRef(false);
  useShortcuts({
    reopen() {
      if (isBeingSent) isWished.current = true;
      else reopenLast();
    },
  });
  return isWished;
}

function fetchQueue(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: ['rate.next'] });
}
