import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { launchWindow } from '../../../scripts/lib/window';
import { makeAnalysedProject } from './projects';

async function withScratchFolder(use) {
  const folder = mkdtempSync(join(tmpdir(), 'earmark-window-'));
  await use(folder);
  rmSync(folder, { recursive: true, force: true });
}

// Playwright reads what a fixture needs from the pattern of its first parameter, so one that needs nothing still has one.
export const test = base.extend({
  /** An empty folder of the test's own. */
  // eslint-disable-next-line no-empty-pattern -- see above
  folder: ({}, use) => withScratchFolder(use),

  /** Starts a window with these arguments. Its `restart` starts another with the same profile. The test fails if any of its windows has thrown. */
  async open({ folder }, use) {
    const windows = [];
    async function launch(profile, args) {
      const window = await launchWindow(profile, ...args);
      windows.push(window);
      return { ...window, restart: (...newArgs) => launch(profile, newArgs) };
    }
    await use((...args) => launch(join(folder, `window-${windows.length}`), args));

    // A test may have killed its window.
    for (const { app } of windows) await app.close().catch(() => undefined);
    expect(windows.flatMap(({ errors }) => errors)).toEqual([]);
  },

  /** Analysed once for all the tests. */
  sharedAnalysedProject: [
    ({ browserName: _unused }, use) => withScratchFolder((folder) => use(makeAnalysedProject(folder))),
    { scope: 'worker', timeout: 240_000 },
  ],

  /** The test's own copy of the project that `makeAnalysedProject` makes. */
  async analysedProject({ sharedAnalysedProject, folder }, use) {
    const copy = join(folder, 'Analysed');
    cpSync(sharedAnalysedProject, copy, { recursive: true });
    await use(copy);
  },
});
