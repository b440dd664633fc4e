import { useState, type ReactNode } from 'react';
import { counted } from '../../../core/report/format';
import { saveCandidateReportsAs, saveTableAs } from '../../actions/exports';
import { call, type CallOutput } from '../../api/call';
import { runAction } from '../../api/notices';
import { useCall } from '../../api/queries';
import { Button } from '../../ui/Button';
import { Dialog, type ClosableProps } from '../../ui/Dialog';
import { MenuButton } from '../../ui/MenuButton';
import { QueryView } from '../../ui/QueryView';
import { Screen } from '../../ui/Screen';
import { Callout } from '../../ui/tones';
import { RoundSummary } from './RoundSummary';
import { SpeakerTotals } from './SpeakerTotals';

const EXPORT_ITEMS = {
  'By response…': () => runAction(() => saveTableAs('results')),
  'By speaker…': () => runAction(() => saveTableAs('speakers')),
  'Every rating…': () => runAction(() => saveTableAs('all-ratings')),
  "Candidates' reports…": () => runAction(saveCandidateReportsAs),
};

export function ResultsScreen(): ReactNode {
  const query = useCall('results.overview', {});
  const [isAskingToLock, setAskingToLock] = useState(false);
  const { isLocked = false, lockable = 0 } = query.data ?? {};
  const isAllLocked = isLocked && lockable === 0;
  const lockLabel = isLocked ? 'Lock late results…' : 'Lock results…';

  const tools = (
    <>
      <MenuButton label="Export" items={EXPORT_ITEMS} />
      <Button isDisabled={lockable === 0} onPress={() => setAskingToLock(true)}>
        {isAllLocked ? 'Locked' : lockLabel}
      </Button>
    </>
  );
  return (
    <Screen title="Results" tools={tools}>
      <div className="page">
        <QueryView query={query}>{(overview) => <RoundSummary overview={overview} />}</QueryView>
        <SpeakerTotals />
      </div>
      {isAskingToLock && query.data && (
        <LockDialog overview={query.data} onClose={() => setAskingToLock(false)} />
      )}
    </Screen>
  );
}

interface LockDialogProps extends ClosableProps {
  readonly overview: CallOutput<'results.overview'>;
}

/** It repeats what does not stop a lock, but cannot be put right after one. */
function LockDialog({ overview: { flags, cautions }, onClose }: LockDialogProps): ReactNode {
  const flagged = new Set(flags.map(({ id }) => id)).size;
  const ofFlags =
    flagged > 0
      ? [`${counted(flagged, 'flagged response has', 'flagged responses have')} no ruling yet.`]
      : [];

  async function lock(): Promise<string> {
    const locked = await call('results.lock', {});
    return `Locked ${counted(locked, 'result')}.`;
  }

  return (
    <Dialog title="Lock the results?" onClose={onClose} confirm={{ label: 'Lock', run: lock }}>
      <p>
        Rating ends for the candidates who are in the project now, and their scores can then change only by a
        recorded appeal. This cannot be undone. Candidates who come later get a lock of their own.
      </p>
      {[...ofFlags, ...cautions].map((warning) => (
        <Callout key={warning} tone="warning">
          {warning}
        </Callout>
      ))}
    </Dialog>
  );
}
