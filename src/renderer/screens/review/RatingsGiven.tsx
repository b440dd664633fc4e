import type { ReactNode } from 'react';
import type { Scores } from '../../../core/rating/rubric';
import { formatCell } from '../../../core/report/format';
import { Button } from '../../ui/Button';
import { DataTable, type ColumnRenderers } from '../../ui/DataTable';
import { EmptyState } from '../../ui/EmptyState';
import { formatClock } from '../../ui/format';
import type { ResponseInReview } from './types';

type GivenRating = ResponseInReview['ratings'][number];

interface Props {
  readonly response: ResponseInReview;
  onSeek(seconds: number): void;
}

/** Every rating of a response, and the result that they make. */
export function RatingsGiven({ response: { ratings, rubric, result }, onSeek }: Props): ReactNode {
  if (ratings.length === 0 && !result.isLocked) return <EmptyState text="Nobody has rated it yet." />;

  const columns: ColumnRenderers<GivenRating> = { Rater: describeRater };
  const presentTraits = rubric?.traits.map(({ name }) => name) ?? [];
  const scoredTraits = ratings.flatMap(({ scores }) => Object.keys(scores));
  for (const name of new Set([...presentTraits, ...scoredTraits])) {
    // The space keeps a trait called "Rater" apart from that column, and one called "1" in its place.
    columns[`${name} `] = ({ scores, code }) => scores[name] ?? code;
  }
  columns.Comments = ({ comment, notes }) => (
    <>
      {comment}
      {notes.map(({ time, text }, index) => (
        <Button key={index} kind="quiet" onPress={() => onSeek(time)}>
          {formatClock(time)} {text}
        </Button>
      ))}
    </>
  );

  return (
    <div className="stack">
      <DataTable label="Ratings" rows={ratings} columns={columns} />
      {ratings.some(({ isOutdated }) => isOutdated) && (
        <p className="warning">
          An outdated rating was given on a trait or a scale that the rubric no longer has.
        </p>
      )}
      <p>
        {result.status === 'final' && `Final: ${listScores(result.scores)}. `}
        {result.method}
      </p>
    </div>
  );
}

function describeRater({ rater, purpose, isFlagged, isOutdated }: GivenRating): string {
  const purposeNote = purpose === 'live' ? '' : ` (${purpose})`;
  const flag = isFlagged ? ' ⚑' : '';
  const outdatedNote = isOutdated ? ' (outdated)' : '';
  return rater + purposeNote + outdatedNote + flag;
}

function listScores(scores: Scores): string {
  const parts = Object.entries(scores).map(([trait, score]) => `${trait} ${formatCell(score).text}`);
  return parts.join(', ');
}
