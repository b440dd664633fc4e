import type { ReactNode } from 'react';
import { counted, formatCell } from '../../../core/report/format';
import { sum } from '../../../core/summary';
import { runAssignment } from '../../actions/assignments';
import { call, type CallOutput } from '../../api/call';
import { goToReview } from '../../state/navigation';
import { Button, LinkButton } from '../../ui/Button';
import { DataTable, type ColumnRenderers } from '../../ui/DataTable';
import { ScreenSection } from '../../ui/Screen';
import { Callout } from '../../ui/tones';
import { ResultBreakdown } from './ResultBreakdown';

type Overview = CallOutput<'results.overview'>;

const MOST_LISTED_DISPUTES = 5;

/** How many responses have a final score, and what the others are waiting for. */
export function RoundSummary({ overview }: { overview: Overview }): ReactNode {
  return (
    <>
      <section className="card stack" aria-label="Status">
        <p className="summary">{describeCounts(overview)}</p>
        <ResultBreakdown counts={overview.counts} />
        {overview.cautions.map((caution) => (
          <Callout key={caution} tone="warning">
            {caution}
          </Callout>
        ))}
      </section>
      {overview.disputed.length > 0 && <Disputes overview={overview} />}
      {overview.flags.length > 0 && <Flags flags={overview.flags} />}
    </>
  );
}

function describeCounts({ counts, isLocked, lockable }: Overview): string {
  const total = sum(Object.values(counts));
  if (total === 0) return 'There are no responses yet.';
  const lock = isLocked && lockable === 0 ? ' The results are locked.' : '';
  return `${formatCell(counts.final ?? 0).text} final, of ${counted(total, 'response')}.${lock}`;
}

function Disputes({ overview: { counts, disputed } }: { overview: Overview }): ReactNode {
  const ids = disputed.map(({ id }) => id);
  const assignThirds = (): void => runAssignment('third rating', () => call('round.assignThirds', {}));
  const columns: ColumnRenderers<Overview['disputed'][number]> = {
    Response: ({ id }, index) => <LinkButton onPress={() => goToReview(ids, index)}>{id}</LinkButton>,
    Why: ({ why }) => why,
  };

  const tools = (
    <>
      {counts['needs-third'] && <Button onPress={assignThirds}>Assign third ratings</Button>}
      <Button kind="primary" onPress={() => goToReview(ids)}>
        Start adjudicating
      </Button>
    </>
  );
  const total = (counts['needs-third'] ?? 0) + (counts['needs-adjudication'] ?? 0);
  const hint =
    total > MOST_LISTED_DISPUTES
      ? `The first ${MOST_LISTED_DISPUTES} of ${formatCell(total).text}.`
      : undefined;
  return (
    <ScreenSection title="To settle" hint={hint} tools={tools}>
      <DataTable label="To settle" rows={disputed.slice(0, MOST_LISTED_DISPUTES)} columns={columns} />
    </ScreenSection>
  );
}

function Flags({ flags }: Pick<Overview, 'flags'>): ReactNode {
  const ids = [...new Set(flags.map(({ id }) => id))];
  const columns: ColumnRenderers<Overview['flags'][number]> = {
    Response: ({ id }) => <LinkButton onPress={() => goToReview(ids, ids.indexOf(id))}>{id}</LinkButton>,
    Rater: ({ rater }) => rater,
    Comment: ({ comment }) => comment,
  };

  return (
    <ScreenSection title="Flags" hint="A flag stays here until its response has a ruling.">
      <DataTable label="Flags" rows={flags} columns={columns} />
    </ScreenSection>
  );
}
