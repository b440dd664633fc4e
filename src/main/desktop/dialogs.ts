import { dirname, join } from 'node:path';
import { dialog, type BrowserWindow, type FileFilter, type OpenDialogOptions } from 'electron';
import { lastDialogFolder, rememberDialogFolder } from './recent-places';

interface DialogRequest {
  readonly title: string;
  readonly extensions?: readonly string[];
}

export interface OpenDialogRequest extends DialogRequest {
  readonly kind: 'file' | 'files' | 'folder';
}

export interface SaveDialogRequest extends DialogRequest {
  /** The file name that the dialog proposes. */
  readonly name: string;
}

const OPEN_PROPERTIES: Record<OpenDialogRequest['kind'], OpenDialogOptions['properties']> = {
  file: ['openFile'],
  files: ['openFile', 'multiSelections'],
  folder: ['openDirectory', 'createDirectory'],
};
const FORBIDDEN_IN_FILE_NAMES = /[\\/:*?"<>|]/g;

function filtersFor(extensions: readonly string[] = []): FileFilter[] {
  return extensions.map((extension) => ({ name: extension, extensions: [extension] }));
}

/** Empty if the user cancels. */
export async function askForPaths(window: BrowserWindow, request: OpenDialogRequest): Promise<string[]> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title: request.title,
    defaultPath: await lastDialogFolder(),
    properties: OPEN_PROPERTIES[request.kind],
    filters: filtersFor(request.extensions),
  });
  if (filePaths.length > 0) await rememberDialogFolder(dirname(filePaths[0]));
  return filePaths;
}

/** Null if the user cancels. */
export async function askWhereToSave(
  window: BrowserWindow,
  request: SaveDialogRequest,
): Promise<string | null> {
  const { filePath } = await dialog.showSaveDialog(window, {
    title: request.title,
    defaultPath: join(await lastDialogFolder(), request.name.replace(FORBIDDEN_IN_FILE_NAMES, '')),
    filters: filtersFor(request.extensions),
  });
  if (filePath) await rememberDialogFolder(dirname(filePath));
  return filePath || null;
}
