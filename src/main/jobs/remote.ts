import { lastWordsIn, libraryFailureIn } from '../../core/native-failures';
import { messageOf, Refusal } from '../../core/refusal';
import type { Shell, WorkerEntry } from './shell';

/** A table of one-argument functions that a child process offers. */
export type Service = Record<string, (input: never) => unknown>;

interface Request {
  readonly id: number;
  readonly name: string;
  readonly input: unknown;
}

/** `code` is Node's or SQLite's, by which the failure is put in words. */
interface FailedReply {
  readonly id: number;
  readonly error: string;
  readonly refused: boolean;
  readonly code?: string;
}

type Reply = { id: number; output: unknown } | FailedReply;

/** The child process ended before it answered. */
export class Crash extends Error {
  override name = 'Crash';
}

export interface Remote<Table extends Service> {
  call<Name extends keyof Table & string>(
    name: Name,
    input: Parameters<Table[Name]>[0],
  ): Promise<Awaited<ReturnType<Table[Name]>>>;
  readonly alive: () => boolean;
  /** What it has printed to stderr since this was last asked. */
  takeErrorOutput(): string;
  dispose(): void;
}

export function startRemote<Table extends Service>(shell: Shell, entry: WorkerEntry): Remote<Table> {
  const child = shell.startChild(entry);
  const waiting = new Map<number, { resolve: (output: never) => void; reject: (error: Error) => void }>();
  let nextId = 0;
  let crash: Error | undefined;

  child.onMessage((message) => {
    const reply = message as Reply;
    const caller = waiting.get(reply.id);
    waiting.delete(reply.id);
    if ('error' in reply) caller?.reject(errorOf(reply));
    else caller?.resolve(reply.output as never);
  });
  child.onExit(() => {
    const errorOutput = child.takeErrorOutput();
    crash =
      libraryFailureIn(errorOutput) ?? new Crash(lastWordsIn(errorOutput) ?? 'The process was stopped.');
    for (const caller of waiting.values()) caller.reject(crash);
    waiting.clear();
  });

  return {
    call: (name, input) =>
      new Promise((resolve, reject) => {
        if (crash) return reject(crash);
        const id = nextId;
        nextId++;
        waiting.set(id, { resolve, reject });
        child.send({ id, name, input } satisfies Request);
      }),
    alive: () => !crash,
    takeErrorOutput: child.takeErrorOutput,
    dispose: () => child.kill(),
  };
}

function errorOf({ error, refused, code }: FailedReply): Error {
  if (refused) return new Refusal(error);
  return libraryFailureIn(error) ?? Object.assign(new Error(error), { code });
}

/** The port of an Electron utility process. A child of Node uses `process` itself. */
interface UtilityPort {
  on(event: 'message', listener: (event: { data: unknown }) => void): void;
  postMessage(message: unknown): void;
}

/** Answers the parent's calls. It is the whole body of a worker's entry point. */
export function serve(service: Service): void {
  const port = (process as { parentPort?: UtilityPort }).parentPort;
  const send = (reply: Reply): unknown => (port ? port.postMessage(reply) : process.send?.(reply));
  const answer = async (message: unknown): Promise<void> => {
    const { id, name, input } = message as Request;
    try {
      const output = await service[name](input as never);
      send({ id, output });
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      send({ id, error: messageOf(error), refused: error instanceof Refusal, code });
    }
  };

  if (port) {
    port.on('message', ({ data }) => void answer(data));
  } else {
    process.on('message', answer);
    // The parent has gone, so nobody waits for what is being computed.
    process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  }
}
