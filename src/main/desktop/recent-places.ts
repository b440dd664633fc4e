import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { app } from 'electron';
import { writeAtomically } from '../files/write';

const MOST_RECENT = 8;
const PROJECTS_FILE = 'recent.json';
const DIALOG_FOLDER_FILE = 'dialog-folder.json';

export function recentProjects(): Promise<string[]> {
  return readFolders(PROJECTS_FILE);
}

export async function rememberProject(folder: string): Promise<void> {
  const earlier = await recentProjects();
  const folders = [folder, ...earlier.filter((other) => other !== folder)];
  await writeFolders(PROJECTS_FILE, folders.slice(0, MOST_RECENT));
}

/** Where a file was last chosen. From version 43, Electron would open every dialog in Downloads. */
export async function lastDialogFolder(): Promise<string> {
  const [folder = app.getPath('documents')] = await readFolders(DIALOG_FOLDER_FILE);
  return folder;
}

/** The user's choice stands even where this cannot be saved. */
export function rememberDialogFolder(folder: string): Promise<void> {
  return writeFolders(DIALOG_FOLDER_FILE, [folder]).catch(() => undefined);
}

/** Newest first, without those that have been moved or deleted. */
async function readFolders(fileName: string): Promise<string[]> {
  const folders: string[] = await readFile(join(app.getPath('userData'), fileName), 'utf8')
    .then(JSON.parse)
    .catch(() => []);
  return folders.filter((folder) => existsSync(folder));
}

function writeFolders(fileName: string, folders: readonly string[]): Promise<void> {
  return writeAtomically(join(app.getPath('userData'), fileName), JSON.stringify(folders));
}
