import { useEffect, type ReactNode } from 'react';
import type { Rubric, Trait } from '../../../core/rating/rubric';
import { useShortcuts } from '../../keys/useShortcuts';
import { stopBenchmark } from '../../rating/benchmark-playback';
import type { RatingInProgress } from '../../rating/useRatingDraft';
import { Button } from '../../ui/Button';
import { DataTable, type ColumnRenderers } from '../../ui/DataTable';
import type { SubmissionFeedback } from './types';

interface Props {
  readonly rubric: Rubric;
  readonly rating: RatingInProgress;
  readonly agreed: SubmissionFeedback['agreed'];
  onNext(): void;
}

/** The scores that were just submitted, beside the agreed ones if the response is for calibration. */
export function FeedbackPanel({ rubric, rating: { form }, agreed, onNext }: Props): ReactNode {
  useShortcuts({ submit: onNext });
  useEffect(() => stopBenchmark, []);
  const columns: ColumnRenderers<Trait> = {
    Trait: ({ name }) => name,
    Yours: ({ name }) => form.code ?? form.scores[name],
  };
  if (agreed) columns.Agreed = ({ name }) => agreed.scores[name];

  return (
    <div className="stack">
      <h2>Your rating is saved</h2>
      <DataTable label="Scores" rows={rubric.traits} columns={columns} />
      <p>{agreed?.feedback}</p>
      <div className="row">
        <Button kind="primary" onPress={onNext} shortcut="submit">
          Next
        </Button>
      </div>
    </div>
  );
}
