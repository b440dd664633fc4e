import { join, resolve } from 'node:path';
import { app, Menu } from 'electron';
import { lazy } from '../../core/lazy';
import { explainLoadFailure } from '../../core/native-failures';
import { desktopCalls, type DesktopCalls } from './calls';
import type { WindowCommand } from './commands';
import { answerCalls, type Dispatch } from './ipc';
import { createLaunch, type Launch } from './launch';
import { appMenu } from './menu';
import { desktopShell } from './shell';
import { createWindow, sendToWindow } from './window';

const APP_FOLDER = resolve(import.meta.dirname, '../..');

/** The handlers load while the window does. */
const loadApi = lazy(async () => {
  const { createApi } = await import('../app/api').catch(explainLoadFailure);
  return createApi(desktopShell(APP_FOLDER));
});

/** In a checkout, Electron's own arguments name the app's folder or its script. Those are not files to open. */
function commandsInArguments(): WindowCommand[] {
  const paths = process.argv
    .slice(1)
    .filter((argument) => !argument.startsWith('-'))
    .map((path) => resolve(path))
    .filter((path) => path !== APP_FOLDER && !path.endsWith('.js'));
  if (paths.length > 0) return [{ name: 'paths', paths }];
  return process.argv.includes('--demo') ? [{ name: 'demo' }] : [];
}

function dispatcherFor(desktop: DesktopCalls): Dispatch {
  return async (name, input, job) => {
    if (Object.hasOwn(desktop, name)) return desktop[name as keyof DesktopCalls](input as never);
    const api = await loadApi();
    return api.call(name as never, input as never, job);
  };
}

async function closeProjectAndExit(): Promise<void> {
  try {
    const api = await loadApi();
    await api.close();
  } finally {
    app.exit();
  }
}

function openWindow(launch: Launch): void {
  const window = createWindow(APP_FOLDER);
  const sendCommand = (command: WindowCommand): void => sendToWindow(window, 'command', command);
  Menu.setApplicationMenu(appMenu(sendCommand));
  launch.onLaterCommand(sendCommand);
  app.on('second-instance', () => {
    if (window.isMinimized()) window.restore();
    window.focus();
  });

  const cancelCalls = answerCalls(window, dispatcherFor(desktopCalls(window, launch)));
  app.once('will-quit', (event) => {
    event.preventDefault();
    cancelCalls();
    void closeProjectAndExit();
  });

  void window.loadFile(join(APP_FOLDER, 'out', 'renderer', 'index.html'));
  // A failure is told to the window's first call.
  loadApi().catch(() => undefined);
}

function start(commands: WindowCommand[]): void {
  const launch = createLaunch(commands);
  // macOS names the file that was opened in an event, not in the arguments.
  app.on('open-file', (_event, path) => launch.add({ name: 'paths', paths: [path] }));
  app.on('second-instance', (_event, _arguments, _folder, handedOver) => {
    for (const command of handedOver as WindowCommand[]) launch.add(command);
  });
  app.on('window-all-closed', () => app.quit());
  void app.whenReady().then(() => openWindow(launch));
}

// Where Earmark is running already, as when a second packet is double-clicked, this one hands its files over and ends.
const ownCommands = commandsInArguments();
if (app.requestSingleInstanceLock(ownCommands)) start(ownCommands);
else app.exit();
