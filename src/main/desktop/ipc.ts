import { ipcMain, type BrowserWindow, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import { ConfirmationNeeded } from '../../core/confirmation';
import { InputRefusal, messageOf } from '../../core/refusal';
import type { CallOptions } from '../app/api';
import { inUsersWords } from '../app/failures';
import type { Progress } from '../jobs/control';
import type { Reply } from './protocol';
import { sendToWindow } from './window';

export type Dispatch = (name: string, input: unknown, job: CallOptions) => Promise<unknown>;

/** A progress bar gains nothing from being redrawn more often. */
const PROGRESS_MILLISECONDS = 100;

function progressSender(window: BrowserWindow, callId: number): (progress: Progress) => void {
  let sentAt = 0;
  return (progress) => {
    if (Date.now() - sentAt < PROGRESS_MILLISECONDS) return;
    sentAt = Date.now();
    sendToWindow(window, 'progress', callId, progress);
  };
}

/** Answers the calls of this window's own page, and no other. Returns a function that cancels those still running. */
export function answerCalls(window: BrowserWindow, dispatch: Dispatch): () => void {
  const { webContents } = window;
  const running = new Map<number, AbortController>();
  const isOwnPage = (event: IpcMainEvent | IpcMainInvokeEvent): boolean =>
    event.senderFrame === webContents.mainFrame;

  ipcMain.handle('call', async (event, id: number, name: string, input: unknown): Promise<Reply> => {
    if (!isOwnPage(event)) return { error: 'That window may not call Earmark.', isCancelled: false };
    const controller = new AbortController();
    running.set(id, controller);
    const notices: string[] = [];
    try {
      const output = await dispatch(name, input, {
        signal: controller.signal,
        report: progressSender(window, id),
        notify: (sentence) => notices.push(sentence),
      });
      return { output, notices };
    } catch (error) {
      return {
        error: messageOf(inUsersWords(error)),
        faults: error instanceof InputRefusal ? error.faults : undefined,
        isCancelled: controller.signal.aborted,
        needsConfirmation: error instanceof ConfirmationNeeded,
      };
    } finally {
      running.delete(id);
    }
  });

  ipcMain.on('cancel', (event, id: number) => {
    if (isOwnPage(event)) running.get(id)?.abort();
  });

  return () => {
    for (const controller of running.values()) controller.abort();
  };
}
