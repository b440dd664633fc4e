import type { ReactNode } from 'react';
import { formatNumber } from '../../../core/report/format';
import { runAssignment, runWithdrawal } from '../../actions/assignments';
import { call, type CallOutput } from '../../api/call';
import { runAction } from '../../api/notices';
import { DataTable, type ColumnRenderers } from '../../ui/DataTable';
import { formatClock } from '../../ui/format';
import { MenuButton, type MenuItems } from '../../ui/MenuButton';
import { Badge } from '../../ui/tones';
import { WorkProgress } from './WorkProgress';

type Workload = CallOutput<'round.raters'>[number];

const CALIBRATION_STATES = {
  open: { text: 'under way', tone: 'accent' },
  passed: { text: 'passed', tone: 'good' },
  waived: { text: 'waived', tone: 'warning' },
  failed: { text: 'failed', tone: 'danger' },
} as const;
const NOTHING = <span className="faint">–</span>;

async function offerCalibration(rater: string): Promise<string> {
  await call('round.recalibrate', { rater });
  return `${rater} gets the calibration set again.`;
}

async function waiveCalibration(rater: string): Promise<string> {
  await call('round.waive', { rater });
  return `${rater} may now rate without a pass, once they have finished the calibration set.`;
}

interface Props {
  readonly people: readonly Workload[];
  /** The raters who are to get no work. */
  readonly unticked: readonly string[];
  onMakePacket(person: string): void;
}

/** How far each person has got, and how well they match the agreed scores. */
export function WorkloadTable({ people, unticked, onMakePacket }: Props): ReactNode {
  function actionsFor(id: string): MenuItems {
    return {
      'Make a packet…': () => onMakePacket(id),
      'Hand their open work to the ticked raters': () =>
        runAssignment('rating', () => call('round.reassign', { from: id, except: [...unticked] })),
      'Withdraw their open work': () => runWithdrawal({ person: id }),
      'Offer calibration again': () => runAction(() => offerCalibration(id)),
      'Let them rate without a pass': () => runAction(() => waiveCalibration(id)),
    };
  }

  const columns: ColumnRenderers<Workload> = {
    Name: renderPerson,
    Progress: (person) => <WorkProgress person={person} />,
    'Time each': ({ spent }) => (spent === null ? NOTHING : formatClock(spent)),
    'Heard each': ({ heard }) => (heard === null ? NOTHING : formatClock(heard)),
    Calibration: renderCalibration,
    Checks: ({ checks: { accuracy, count } }) =>
      accuracy === null ? NOTHING : `${formatNumber(accuracy, 'share')} of ${count}`,
    Actions: ({ id }) => <MenuButton label={`For ${id}`} hidesLabel items={actionsFor(id)} />,
  };
  return (
    <div className="workloads">
      <DataTable label="Raters" rows={people} columns={columns} />
    </div>
  );
}

function renderPerson({ id, role, concern }: Workload): ReactNode {
  return (
    <>
      <strong>{id}</strong> <span className="faint small">{role}</span>
      {concern && <p className="warning small">{concern}</p>}
    </>
  );
}

function renderCalibration({ calibrationStatus: { calibration, accuracy } }: Workload): ReactNode {
  if (calibration === 'none') return NOTHING;
  const { text, tone } = CALIBRATION_STATES[calibration];
  return (
    <>
      <Badge tone={tone}>{text}</Badge> {accuracy !== null && formatNumber(accuracy, 'share')}
    </>
  );
}
