import { useState, type ReactNode } from 'react';
import { counted } from '../../../core/report/format';
import { call } from '../../api/call';
import { useCall } from '../../api/queries';
import { tableChoicesOf, UNCHANGED_PLAN } from '../../tables/plan-fields';
import { PlanEditor } from '../../tables/PlanEditor';
import { Dialog, type ClosableProps } from '../../ui/Dialog';

interface Props extends ClosableProps {
  readonly path: string;
}

/** Shows how a word list or a corpus will be read, before it replaces the project's. */
export function WordListDialog({ path, onClose }: Props): ReactNode {
  const [plan, setPlan] = useState(UNCHANGED_PLAN);
  const input = { path, ...tableChoicesOf(plan) };
  const { data: preview } = useCall('scoring.previewList', input, { keepsPrevious: true });
  const { plans = [], found = null, problem = null } = preview ?? {};

  async function importList(): Promise<string> {
    const { words } = await call('scoring.importList', input);
    return `Read ${counted(words, 'word')}.`;
  }

  return (
    <Dialog title="Import a word list" onClose={onClose} confirm={{ label: 'Import', run: importList }}>
      {found !== null && (
        <p>
          <strong>{counted(found, 'word')}</strong> in {path}
        </p>
      )}
      <PlanEditor plans={plans} problem={problem} value={plan} onChange={setPlan} />
    </Dialog>
  );
}
