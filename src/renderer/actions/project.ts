import { Refusal } from '../../core/refusal';
import { call, cancelAllJobs } from '../api/call';
import { chooseSavePath } from '../api/file-dialogs';
import { currentOverlay } from '../state/navigation';
import { runAnalysisJob } from './analysis';
import { changeSession } from './session';

/** A damaged project is not opened, and its last backup is offered. */
export async function switchToProject(folder: string, { create = false } = {}): Promise<void> {
  const inspection = await call('project.inspect', { folder });
  if (inspection?.rescue) {
    currentOverlay.set({ name: 'rescue', folder, backup: inspection.rescue });
    return;
  }

  cancelAllJobs();
  await changeSession(() => call('project.open', { folder, create }));
}

export async function switchToNewProject(): Promise<void> {
  const folder = await chooseSavePath('Name the new project', 'New project');
  const existing = await call('project.inspect', { folder });
  if (existing) {
    throw new Refusal(
      `There is a project in ${folder} already. Choose another name, or open that one with "Open project…".`,
    );
  }
  await switchToProject(folder, { create: true });
}

export async function switchToDemo(): Promise<string | undefined> {
  cancelAllJobs();
  const { demoFolder } = await call('desktop.start', {});
  await changeSession(async () => {
    await call('project.demo', { folder: demoFolder });
    // Signing in is refused if the demo has been given a passphrase, and the demo should open all the same.
    await call('session.signIn', { id: 'you' }).catch(() => undefined);
  });
  return runAnalysisJob();
}

export async function switchToNoProject(): Promise<void> {
  cancelAllJobs();
  await changeSession(() => call('project.close', {}));
}
