import { Refusal } from '../../../core/refusal';
import type { Operation } from '../../app/operation';
import type { ComputeTasks } from '../../compute/tasks';
import { withWorkers } from '../../jobs/pool';
import { startRemote, type Remote } from '../../jobs/remote';
import type { Clip } from '../../speech/audio/load';
import { poolSizeFor } from '../../speech/engine-pool';

const TASKS = { wav: 'playableAudio', opus: 'compressedAudio' } as const;
type CopyFormat = keyof typeof TASKS;

/** Decodes clips on all cores, and gives each to `use` as a file of one channel, or as null if it cannot be played. */
export function withAudioCopies<Item extends { readonly clip: Clip }>(
  { shell, signal, report }: Operation,
  format: CopyFormat,
  items: readonly Item[],
  use: (item: Item, copy: Uint8Array | null) => unknown,
): Promise<void> {
  const workerCount = Math.min(items.length, poolSizeFor(items.length).workers);
  const workers = Array.from({ length: workerCount }, () =>
    startRemote<ComputeTasks>(shell, 'compute-worker'),
  );

  let done = 0;
  async function copy(worker: Remote<ComputeTasks>, item: Item): Promise<void> {
    await use(item, await copyOf(worker, item.clip, format));
    done += 1;
    report({ label: 'Copying audio', done, total: items.length });
  }
  return withWorkers(workers, signal, (each) => each(items, copy));
}

async function copyOf(
  worker: Remote<ComputeTasks>,
  clip: Clip,
  format: CopyFormat,
): Promise<Uint8Array | null> {
  try {
    return await worker.call(TASKS[format], { clip });
  } catch (error) {
    if (error instanceof Refusal) return null;
    throw error;
  }
}
