import { Fragment, type ReactNode } from 'react';
import { act, jobs, type CallOutput } from '../api';
import { overlay, screen, type ScreenName } from '../navigation';
import { useStore } from '../store';
import { Button } from '../ui/controls';
import { clock } from '../ui/layout';
import { sendBack } from './commands';
import { GROUPS } from './screens';

interface Props {
  readonly state: NonNullable<CallOutput<'session.state'>>;
  readonly names: readonly ScreenName[];
  readonly current: ScreenName;
}

export function SideBar({ state: { name, user, isPacket }, names, current }: Props): ReactNode {
  return (
    <nav className="side" aria-label="Screens">
      <strong title={name}>{name}</strong>
      {names.map((each) => (
        <Fragment key={each}>
          {names.length > 1 && GROUPS[each] && <h2>{GROUPS[each]}</h2>}
          <button aria-current={each === current ? 'page' : undefined} onClick={() => screen.set(each)}>
            {each}
          </button>
        </Fragment>
      ))}
      <span className="grow" />
      <Jobs />
      <button onClick={() => overlay.set({ name: 'manual' })}>Manual</button>
      {isPacket ? (
        <Button kind="primary" onPress={() => act(sendBack)}>
          Send back…
        </Button>
      ) : (
        <Button label="Change who is working" onPress={() => overlay.set({ name: 'sign-in' })}>
          {user.id === null ? 'Choose your name' : `${user.id} · ${user.role}`}
        </Button>
      )}
    </nav>
  );
}

export function Jobs(): ReactNode {
  return useStore(jobs).map(({ id, label, done, total, unit, secondsLeft }) => {
    const amount =
      unit === 'bytes' ? `${Math.round(done / 1e6)} of ${Math.round(total / 1e6)} MB` : `${done} of ${total}`;
    return (
      <div key={id} className="job">
        <span>{label}</span>
        <progress aria-label={label} {...(total > 0 && { value: done, max: total })} />
        {total > 0 && (
          <span className="faint">
            {amount}
            {secondsLeft !== null && ` · ${clock(secondsLeft)} left`}
          </span>
        )}
        <Button kind="quiet" onPress={() => window.earmark.cancel(id)}>
          Cancel
        </Button>
      </div>
    );
  });
}
