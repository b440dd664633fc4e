import { useEffect, useState, type ReactNode } from 'react';
import type { Rubric } from '../../core/rating/rubric';
import { Refusal } from '../../core/refusal';
import type { ExplainedScore } from '../../main/scoring/explained-scores';
import { showError } from '../api/notices';
import { useShortcuts } from '../keys/useShortcuts';
import type { Transport } from '../player/transport';
import { Button } from '../ui/Button';
import { Checkbox, Select } from '../ui/fields';
import { stopBenchmark } from './benchmark-playback';
import { Remarks } from './Remarks';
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
  /** Further buttons. */
  readonly children?: ReactNode;
}

export function RatingFormView(props: Props): ReactNode {
  const { rubric, rating, transport, hidesMarks } = props;
  const { form, change, playingToken } = rating;
  const { entry, container, send } = useScoreEntry(rubric.traits, rating);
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
    // A comment that is typed outside its box must not turn scores into a reason.
    if (form.code === null && Object.keys(form.scores).length > 0) {
      showError(
        new Refusal('You have given scores. To give a reason in their place, choose it from the list.'),
      );
      return;
    }
    const position = form.code === null ? -1 : rubric.codes.indexOf(form.code);
    chooseCode(rubric.codes[position + 1] ?? null);
  }

  function pinNote(): void {
    const note = { token: playingToken, time: transport.time.get(), text: '' };
    change({ notes: [...form.notes, note] });
  }

  /** What is typed after the key is the reason for the flag. */
  function toggleFlag(): void {
    change({ isFlagged: !form.isFlagged });
    if (!form.isFlagged) container.current?.querySelector('textarea')?.focus();
  }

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
        {!hidesMarks && (
          <Checkbox label="Flag" value={form.isFlagged} onChange={(isFlagged) => change({ isFlagged })} />
        )}
        {!hidesMarks && (
          <Button kind="quiet" onPress={pinNote}>
            Pin a note
          </Button>
        )}
      </div>
      <Remarks
        rating={rating}
        onSeek={transport.seek}
        onLeave={() => send({ kind: 'mark', trait: entry.marked })}
        onSubmit={submit}
      />
      <div className="row">
        <Button kind="primary" onPress={submit} shortcut="submit">
          {props.submitLabel}
        </Button>
        {props.children}
      </div>
    </div>
  );
}
