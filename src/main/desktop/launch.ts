import type { WindowCommand } from './commands';

/** What the app is asked to open. It waits here until the window's page is there to take it. */
export interface Launch {
  add(command: WindowCommand): void;
  /** Each command is handed over once, so that reloading the window does not repeat it. */
  take(): WindowCommand[];
  /** Where the commands go that come after the first `take`. */
  onLaterCommand(listener: (command: WindowCommand) => void): void;
}

export function createLaunch(first: readonly WindowCommand[]): Launch {
  const waiting = [...first];
  let isPageReady = false;
  let send: ((command: WindowCommand) => void) | undefined;
  return {
    add(command) {
      if (isPageReady) send?.(command);
      else waiting.push(command);
    },
    take() {
      isPageReady = true;
      return waiting.splice(0);
    },
    onLaterCommand(listener) {
      send = listener;
    },
  };
}
