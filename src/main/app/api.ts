import { Refusal } from '../../core/refusal';
import type { Project } from '../database/project';
import type { JobControl } from '../jobs/control';
import type { Shell } from '../jobs/shell';
import { createSpareWorker } from '../jobs/spare-worker';
import type { Actor } from './actor';
import { inUsersWords } from './failures';
import type { Handler, Notify } from './handler';
import { handlers, type ConfirmableInputOf, type HandlerName, type OutputOf } from './handlers';
import { checkedInput } from './input-faults';
import { closeProject, createSession } from './session';

export interface CallOptions extends Partial<JobControl> {
  readonly notify?: Notify;
}

export interface Api {
  call<Name extends HandlerName>(
    name: Name,
    input: ConfirmableInputOf<Name>,
    job?: CallOptions,
  ): Promise<OutputOf<Name>>;
  close(): Promise<void>;
}

/** The name comes from another process, so the types alone do not vouch for it. */
function findHandler(name: HandlerName): Handler {
  if (!Object.hasOwn(handlers, name)) throw new Error(`There is no handler named ${name}.`);
  return handlers[name];
}

function requireRole({ roles = ['staff'] }: Handler, { role }: Actor, project: Project | null): void {
  if (roles.includes(role)) return;
  if (role !== 'visitor') throw new Refusal(`That is not open to ${role}s.`);
  throw refusalOfVisitor(project);
}

function refusalOfVisitor(project: Project | null): Refusal {
  return new Refusal(project ? 'Sign in first.' : 'Open a project first.');
}

/** The one door to the handlers: it checks the name, the caller's role and the input, and words any failure. */
export function createApi(shell: Shell): Api {
  const session = createSession();
  const spareWorker = createSpareWorker();

  async function run(name: HandlerName, input: unknown, job: CallOptions): Promise<unknown> {
    // A call keeps the project and the actor that it began with, whatever is opened or whoever signs in meanwhile.
    const { project, actor } = session;
    const handler = findHandler(name);
    requireRole(handler, actor, project);
    const { confirmed, ...ownInput } = input as { confirmed?: unknown };
    const parsedInput = checkedInput(handler.input, ownInput);

    const notices: string[] = [];
    const output = await handler.run(parsedInput, {
      shell,
      session,
      spareWorker,
      actor,
      action: name,
      isConfirmed: confirmed === true,
      notify: (sentence) => notices.push(sentence),
      signal: job.signal ?? new AbortController().signal,
      report: job.report ?? (() => undefined),
      get project() {
        if (!project || actor.role === 'visitor') throw refusalOfVisitor(project);
        return project;
      },
    });
    for (const sentence of notices) job.notify?.(sentence);
    return output;
  }

  return {
    async call(name, input, job = {}) {
      try {
        return (await run(name, input, job)) as OutputOf<typeof name>;
      } catch (error) {
        throw inUsersWords(error);
      }
    },

    async close() {
      spareWorker.take()?.dispose();
      await closeProject(session);
    },
  };
}
