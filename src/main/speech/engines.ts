import { availableParallelism, freemem, totalmem } from 'node:os';
import { messageOf, Refusal } from '../../core/refusal';
import { clamp } from '../../core/summary';
import { withWorkers, type Each } from '../jobs/pool';
import { Crash, startRemote, type Remote } from '../jobs/remote';
import type { Shell } from '../jobs/shell';
import { failedAnalysis, type Analysis } from './engine/analysis';
import type { Setup } from './engine/tools';
import type { SherpaService, SherpaSetup } from './sherpa/sherpa-service';
import type { Request, SpeechService } from './speech-service';

export interface EngineSetup {
  readonly speech: Setup;
  /** Where sherpa-onnx writes the words. */
  readonly sherpa: SherpaSetup | null;
}

/** One speech worker and, if need be, one sherpa-onnx worker. After a crash they start again. */
export interface Engine {
  /** A recording that crashes a worker is a failed analysis. A model that cannot be loaded is a refusal. */
  analyze(request: Request): Promise<Analysis>;
  speech(): Promise<Remote<SpeechService>>;
  dispose(): void;
}

const BYTES_PER_WORKER = 900e6;
const MOST_WORKERS = 16;

/** Workers of one thread each are the fastest use of the cores. With fewer responses than cores, each takes several. */
export function workersFor(
  responses: number,
  cores = availableParallelism(),
): { workers: number; threads: number } {
  const workers = clamp(
    Math.min(cores, responses, Math.floor(Math.max(freemem(), totalmem() / 2) / BYTES_PER_WORKER)),
    1,
    MOST_WORKERS,
  );
  return { workers, threads: clamp(Math.floor(cores / workers), 1, 4) };
}

export function startEngine(shell: Shell, setup: EngineSetup): Engine {
  let isDisposed = false;
  const started = new Set<{ dispose(): void }>();
  const restarting = <Table extends SpeechService | SherpaService>(
    entry: 'speech-worker' | 'sherpa-worker',
    prepare: (remote: Remote<Table>) => Promise<unknown>,
  ) => {
    let current: { remote: Remote<Table>; ready: Promise<unknown> } | undefined;
    return async (): Promise<Remote<Table>> => {
      if (isDisposed) throw new Refusal('The work was stopped.');
      if (!current?.remote.alive()) {
        const remote = startRemote<Table>(shell, entry);
        started.add(remote);
        current = { remote, ready: prepare(remote) };
      }
      const { remote, ready } = current;
      await ready.catch((error) => {
        throw new Refusal(
          `The speech model cannot be loaded: ${messageOf(error)} Remove it with the model manager, and fetch it again.`,
        );
      });
      return remote;
    };
  };
  const speech = restarting<SpeechService>('speech-worker', (remote) => remote.call('setUp', setup.speech));
  const sherpa = restarting<SherpaService>('sherpa-worker', (remote) =>
    remote.call('setUp', setup.sherpa as SherpaSetup),
  );

  return {
    speech,
    async analyze(request) {
      try {
        const heard =
          request.clip && setup.sherpa ? await (await sherpa()).call('recognize', request.clip) : undefined;
        return await (await speech()).call('analyze', { ...request, heard });
      } catch (error) {
        if (error instanceof Refusal || isDisposed) throw error;
        return failedAnalysis(
          request.texts,
          `The speech engine ${error instanceof Crash ? 'stopped' : 'failed'} on this response: ${messageOf(error)}`,
        );
      }
    },
    dispose() {
      isDisposed = true;
      for (const remote of started) remote.dispose();
    },
  };
}

interface Owner {
  readonly shell: Shell;
  readonly signal: AbortSignal;
}

/** Keeps engines for as long as `work` lasts. */
export function withPool(
  { shell, signal }: Owner,
  setupFor: (threads: number) => EngineSetup,
  { workers, threads }: ReturnType<typeof workersFor>,
  work: (each: Each<Engine>) => Promise<void>,
): Promise<void> {
  return withWorkers(
    Array.from({ length: workers }, () => startEngine(shell, setupFor(threads))),
    signal,
    work,
  );
}

/** Runs `use` on each item with as many engines as the computer can feed. */
export function withEngines<Item>(
  owner: Owner,
  setupFor: (threads: number) => EngineSetup,
  items: readonly Item[],
  use: (engine: Engine, item: Item) => Promise<void>,
  size = workersFor(items.length),
): Promise<void> {
  return withPool(owner, setupFor, size, (each) => each(items, use));
}
