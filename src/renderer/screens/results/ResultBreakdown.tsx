import type { ReactNode } from 'react';
import type { ResolutionStatus } from '../../../core/rating/resolution';
import { call, type CallOutput } from '../../api/call';
import { showError } from '../../api/notices';
import { goToReview } from '../../state/navigation';
import { Breakdown } from '../../ui/Breakdown';
import { RESULT_STATUSES } from './statuses';

/** How many responses have each status. Each count leads to its responses. */
export function ResultBreakdown({ counts }: Pick<CallOutput<'results.overview'>, 'counts'>): ReactNode {
  const statuses = Object.keys(RESULT_STATUSES) as ResolutionStatus[];
  const parts = statuses.map((status) => ({
    ...RESULT_STATUSES[status],
    count: counts[status] ?? 0,
    open: () => void call('results.withStatus', { status }).then(goToReview, showError),
  }));
  return <Breakdown parts={parts} />;
}
