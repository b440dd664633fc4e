import { useState, type ReactNode } from 'react';
import type { CallInput } from '../../api/call';
import { useCall } from '../../api/queries';
import type { PlanFields } from '../../tables/plan-fields';
import { PlanEditor } from '../../tables/PlanEditor';
import type { FieldBinding } from '../../ui/binding';

interface Props extends FieldBinding<PlanFields> {
  readonly request: CallInput<'agreement.plan'>;
  /** Why there is no report. */
  readonly failure: Error | null;
}

/** How an outside table is read. It stands in place of the report for as long as the table is refused. */
export function TablePlanPanel({ request, failure, value, onChange }: Props): ReactNode {
  const [isOpen, setOpen] = useState(true);
  const { data } = useCall('agreement.plan', request, { keepsPrevious: true });
  const plans = data?.plans ?? [];
  const problem = data?.problem ?? failure?.message ?? null;

  return (
    <details
      className="card"
      open={isOpen || problem !== null}
      onToggle={(event) => setOpen(event.currentTarget.open)}
    >
      <summary>How the table is read</summary>
      <PlanEditor plans={plans} problem={problem} value={value} onChange={onChange} />
    </details>
  );
}
