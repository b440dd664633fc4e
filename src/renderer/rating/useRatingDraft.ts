import { useEffect, useEffectEvent, useRef, useState } from 'react';
import type { RatingFormValues } from '../../main/round/ratings/form';
import { call, type CallInput } from '../api/call';
import { createCoalescingQueue } from '../api/coalescing-queue';
import type { Transport } from '../player/transport';
import { joinPlayed, timesSince } from './form-times';

const EMPTY_FORM: RatingFormValues = {
  scores: {},
  code: null,
  comment: '',
  notes: [],
  isFlagged: false,
  secondsSpent: 0,
  secondsHeard: 0,
  played: {},
};

/** A rating that is being made. */
export interface RatingInProgress {
  readonly form: RatingFormValues;
  /** The rating that this one would replace. */
  readonly stored: RatingFormValues | null;
  /** Whether the form says something else than the stored rating. */
  readonly isChanged: boolean;
  /** Changes to the stored rating that were begun at another time. They are offered until the form is changed. */
  readonly abandonedDraft: RatingFormValues | null;
  /** The response that is in the player. */
  readonly playingToken: string;
  change(changes: Partial<RatingFormValues>): void;
  /** Gives `send` the form with its times, once every draft of it is on disk. Nothing changes it meanwhile. */
  submit<Result>(send: (form: RatingFormValues) => Promise<Result>): Promise<Result>;
  isSending(): boolean;
  /** Takes back every change. */
  reset(): void;
}

interface DraftOptions {
  /** The response under which every change is saved at once. With null, no draft is kept. */
  readonly draftToken: string | null;
  /** The version of the rubric that is on screen. The form must start anew when that changes. */
  readonly rubricId: string;
  readonly stored: RatingFormValues | null;
  readonly draft: RatingFormValues | null;
  readonly playing: { readonly token: string; readonly transport: Transport };
  /** Saves the draft as the recording plays too, so that nobody has to listen twice. */
  readonly savesListening?: boolean;
}

/** The form opens on the stored rating, or else on the draft. Times and listening are added to those that it has. */
export function useRatingDraft(options: DraftOptions): RatingInProgress {
  const { draftToken, rubricId, stored, draft, playing, savesListening } = options;
  const [edited, setEdited] = useState<RatingFormValues | null>(null);
  const form = edited ?? stored ?? draft ?? EMPTY_FORM;
  const [opening] = useState({ time: Date.now(), form });
  const [drafts] = useState(() =>
    createCoalescingQueue((input: CallInput<'rate.draft'>) => call('rate.draft', input)),
  );
  const played = useRef(form.played);
  const stage = useRef<'open' | 'sending' | 'sent'>('open');

  function withTimes(values: RatingFormValues): RatingFormValues {
    const secondsOpen = (Date.now() - opening.time) / 1000;
    return { ...values, ...timesSince(opening.form, played.current, secondsOpen) };
  }

  function saveDraft(values: RatingFormValues): void {
    if (draftToken !== null) drafts.offer({ token: draftToken, rubricId, form: withTimes(values) });
  }

  const { playedSeconds } = playing.transport;
  const notePlayed = useEffectEvent(() => {
    played.current = joinPlayed(played.current, playing.token, playedSeconds.get());
    // The recording may play on after the rating is sent, which must not bring its draft back.
    if (savesListening && stage.current === 'open') saveDraft(form);
  });
  useEffect(() => playedSeconds.subscribe(() => notePlayed()), [playedSeconds]);

  const differsFromStored = (values: RatingFormValues | null): boolean =>
    values !== null && stored !== null && !isSameJudgement(values, stored);
  return {
    form,
    stored,
    isChanged: differsFromStored(edited),
    abandonedDraft: edited === null && differsFromStored(draft) ? draft : null,
    playingToken: playing.token,
    isSending: () => stage.current === 'sending',
    reset: () => setEdited(null),
    change(changes) {
      if (stage.current === 'sending') return;
      const changed = { ...form, ...changes };
      setEdited(changed);
      saveDraft(changed);
    },
    async submit(send) {
      stage.current = 'sending';
      try {
        await drafts.flush();
        const result = await send(withTimes(form));
        stage.current = 'sent';
        return result;
      } catch (error) {
        stage.current = 'open';
        throw error;
      }
    },
  };
}

/** Whether two forms say the same, however long each took. */
function isSameJudgement(a: RatingFormValues, b: RatingFormValues): boolean {
  const judgementOf = ({ scores, code, comment, notes, isFlagged }: RatingFormValues): string =>
    JSON.stringify([
      code ?? Object.entries(scores).sort(),
      comment,
      notes.map(({ time, text }) => [time, text]),
      isFlagged,
    ]);
  return judgementOf(a) === judgementOf(b);
}
