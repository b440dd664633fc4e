import { useEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import type { Rubric } from '../../core/rating/rubric';
import type { ExplainedScore } from '../../main/scoring/explained-scores';
import { useShortcuts } from '../keys/useShortcuts';
import type { Transport } from '../player/transport';
import { Button } from '../ui/Button';
import { Checkbox, Select, TextField } from '../ui/fields';
import { stopBenchmark } from './benchmark-playback';
import { PinnedNotes } from './PinnedNotes';
import { firstUnscored } from './score-entry';
import { StoredRating } from './StoredRating';
import { TraitScales } from './TraitScales';
import type { RatingInProgress } from './useRatingDraft';
import { useScoreEntry } from './useScoreEntry';

interface Props {
  readonly rubric: Rubric;
  readonly rating: RatingInProgress;
  readonly transport: Transport;
  readonly machineScores?: readonly ExplainedScore[];
  /** Leaves out the levels' descriptions, where the rubric is shown beside the form. */
  readonly hidesLevels?: boolean;
  /** Leaves out the flag and the pinned notes, which an appeal does not keep. */
  readonly hidesMarks?: boolean;
  readonly submitLabel: string;
  /** Called only with a code, or with a score for every trait. */
  onSubmit(): void;
  /** Gives the keys that were typed for this form before it was on screen. */
  takeTypedAhead?(): readonly string[];
  /** Further buttons. */
  readonly children?: ReactNode;
}

export function RatingFormView(props: Props): ReactNode {
  const { rubric, rating, transport, hidesMarks } = props;
  const { form, change, playingToken } = rating;
  const { entry, container, send } = useScoreEntry(rubric.traits, rating, props.takeTypedAhead);
  const [asksForScores, setAsksForScores] = useState(false);
  useEffect(() => stopBenchmark, []);

  function submit(): void {
    if (rating.isSending()) return;
    const unscored = form.code === null ? firstUnscored(rubric.traits, entry) : null;
    // Whatever comes of it, the next digit does not add to the last.
    send({ kind: 'mark', trait: unscored ?? entry.marked });
    setAsksForScores(unscored !== null);
    if (unscored === null) props.onSubmit();
  }

  function chooseCode(code: string | null): void {
    send({ kind: 'mark', trait: 0 });
    change({ code });
  }

  /** After the last reason comes "Can be scored" again. */
  function chooseNextCode(): void {
    const position = form.code === null ? -1 : rubric.codes.indexOf(form.code);
    chooseCode(rubric.codes[position + 1] ?? null);
  }

  function pinNote(): void {
    const note = { token: playingToken, time: transport.time.get(), text: '' };
    change({ notes: [...form.notes, note] });
  }

  /** Esc leaves a note or the comment, and so does Enter where it starts no new line. */
  function leaveText({ key, target, nativeEvent }: KeyboardEvent): void {
    const isLeaving = key === 'Escape' || (key === 'Enter' && target instanceof HTMLInputElement);
    if (isLeaving && !nativeEvent.isComposing) send({ kind: 'mark', trait: entry.marked });
  }

  const toggleFlag = (): void => change({ isFlagged: !form.isFlagged });
  useShortcuts({ submit, code: chooseNextCode, ...(!hidesMarks && { flag: toggleFlag, pin: pinNote }) });

  const codeOptions = [
    { value: '', text: 'Can be scored' },
    ...rubric.codes.map((code) => ({ value: code, text: `Cannot: ${code}` })),
  ];
  return (
    <div className="rating-form" ref={container}>
      <StoredRating rating={rating} />
      <TraitScales
        rubric={rubric}
        form={form}
        entry={entry}
        asksForScores={asksForScores}
        machineScores={props.machineScores}
        hidesLevels={props.hidesLevels}
        onEvent={send}
      />
      <div className="row">
        <Select
          label="Cannot be scored"
          hidesLabel
          value={form.code ?? ''}
          onChange={(code) => chooseCode(code || null)}
          options={codeOptions}
        />
        {!hidesMarks && <Checkbox label="Flag" value={form.isFlagged} onChange={toggleFlag} />}
        {!hidesMarks && (
          <Button kind="quiet" onPress={pinNote}>
            Pin a note
          </Button>
        )}
      </div>
      <div className="rating-remarks" onKeyDownCapture={leaveText}>
        <PinnedNotes rating={rating} onSeek={transport.seek} />
        <TextField
          label="Comment"
          hidesLabel
          placeholder="Comment"
          rows={2}
          value={form.comment}
          onChange={(comment) => change({ comment })}
        />
      </div>
      <div className="row">
        <Button kind="primary" onPress={submit} shortcut="submit">
          {props.submitLabel}
        </Button>
        {props.children}
      </div>
    </div>
  );
}
