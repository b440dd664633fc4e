import type { Role } from '../../core/rating/roles';
import { Refusal } from '../../core/refusal';
import { isMistypingOf } from '../../core/text/likeness';
import type { Actor } from '../app/actor';
import { logAction } from '../app/audit';
import type { Context } from '../app/handler';
import type { Session } from '../app/session';
import { transact, type Database } from '../database/database';
import { readSetting } from '../database/settings';
import { PACKET_ORIGIN } from '../round/packets/format';
import { ensurePeople, listPeople } from '../round/sql/people';
import { NOTICE } from './demo';
import { initialActor } from './open';
import { acceptsPassphrase, hasPassphrase, requireAccessCode } from './passphrase';

/** What the window needs to draw its frame, and to offer the names that can sign in. */
export interface SessionState {
  readonly folder: string;
  readonly user: Actor;
  /** The project's name. A packet has the name of the project that it came from. */
  readonly name: string;
  readonly isPacket: boolean;
  readonly notice: string | null;
  readonly hasPassphrase: boolean;
  readonly people: { id: string; role: Role }[];
}

/** Null when no project is open. */
export async function describeSession({ project, actor: user }: Session): Promise<SessionState | null> {
  if (!project) return null;

  const { db, folder } = project;
  const origin = await readSetting(db, PACKET_ORIGIN);
  const notice = await readSetting(db, NOTICE);
  const isLocked = await hasPassphrase(db);
  const people = await listPeople(db);
  return {
    folder,
    user,
    name: origin?.project ?? project.name,
    isPacket: origin !== null,
    notice,
    hasPassphrase: isLocked,
    people: people.map(({ id, role }) => ({ id, role })),
  };
}

/** A name that the project lacks is a new member of staff. `secret` is the staff passphrase, or the person's access code. */
export async function signIn({ session, action }: Context, id: string | null, secret: string): Promise<void> {
  const { project } = session;
  if (!project) throw new Refusal('Open a project first.');
  const origin = await readSetting(project.db, PACKET_ORIGIN);
  if (origin) throw new Refusal('A packet belongs to one person.');

  const people = await listPeople(project.db);
  const known = people.find((person) => person.id === id);
  const actor: Actor = { id, role: known?.role ?? 'staff' };
  await requireSecret(project.db, actor, secret);

  if (id !== null && !known) {
    await transact(project.db, async (db) => {
      await ensurePeople(db, [id], 'staff');
      await logAction(db, { actor, action }, { sentence: 'Joined as staff' });
    });
  }
  if (session.project === project) session.actor = actor;
}

/** For a name that is typed with no list to choose from. A slip would put a new member of staff on record. */
export async function requireNoMistypedName({ project }: Session, id: string): Promise<void> {
  const people = project ? await listPeople(project.db) : [];
  if (people.some((person) => person.id === id)) return;

  const alike = people.find((person) => person.role === 'staff' && isMistypingOf(id, person.id));
  if (!alike) return;
  throw new Refusal(
    `The project has "${alike.id}" on its staff, but no "${id}". If that is someone else, first add them as staff (earmark round person --role staff).`,
  );
}

async function requireSecret(db: Database, { id, role }: Actor, secret: string): Promise<void> {
  if (role === 'staff') {
    const isAccepted = await acceptsPassphrase(db, secret);
    if (!isAccepted) throw new Refusal('That is not the staff passphrase.');
  } else if (await hasPassphrase(db)) {
    await requireAccessCode(db, String(id), secret);
  }
}

/** Leaves the project as whoever opens it would find it. */
export async function signOut({ session, shell }: Context): Promise<void> {
  if (session.project) session.actor = await initialActor(session.project, shell.interactive);
}
