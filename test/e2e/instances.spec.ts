import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';

test('a second start hands its project to the first window, and ends', async ({ analysedProject, open }) => {
  const { app, page } = await open();
  const { program, options } = await app.evaluate(({ app }) => ({
    program: process.execPath,
    options: [
      ...(app.commandLine.hasSwitch('no-sandbox') ? ['--no-sandbox'] : []),
      `--user-data-dir=${app.getPath('userData')}`,
      ...(app.isPackaged ? [] : [app.getAppPath()]),
    ],
  }));

  const second = spawnSync(program, [...options, analysedProject], { timeout: 60_000 });
  expect(second.status).toBe(0);
  await expect(page.getByRole('navigation')).toContainText('Analysed');
});

test('a file dialog opens where the last file was chosen, even after a restart', async ({
  analysedProject,
  folder,
  open,
}) => {
  const out = join(folder, 'Reports', 'agreement.html');
  mkdirSync(dirname(out));
  const first = await open(analysedProject);
  await first.goTo('Agreement');
  await first.answerFileDialogs(out);
  await first.chooseFromMenu('Save report', 'Web page');
  await expect(first.page.getByText(`Saved ${out}`)).toBeVisible();
  await first.app.close();

  const { app, goTo, press } = await first.restart(analysedProject);
  await app.evaluate(({ dialog }) => {
    dialog.showOpenDialog = async (_window, { defaultPath }) => {
      globalThis.proposedFolder = defaultPath;
      return { canceled: true, filePaths: [] };
    };
  });
  await goTo('Agreement');
  await press('Open a table of scores…');
  await expect.poll(() => app.evaluate(() => globalThis.proposedFolder)).toBe(dirname(out));
});
