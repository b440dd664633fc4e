import type { ActorRole } from '../../main/app/actor';
import { call, disownCalls } from '../api/call';
import { dismissNotice } from '../api/notices';
import { queryClient, type SessionView } from '../api/queries';
import { markNoticesRead, unreadNotices } from '../api/unread-notices';
import { forgetRecordings } from '../player/audio';
import { stopBenchmark } from '../rating/benchmark-playback';
import { currentScreen, editedResponse, reviewList, type ScreenName } from '../state/navigation';
import { projectNames } from '../state/project-names';
import { clearScreenState } from '../state/screen-state';
import { createStore } from '../state/store';

const FIRST_SCREENS: Readonly<Partial<Record<ActorRole, ScreenName>>> = {
  rater: 'Rate',
  annotator: 'Transcribe',
};

/** How often the project or the person has changed, even to the same one again. */
export const sessionCount = createStore(0);

/** Makes a call that changes the project or the person. Nothing from before stays, but the call's own notices do. */
export async function changeSession(change: () => Promise<unknown>): Promise<void> {
  const earlierNotices = unreadNotices.get();
  await change();
  disownCalls();
  markNoticesRead(earlierNotices);
  dismissNotice();
  stopBenchmark();
  forgetRecordings();

  const session = await call('session.state', {});
  reviewList.set({ ids: [], position: 0 });
  editedResponse.set(null);
  clearScreenState();
  currentScreen.set(FIRST_SCREENS[session?.user.role ?? 'staff'] ?? 'Overview');
  showSession(session);
  sessionCount.set(sessionCount.get() + 1);

  if (session) await addToRecentProjects(session);
}

/** Staff who were working without a name, and now give one, are the same person and keep their place, and their form. */
export async function giveName(id: string | null, passphrase: string): Promise<void> {
  await call('session.signIn', { id, passphrase });
  await queryClient.invalidateQueries();
}

/** A packet belongs to one person, and a project without a passphrase opens as unnamed staff anyway. */
export function canSignOut({ user, isPacket, hasPassphrase }: SessionView): boolean {
  return !isPacket && user.role !== 'visitor' && (user.id !== null || hasPassphrase);
}

export function signOutOfWindow(): Promise<void> {
  return changeSession(() => call('session.signOut', {}));
}

/** An answer can hold its caller's drafts, so none is kept. */
function showSession(session: SessionView | null): void {
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== 'session.state' });
  queryClient.setQueryData(['session.state', {}], session);
}

async function addToRecentProjects({ folder, name, isPacket, user }: SessionView): Promise<void> {
  const shownName = isPacket ? `${name}, the packet for ${user.id}` : name;
  projectNames.set({ ...projectNames.get(), [folder]: shownName });
  await call('desktop.remember', { folder });
}
