/** The entry points in `electron.vite.config.ts` that run as child processes. */
export type WorkerEntry = 'compute-worker' | 'speech-worker' | 'sherpa-worker';

/** A child process that exchanges structured-clone messages. */
export interface Child {
  send(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
  onExit(listener: () => void): void;
  /** The end of what it has printed to stderr since this was last asked. Native libraries say there why they gave up. */
  readonly takeErrorOutput: () => string;
  kill(): void;
}

/** What differs between the window and the command line. */
export interface Shell {
  /** The folder that holds `models`, `resources` and `out`. */
  readonly appFolder: string;
  /** Where downloaded models are kept, for all of this user's projects. */
  readonly modelFolder: string;
  /** True where heavy computation must leave this process, because a window waits on it. */
  readonly interactive: boolean;
  startChild(entry: WorkerEntry): Child;
  /** Prints a web page. Only the window has a browser to do it with. */
  readonly printToPdf?: (html: string) => Promise<Uint8Array>;
  /** The proxy that the desktop's settings give for an address, if any. The command line knows only the environment's. */
  readonly systemProxyFor?: (address: string) => Promise<string | undefined>;
}
