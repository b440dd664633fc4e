import { join } from 'node:path';
import { app, type BrowserWindow } from 'electron';
import type { WindowCommand } from './commands';
import { askForPaths, askWhereToSave, type OpenDialogRequest, type SaveDialogRequest } from './dialogs';
import type { Launch } from './launch';
import { recentProjects, rememberProject } from './recent-places';

interface DesktopFolders {
  readonly recent: string[];
  readonly demoFolder: string;
  readonly packetFolder: string;
}

/** What only a desktop can do. The window calls these as it calls the handlers. */
export interface DesktopCalls {
  'desktop.start'(input: object): Promise<DesktopFolders>;
  /** What the app was started to do. */
  'desktop.takeLaunch'(input: object): Promise<WindowCommand[]>;
  'desktop.remember'(input: { folder: string }): Promise<void>;
  'desktop.choose'(input: OpenDialogRequest): Promise<string[]>;
  'desktop.chooseTarget'(input: SaveDialogRequest): Promise<string | null>;
}

async function desktopFolders(): Promise<DesktopFolders> {
  const userData = app.getPath('userData');
  const recent = await recentProjects();
  return { recent, demoFolder: join(userData, 'Demo'), packetFolder: join(userData, 'Packets') };
}

export function desktopCalls(window: BrowserWindow, launch: Launch): DesktopCalls {
  return {
    'desktop.start': desktopFolders,
    'desktop.takeLaunch': async () => launch.take(),
    'desktop.remember': ({ folder }) => rememberProject(folder),
    'desktop.choose': (request) => askForPaths(window, request),
    'desktop.chooseTarget': (request) => askWhereToSave(window, request),
  };
}
