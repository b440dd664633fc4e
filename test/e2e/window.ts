import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { launch } from '../../scripts/lib/window';

export const APP_FOLDER = resolve(import.meta.dirname, '../..');
export const DEMO = join(APP_FOLDER, 'resources', 'demo');
const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

export const earmark = (...args) =>
  execFileSync(process.execPath, [join(APP_FOLDER, 'bin', 'earmark.js'), ...args], {
    encoding: 'utf8',
    stdio: 'pipe',
  });

/** A project of some of the demo's recordings. */
export function projectOf(folder, ids) {
  earmark('import', join(folder, 'Exam'), ...ids.map((id) => join(DEMO, 'audio', `${id}.opus`)));
  return join(folder, 'Exam');
}

export async function accessibilityFaults(page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21aa', 'wcag22aa'] }),
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 2).map(({ html }) => `${id}: ${html.slice(0, 160)}`),
  );
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  async folder({}, use) {
    const folder = mkdtempSync(join(tmpdir(), 'earmark-window-'));
    await use(folder);
    rmSync(folder, { recursive: true, force: true });
  },
  async open({ folder }, use) {
    const windows = [];
    await use(
      async (...args) =>
        windows[windows.push(await launch(join(folder, `window-${windows.length}`), ...args)) - 1],
    );
    for (const { app } of windows) await app.close().catch(() => undefined);
    expect(windows.flatMap(({ errors }) => errors)).toEqual([]);
  },
});
