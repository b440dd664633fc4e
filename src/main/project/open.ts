import { Refusal } from '../../core/refusal';
import { VISITOR, type Actor } from '../app/actor';
import type { Context } from '../app/handler';
import { closeProject } from '../app/session';
import { isProject, openProject, type Project } from '../database/project';
import { rescuingBackup } from '../database/restore';
import { readSetting } from '../database/settings';
import { sharingOf } from '../files/shared-folders';
import { PACKET_ORIGIN } from '../round/packets/format';
import { finishInterruptedWork } from './maintenance/recovery';
import { hasPassphrase } from './passphrase';

const UNNAMED_STAFF: Actor = { id: null, role: 'staff' };
const SYNCED_FOLDER_CAUTION =
  'This project is in a folder that is synchronised. Close it, and let it finish synchronising, before you open it on another computer.';

/** Makes this the session's project, in place of any that is open. */
export async function enterProject({ session, shell, notify }: Context, project: Project): Promise<void> {
  await finishInterruptedWork(project, notify);
  const actor = await initialActor(project, shell.interactive);
  await closeProject(session);
  session.project = project;
  session.actor = actor;
}

export async function enterFolder(context: Context, folder: string, create: boolean): Promise<void> {
  const project = await openProject(folder, { create });
  await enterProject(context, project);
  if ((await sharingOf(project.folder)) === 'synced') context.notify(SYNCED_FOLDER_CAUTION);
}

/** Null for a folder that is no project. `rescue` is the backup that a damaged one can go back to. */
export async function inspectFolder(folder: string): Promise<{ rescue: string | null } | null> {
  if (!isProject(folder)) return null;
  const rescue = await rescuingBackup(folder);
  return { rescue };
}

/** A packet opens as its owner. The passphrase guards the window. Whoever has a command line can read the folder anyway. */
export async function initialActor({ db }: Project, isInteractive: boolean): Promise<Actor> {
  const origin = await readSetting(db, PACKET_ORIGIN);
  const isLocked = await hasPassphrase(db);
  if (origin) return { id: origin.person, role: origin.role };
  return isLocked && isInteractive ? VISITOR : UNNAMED_STAFF;
}

/** For a call that names a project by its folder. Only staff of that very project may change it. */
export async function requireStaffOf({ session, actor, shell }: Context, project: Project): Promise<void> {
  const isOpenHere = session.project?.folder === project.folder;
  const { role } = isOpenHere ? actor : await initialActor(project, shell.interactive);
  if (role !== 'staff') throw new Refusal(`Open ${project.name}, and sign in as staff first.`);
}
