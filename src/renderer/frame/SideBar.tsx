import {
  AudioLines,
  BookOpen,
  BookOpenText,
  Boxes,
  ChartScatter,
  CircleUser,
  ClipboardCheck,
  FolderCog,
  Headphones,
  LayoutDashboard,
  List,
  LogOut,
  PenLine,
  SlidersHorizontal,
  Star,
  Users,
  type LucideIcon,
} from 'lucide-react';
import { createElement, Fragment, type ReactNode } from 'react';
import { saveReturnFile } from '../actions/packets';
import { canSignOut, signOutOfWindow } from '../actions/session';
import { runAction } from '../api/notices';
import type { SessionView } from '../api/queries';
import { currentOverlay, currentScreen, type ScreenName } from '../state/navigation';
import { Button } from '../ui/Button';

/** By the screen that each stands above. */
const HEADINGS: Partial<Record<ScreenName, string>> = {
  Rate: 'Your work',
  'Set-up': 'The round',
  Models: 'The machine',
};

const ICONS: Readonly<Record<ScreenName, LucideIcon>> = {
  Overview: LayoutDashboard,
  Responses: List,
  Review: Headphones,
  Project: FolderCog,
  Rate: Star,
  Transcribe: PenLine,
  'Set-up': SlidersHorizontal,
  Raters: Users,
  Results: ClipboardCheck,
  Agreement: ChartScatter,
  Models: Boxes,
  Recognition: AudioLines,
  Passages: BookOpenText,
};

interface Props {
  readonly session: SessionView;
  readonly screenNames: readonly ScreenName[];
  readonly current: ScreenName;
}

export function SideBar({ session, screenNames, current }: Props): ReactNode {
  const { user } = session;
  const showsHeadings = screenNames.length > 1;
  return (
    <nav className="side" aria-label="Screens">
      <strong title={session.name}>{session.name}</strong>
      {screenNames.map((name) => (
        <Fragment key={name}>
          {showsHeadings && HEADINGS[name] && <h2>{HEADINGS[name]}</h2>}
          <button
            aria-current={name === current ? 'page' : undefined}
            onClick={() => currentScreen.set(name)}
          >
            {createElement(ICONS[name], { 'aria-hidden': true })}
            {name}
          </button>
        </Fragment>
      ))}
      <span className="grow" />
      <button onClick={() => currentOverlay.set({ name: 'manual' })}>
        <BookOpen aria-hidden />
        Manual
      </button>
      {canSignOut(session) && (
        <button onClick={() => runAction(signOutOfWindow)}>
          <LogOut aria-hidden />
          Sign out
        </button>
      )}
      {session.isPacket ? (
        <Button kind="primary" onPress={() => runAction(saveReturnFile)}>
          Send back…
        </Button>
      ) : (
        <Button label="Change who is working" onPress={() => currentOverlay.set({ name: 'sign-in' })}>
          <CircleUser aria-hidden />
          <span>{user.id === null ? 'Choose your name' : `${user.id} · ${user.role}`}</span>
        </Button>
      )}
    </nav>
  );
}
