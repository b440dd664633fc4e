import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { callFrom, notice } from './support/page';
import { DEMO, earmark, numberedResponses, parseCsv, silentProject, writeSilence } from './support/projects';

const HOLISTIC = ['--template', 'Holistic, 1 to 5'];

/** Clicks an item of the application's own menu. */
async function chooseNative({ app, page }, label) {
  await page.locator('main').waitFor();
  await app.evaluate(({ Menu }, wanted) => {
    const items = Menu.getApplicationMenu().items.flatMap(({ submenu }) => submenu.items);
    items.find((item) => item.label === wanted).click();
  }, label);
}

/** Drops real files on the window, as the system does. */
async function dropFiles({ page }, files) {
  await page.locator('main').waitFor();
  const devTools = await page.context().newCDPSession(page);
  const drag = { x: 500, y: 300, data: { items: [], files, dragOperationsMask: 1 } };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devTools.send('Input.dispatchDragEvent', { type, ...drag });
  }
}

function packetOf(folder, name, responseCount) {
  const project = silentProject(folder, numberedResponses(responseCount), name);
  earmark('round', 'setup', project, ...HOLISTIC, '--raters', 'ana');
  earmark('round', 'assign', project, '--ratings', '1');
  const packet = join(folder, `${name}.earmark-packet`);
  earmark('round', 'packet', project, 'ana', '--out', packet, '--no-encryption');
  return packet;
}

test('the menus make, close and open a project, and a dialog that is cancelled changes nothing', async ({
  folder,
  open,
}) => {
  const window = await open();
  const { app, page, answerFileDialogs } = window;
  const project = join(folder, 'Spring exam');
  const sideBar = page.getByRole('navigation');

  await answerFileDialogs(project);
  await chooseNative(window, 'New project…');
  await expect(sideBar).toContainText('Spring exam');
  expect(existsSync(join(project, 'earmark.sqlite'))).toBe(true);

  await app.evaluate(({ dialog }) => {
    dialog.showOpenDialog = async (...args) => {
      globalThis.askedFor = args.at(-1);
      return { canceled: true, filePaths: [] };
    };
  });
  await chooseNative(window, 'Open packet…');
  await expect
    .poll(() => app.evaluate(() => globalThis.askedFor?.filters[0].extensions))
    .toEqual(['earmark-packet']);
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(sideBar).toContainText('Spring exam');

  await chooseNative(window, 'Close project');
  await expect(sideBar).toBeHidden();

  const notAProject = join(folder, 'Holiday');
  mkdirSync(notAProject);
  await answerFileDialogs(notAProject);
  await chooseNative(window, 'Open project…');
  await expect(notice(page)).toContainText(/not an Earmark project/);

  await answerFileDialogs(project);
  await chooseNative(window, 'Open project…');
  await expect(sideBar).toContainText('Spring exam');

  for (const item of ['Keys', 'Manual', 'Commands…']) {
    await chooseNative(window, item);
    await expect(page.getByRole('dialog')).toBeVisible();
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  }
});

test('a project that is dropped on the window opens, and recordings are imported', async ({
  folder,
  open,
}) => {
  const project = silentProject(folder, numberedResponses(1));
  const window = await open();
  await dropFiles(window, [project]);
  await expect(window.page.getByRole('navigation')).toContainText('Exam');

  await dropFiles(window, [writeSilence(join(folder, 'dropped one.wav'), 1.5)]);
  await window.page
    .getByRole('dialog')
    .getByRole('button', { name: /^Import/ })
    .click();
  await expect
    .poll(() => parseCsv(earmark('export', project, 'responses')).map((row) => row.response_id))
    .toEqual(['R0', 'dropped one']);
});

test('a report is saved as a PDF', async ({ folder, open }) => {
  const project = join(folder, 'Exam');
  earmark('import', project, join(DEMO, 'responses.csv'), join(DEMO, 'ratings.csv'));
  const { page, goTo, answerFileDialogs, chooseFromMenu } = await open(project);
  const out = join(folder, 'Agreement.pdf');

  await goTo('Agreement');
  await answerFileDialogs(out);
  await chooseFromMenu('Save report', 'PDF');
  await expect(notice(page)).toContainText(out);
  const pdf = readFileSync(out, 'latin1');
  expect(pdf).toMatch(/^%PDF-/);
  expect(pdf).toMatch(/\/Type \/Page\b/);
  expect(pdf).toMatch(/\/Title \(Agreement/);
});

test('a second packet opens over the first, and a draft outlasts a kill', async ({ folder, open }) => {
  const first = packetOf(folder, 'Spring', 2);
  const second = packetOf(folder, 'Summer', 3);
  const window = await open(first);
  const scoreBox = ({ page }) => page.getByRole('textbox', { name: 'overall' });

  async function openPacket({ page, press, playerReady }, remaining) {
    await press('Open');
    await expect(page.getByRole('dialog')).toBeHidden();
    await page.getByText(`${remaining} to rate`).waitFor();
    await playerReady();
  }

  await openPacket(window, 2);
  await window.page.keyboard.press('4');

  await dropFiles(window, [second]);
  await openPacket(window, 3);
  await expect(scoreBox(window)).toHaveValue('');
  await window.page.keyboard.type('2\n');
  await window.page.getByText('2 to rate').waitFor();

  await test.step('the same packet again', async () => {
    await dropFiles(window, [second]);
    await openPacket(window, 2);
    await window.page.keyboard.type('5nHalf a tho');
    await expect
      .poll(async () => (await callFrom(window.page, 'rate.next', {})).task.draft?.notes[0]?.text)
      .toBe('Half a tho');
  });

  window.app.process().kill('SIGKILL');
  const again = await window.restart(second);
  await openPacket(again, 2);
  await expect(scoreBox(again)).toHaveValue('5');
  await expect(again.page.getByLabel(/^Note at/)).toHaveValue('Half a tho');

  await dropFiles(again, [first]);
  await again.press('Open');
  await expect(scoreBox(again)).toHaveValue('4');
});
