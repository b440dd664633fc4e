import { InputRefusal } from '../../core/refusal';
import type { CallInput, CallName, CallOutput, Reply } from '../../main/desktop/protocol';
import { withoutCommandLineHints } from './command-line-hints';
import { addJob, removeJob, runningJobs, updateJob } from './jobs';
import { askToConfirm, declineAllQuestions } from './questions';
import { addUnreadNotices } from './unread-notices';

export type { CallInput, CallOutput };

/** The user cancelled a call, declined its question or closed a file dialog, so there is nothing to tell them. */
export class CancelledByUser extends Error {}

interface CallOptions {
  readonly signal?: AbortSignal;
  /** Shows the call among the jobs from the start, where it can be cancelled. */
  readonly label?: string;
}

/** The calls of this window. The main process knows each by its id. */
const calls = { nextId: 0, firstOfPresentPerson: 0, unanswered: new Set<number>() };

/** Calls a handler in the main process. If that would lose something, the user is asked, and it is called again. */
export async function call<Name extends CallName>(
  name: Name,
  input: CallInput<Name>,
  options: CallOptions = {},
): Promise<CallOutput<Name>> {
  const id = calls.nextId;
  calls.nextId += 1;
  const reply = await send(id, name, input, options);
  const isCallerPresent = id >= calls.firstOfPresentPerson;

  if ('output' in reply) {
    if (isCallerPresent) addUnreadNotices(reply.notices.map(withoutCommandLineHints));
    return reply.output as CallOutput<Name>;
  }
  if (reply.isCancelled) throw new CancelledByUser();
  if (reply.faults) throw new InputRefusal(reply.faults);
  const message = withoutCommandLineHints(reply.error);
  if (!reply.needsConfirmation) throw new Error(message);

  const isAgreed = isCallerPresent && (await askToConfirm(id, message));
  if (!isAgreed) throw new CancelledByUser();
  return call(name, { ...input, confirmed: true }, options);
}

async function send(
  id: number,
  name: CallName,
  input: unknown,
  { signal, label }: CallOptions,
): Promise<Reply> {
  const cancel = (): void => cancelCall(id);
  signal?.addEventListener('abort', cancel);
  if (label) addJob(id, label);
  calls.unanswered.add(id);

  const reply = await window.earmark.call(id, name, input);

  calls.unanswered.delete(id);
  removeJob(id);
  signal?.removeEventListener('abort', cancel);
  return reply;
}

/** The calls made so far run on, but their questions and notices are not for the next person. */
export function disownCalls(): void {
  calls.firstOfPresentPerson = calls.nextId;
  declineAllQuestions();
}

export function cancelCall(id: number): void {
  window.earmark.cancel(id);
}

export function cancelAllJobs(): void {
  for (const { id } of runningJobs.get()) cancelCall(id);
}

/** Keeps the jobs up to date for as long as the window lives. */
export function followProgress(): void {
  window.earmark.onProgress((id, progress) => {
    // Progress and replies travel apart, so the last progress can come after the reply.
    if (calls.unanswered.has(id)) updateJob(id, progress, Date.now());
  });
}
