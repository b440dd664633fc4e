import { fork } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import type { Shell } from './shell';

const KEPT_ERROR_CHARACTERS = 8000;

export function defaultModelFolder(): string {
  const { EARMARK_MODELS, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const userCache = XDG_CACHE_HOME ?? LOCALAPPDATA ?? join(homedir(), '.cache');
  return EARMARK_MODELS ?? join(userCache, 'earmark', 'models');
}

/** Returns a function that gives the end of what the stream has printed since the last call. */
export function keepTail(stream: Readable | NodeJS.ReadableStream | null): () => string {
  let tail = '';
  stream?.on('data', (chunk: Buffer) => {
    tail = (tail + chunk.toString()).slice(-KEPT_ERROR_CHARACTERS);
  });
  return () => {
    const taken = tail;
    tail = '';
    return taken;
  };
}

/** The shell of the command line, scripts and tests. */
export function nodeShell(appFolder: string): Shell {
  return {
    appFolder,
    modelFolder: defaultModelFolder(),
    interactive: false,
    startChild(entry) {
      const child = fork(join(appFolder, 'out', 'main', `${entry}.js`), {
        serialization: 'advanced',
        execArgv: [],
        stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
      });
      // A message sent to a dying child fails, and its exit then reports why.
      child.on('error', () => child.kill('SIGKILL'));
      return {
        send: (message) => child.send(message as object),
        onMessage: (listener) => child.on('message', listener),
        onExit: (listener) => child.on('close', listener),
        takeErrorOutput: keepTail(child.stderr),
        kill: () => child.kill('SIGKILL'),
      };
    },
  };
}
