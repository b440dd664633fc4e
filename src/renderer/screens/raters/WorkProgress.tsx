import type { ReactNode } from 'react';
import { formatCell } from '../../../core/report/format';
import type { CallOutput } from '../../api/call';

/** How much of their work a person has done. */
export function WorkProgress({ person }: { person: CallOutput<'round.raters'>[number] }): ReactNode {
  const { id, done, open } = person;
  const assigned = done + open;
  if (assigned === 0) return <span className="faint">No work yet</span>;
  return (
    <span className="work-progress tabular">
      <progress aria-label={`Progress of ${id}`} value={done} max={assigned} />
      <span>
        {formatCell(done).text} of {formatCell(assigned).text}
      </span>
    </span>
  );
}
