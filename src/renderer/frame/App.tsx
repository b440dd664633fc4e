import { Suspense, useEffect, type DragEvent, type ReactNode } from 'react';
import { runWindowCommand } from '../actions/commands';
import { sessionCount } from '../actions/session';
import { call } from '../api/call';
import { useSession, type SessionView } from '../api/queries';
import { useShortcuts } from '../keys/useShortcuts';
import { StartScreen } from '../screens/start/StartScreen';
import { currentOverlay, currentScreen, type ScreenName } from '../state/navigation';
import { useStore } from '../state/store';
import { ConfirmationDialog } from './dialogs/ConfirmationDialog';
import { Overlays } from './Overlays';
import { SCREENS, screensFor } from './screens';
import { SideBar } from './SideBar';
import { SignInScreen } from './SignInScreen';
import { StatusBar } from './StatusBar';
import { UnreadNotices } from './UnreadNotices';

export function App(): ReactNode {
  const session = useSession();
  const requested = useStore(currentScreen);
  const sessionKey = useStore(sessionCount);
  useDesktopCommands();
  useShortcuts({ keys: () => currentOverlay.set({ name: 'keys' }) });

  const allowed = screensFor(session?.user.role ?? 'staff');
  const screenName = allowed.includes(requested) ? requested : allowed[0];
  const hasSideBar = session && session.user.role !== 'visitor';

  return (
    <div className="app" onDragOver={(event) => event.preventDefault()} onDrop={openDroppedFiles}>
      {/* The keys give each project and person a window with no state from the last. */}
      {hasSideBar && (
        <SideBar key={`side ${sessionKey}`} session={session} screenNames={allowed} current={screenName} />
      )}
      <main key={sessionKey}>
        <UnreadNotices />
        {mainView(session, screenName)}
        <StatusBar standing={session?.notice} />
      </main>
      <Overlays />
      <ConfirmationDialog />
    </div>
  );
}

function mainView(session: SessionView | null | undefined, screenName: ScreenName): ReactNode {
  if (!session) return <StartScreen />;
  if (session.user.role === 'visitor') return <SignInScreen projectName={session.name} />;

  const CurrentScreen = SCREENS[screenName];
  return (
    <Suspense>
      <CurrentScreen />
    </Suspense>
  );
}

/** Runs the commands that the app was launched with, and then those that its menu sends. */
function useDesktopCommands(): void {
  useEffect(() => {
    void call('desktop.takeLaunch', {}).then((commands) => commands.forEach(runWindowCommand));
    return window.earmark.onCommand(runWindowCommand);
  }, []);
}

function openDroppedFiles(event: DragEvent): void {
  const files = [...event.dataTransfer.files];
  if (files.length === 0) return;
  event.preventDefault();
  runWindowCommand({ name: 'paths', paths: files.map(window.earmark.pathOf) });
}
