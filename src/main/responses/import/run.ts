import { existsSync } from 'node:fs';
import { link, rename, rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import type { Rubric } from '../../../core/rating/rubric';
import { Refusal } from '../../../core/refusal';
import type { TablePlan } from '../../../core/table-plan';
import type { Context } from '../../app/handler';
import { databasePath, isProject, openProject, type Project } from '../../database/project';
import { deleteAbandonedPartials, partialPath } from '../../files/partial';
import { BACKUPS_FOLDER, RECORDINGS_FOLDER } from '../../files/project-layout';
import { causeOf } from '../../files/read';
import { finishInterruptedWork } from '../../project/maintenance/recovery';
import { requireStaffOf } from '../../project/open';
import { currentRubric } from '../../round/sql/rubrics';
import { readInputs } from './read';
import type { ImportOptions } from './records';
import { storeInputs, type ImportSummary } from './store';

const NEW_PROJECT = '.new-project';

type StoreInputs = (project: Project) => Promise<ImportOutcome>;
/** Puts a whole project in its place. False if something else has taken that place meanwhile. */
type ClaimPlace = (partial: string, folder: string) => Promise<boolean>;

export interface ImportOutcome extends ImportSummary {
  /** How each table was read. */
  readonly plans: readonly TablePlan[];
}

/** Imports into the open project or, with `folder`, into one that it creates if need be. */
export async function runImport(
  context: Context,
  paths: readonly string[],
  options: ImportOptions,
  folder?: string,
): Promise<ImportOutcome> {
  async function readBy(rubric: Rubric | null): Promise<StoreInputs> {
    const plans: TablePlan[] = [];
    const inputs = await readInputs(paths, { ...options, rubric, plans });
    return async (project) => {
      const summary = await storeInputs(project, inputs, options, context);
      return { ...summary, plans };
    };
  }

  /** Tables are read by the rubric of the project that they go into. */
  async function readAndStore(project: Project): Promise<ImportOutcome> {
    const rubric = await currentRubric(project.db);
    const store = await readBy(rubric);
    return store(project);
  }

  if (folder === undefined) return readAndStore(context.project);
  const created = isProject(folder) ? null : await importIntoNewProject(resolve(folder), await readBy(null));
  return created ?? importIntoFolder(context, folder, readAndStore);
}

/**
 * The project is built under another name, and takes its own once it is whole, so a refusal has only its own work to
 * clear away. Null if it could not take its place.
 */
async function importIntoNewProject(folder: string, store: StoreInputs): Promise<ImportOutcome | null> {
  const exists = existsSync(folder);
  const name = exists ? join(folder, NEW_PROJECT) : folder;
  const claim: ClaimPlace = exists ? moveIntoFolder : claimFolder;

  await deleteAbandonedPartials(dirname(name), basename(name));
  const partial = partialPath(name);
  try {
    const project = await openProject(partial, { create: true });
    const summary = await store(project).finally(() => project.db.destroy());
    return (await claim(partial, folder)) ? summary : null;
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
}

/**
 * For a folder that the user made. The database goes in after its recordings, and by a link, which never replaces
 * another. Where a name is taken, or the disk has no links, the import is done again in place.
 */
async function moveIntoFolder(partial: string, folder: string): Promise<boolean> {
  async function move(name: string): Promise<void> {
    if (existsSync(join(partial, name))) await rename(join(partial, name), join(folder, name));
  }

  try {
    await move(RECORDINGS_FOLDER);
    await link(databasePath(partial), databasePath(folder));
  } catch {
    return false;
  }
  // If the folder has backups already, the project goes without its first checkpoint.
  await move(BACKUPS_FOLDER).catch(() => undefined);
  return true;
}

/** No system renames a folder over one that holds something. */
async function claimFolder(partial: string, folder: string): Promise<boolean> {
  try {
    await rename(partial, folder);
    return true;
  } catch (error) {
    if (existsSync(folder)) return false;
    throw new Refusal(`Cannot create ${folder}: ${causeOf(error)}.`);
  }
}

async function importIntoFolder(
  context: Context,
  folder: string,
  store: StoreInputs,
): Promise<ImportOutcome> {
  const project = await openProject(folder, { create: true });
  try {
    await requireStaffOf(context, project);
    await finishInterruptedWork(project, context.notify);
    return await store(project);
  } finally {
    await project.db.destroy();
  }
}
