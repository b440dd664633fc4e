import { join } from 'node:path';
import { session, utilityProcess } from 'electron';
import { defaultModelFolder, keepTail } from '../jobs/node-shell';
import type { Shell } from '../jobs/shell';
import { printToPdf } from './pdf';

/** Chromium answers as a PAC script does: "DIRECT", or "PROXY host:port" or "HTTPS host:port", and then any others. */
async function systemProxyFor(address: string): Promise<string | undefined> {
  const answer = await session.defaultSession.resolveProxy(address);
  const [, kind, host] = /^(PROXY|HTTPS) ([^;]+)/.exec(answer) ?? [];
  return host && `${kind === 'HTTPS' ? 'https' : 'http'}://${host}`;
}

/** The shell of the window. Its workers are Electron's utility processes, which end with the app. */
export function desktopShell(appFolder: string): Shell {
  return {
    appFolder,
    modelFolder: defaultModelFolder(),
    interactive: true,
    printToPdf,
    systemProxyFor,
    startChild(entry) {
      const child = utilityProcess.fork(join(appFolder, 'out', 'main', `${entry}.js`), [], {
        stdio: ['ignore', 'ignore', 'pipe'],
        serviceName: `Earmark ${entry}`,
      });
      return {
        send: (message) => child.postMessage(message),
        onMessage: (listener) => child.on('message', listener),
        // Its last words can come just after the news of its end.
        onExit: (listener) => child.on('exit', () => setImmediate(listener)),
        takeErrorOutput: keepTail(child.stderr),
        kill() {
          // It has no id to be killed by until it has spawned.
          const isKilled = child.kill();
          if (!isKilled) child.once('spawn', () => child.kill());
        },
      };
    },
  };
}
