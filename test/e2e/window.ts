import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { _electron, test as base, expect } from '@playwright/test';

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

/** The real app, with a profile of its own in `folder`. `EARMARK_PACKAGED` names an installed one. */
export async function launch(folder, ...args) {
  const app = await _electron.launch({
    executablePath: process.env.EARMARK_PACKAGED ?? process.env.EARMARK_ELECTRON,
    args: [
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
      `--user-data-dir=${join(folder, 'profile')}`,
      ...(process.env.EARMARK_PACKAGED ? [] : [APP_FOLDER]),
      ...args,
    ],
  });
  const page = await app.firstWindow();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  const button = (name) => page.getByRole('button', { name, exact: typeof name === 'string' }).first();
  return {
    app,
    page,
    errors,
    press: (name) => button(name).click(),
    goTo: (screen) => page.getByRole('navigation').getByRole('button', { name: screen, exact: true }).click(),
    async choose(menu, item) {
      await button(menu).click();
      await page.getByRole('menuitem', { name: item }).click();
    },
    /** What the system's file dialogs will answer. */
    answer: (...paths) =>
      app.evaluate(({ dialog }, paths) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: paths });
        dialog.showSaveDialog = async () => ({ canceled: false, filePath: paths[0] });
      }, paths),
    async signIn(name, passphrase) {
      await button('Change who is working').click();
      const isKnown = (await page.getByRole('dialog').locator(`option[value="${name}"]`).count()) > 0;
      await (isKnown
        ? page.getByRole('dialog').getByRole('combobox').selectOption(name)
        : page.getByLabel('Your name').fill(name));
      if (passphrase) await page.getByLabel('Staff passphrase', { exact: true }).fill(passphrase);
      await button('Continue').click();
      await expect(button('Change who is working')).toContainText(name);
      await expect(page.getByRole('dialog')).toBeHidden();
    },
    playerReady: () => expect(page.locator('.player')).toHaveAttribute('data-ready', 'true'),
    async accessibilityFaults() {
      await page.evaluate(AXE);
      const { violations } = await page.evaluate(() =>
        globalThis.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21aa', 'wcag22aa'] }),
      );
      return violations.flatMap(({ id, nodes }) =>
        nodes.slice(0, 2).map(({ html }) => `${id}: ${html.slice(0, 160)}`),
      );
    },
  };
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
