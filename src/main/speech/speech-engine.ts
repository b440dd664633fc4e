/** The main process's side of the speech workers. */
import { setImmediate as nextTurn } from 'node:timers/promises';
import { lastWordsIn } from '../../core/native-failures';
import { messageOf, Refusal } from '../../core/refusal';
import { Crash, startRemote, type Remote, type Service } from '../jobs/remote';
import type { Shell, WorkerEntry } from '../jobs/shell';
import { failedAnalysis, type Analysis } from './pipeline/analysis';
import type { RecognizedWindow } from './pipeline/recognizer';
import type { SpeechSetup } from './pipeline/resources';
import type { AnalysisRequest } from './pipeline/response-analyzer';
import type { SherpaSetup } from './sherpa/sherpa-recognizer';
import type { SherpaService } from './sherpa/sherpa-service';
import type { SpeechService } from './speech-service';

export interface EngineSetup {
  readonly speech: SpeechSetup;
  /** Given where sherpa-onnx writes the words. */
  readonly sherpa: Omit<SherpaSetup, 'hasExactSignedProducts'> | null;
}

/** One speech worker and, if need be, one sherpa-onnx worker. After a crash they start again. */
export interface SpeechEngine {
  /** A recording that crashes a worker is a failed analysis. A model that cannot be loaded is a refusal. */
  analyze(request: AnalysisRequest): Promise<Analysis>;
  /** The speech worker, once it is set up. */
  speech(): Promise<Remote<SpeechService>>;
  dispose(): void;
}

interface RestartingWorker<Table extends Service> {
  /** Starts the process if it is not running, and waits until it is set up. */
  ready(): Promise<Remote<Table>>;
  dispose(): void;
}

/** sherpa-onnx only prints some faults, and returns empty text, which would pass for silence. */
const SHERPA_FAULT = /(.+\s+){0,2}Return an empty result.*/;

export function startEngine(shell: Shell, setup: EngineSetup): SpeechEngine {
  const { speech: speechSetup, sherpa: sherpaSetup } = setup;
  const speech = restartingWorker<SpeechService>(shell, 'speech-worker', (remote) =>
    remote.call('setUp', speechSetup),
  );
  const sherpa =
    sherpaSetup &&
    restartingWorker<SherpaService>(shell, 'sherpa-worker', async (remote) => {
      // That worker's own ONNX Runtime cannot be asked.
      const speechWorker = await speech.ready();
      const hasExactSignedProducts = await speechWorker.call('hasExactSignedProducts', undefined);
      await remote.call('setUp', { ...sherpaSetup, hasExactSignedProducts });
    });
  let isDisposed = false;

  async function recognizeWithSherpa({ clip }: AnalysisRequest): Promise<RecognizedWindow[] | undefined> {
    if (!clip || !sherpa) return undefined;
    const worker = await sherpa.ready();
    const windows = await worker.call('recognize', clip);
    // What it printed before it answered is read in the next turn of the event loop.
    await nextTurn();
    const fault = SHERPA_FAULT.exec(worker.takeErrorOutput());
    if (fault) throw new Error(`the recogniser gave up. ${fault[0].trim()}`);
    return windows;
  }

  return {
    speech: speech.ready,

    async analyze(request) {
      try {
        const recognizedWindows = await recognizeWithSherpa(request);
        const worker = await speech.ready();
        return await worker.call('analyze', { ...request, recognizedWindows });
      } catch (error) {
        if (error instanceof Refusal || isDisposed) throw error;
        const outcome = error instanceof Crash ? 'stopped' : 'failed';
        const reason = `The speech engine ${outcome} on this response: ${messageOf(error)}`;
        return failedAnalysis(request.texts, reason);
      }
    },

    dispose() {
      isDisposed = true;
      speech.dispose();
      sherpa?.dispose();
    },
  };
}

function restartingWorker<Table extends Service>(
  shell: Shell,
  entry: WorkerEntry,
  setUp: (remote: Remote<Table>) => Promise<unknown>,
): RestartingWorker<Table> {
  let current: { remote: Remote<Table>; settingUp: Promise<unknown> } | undefined;
  let isDisposed = false;

  return {
    async ready() {
      if (isDisposed) throw new Refusal('The work was stopped.');
      if (!current?.remote.alive()) {
        const remote = startRemote<Table>(shell, entry);
        current = { remote, settingUp: setUp(remote) };
      }

      const { remote, settingUp } = current;
      await settingUp.catch((error) => {
        if (error instanceof Refusal) throw error;
        // sherpa-onnx prints its reason, and throws only "Please check your config!".
        const cause = [messageOf(error), lastWordsIn(remote.takeErrorOutput())].filter(Boolean).join(' ');
        throw new Refusal(
          `The speech model cannot be loaded (${cause}). ` +
            'Remove it with the model manager, and fetch it again.',
        );
      });
      return remote;
    },

    dispose() {
      isDisposed = true;
      current?.remote.dispose();
    },
  };
}
