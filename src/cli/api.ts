import { statSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { explainLoadFailure } from '../core/native-failures';
import type { Api } from '../main/app/api';
import { progressPrinter, tell } from './terminal';

export type Call = Api['call'];

/** The built command lies in `out/main`. */
const APP_FOLDER = fileURLToPath(new URL('../..', import.meta.url));

/** Loads the handlers only when a command needs them, which keeps `--help` quick. */
export async function withApi<Result>(use: (call: Call) => Promise<Result>): Promise<Result> {
  const { createApi } = await import('../main/app/api').catch(explainLoadFailure);
  const { nodeShell } = await import('../main/jobs/node-shell');
  const api = createApi(nodeShell(APP_FOLDER));
  const report = progressPrinter();
  try {
    return await use((name, input) => api.call(name, input, { report, notify: tell }));
  } finally {
    await api.close();
  }
}

export function withProject<Result>(folder: string, use: (call: Call) => Promise<Result>): Promise<Result> {
  return withApi(async (call) => {
    await call('project.open', { folder });
    return use(call);
  });
}

/** Some commands take either a file or a project, and a project is a folder. */
export function isFolder(path: string): boolean {
  return statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
}
