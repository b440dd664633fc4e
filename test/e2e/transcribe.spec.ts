import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { accessibilityFaults, callFrom, notice, question } from './support/page';
import { earmark, projectOf } from './support/projects';

const stateOf = (page) => page.getByRole('status', { name: 'State of the transcript' });

async function openEditor(open, project) {
  const window = await open(project);
  await window.signIn('lead');
  await window.goTo('Transcribe');
  await window.page.getByRole('table', { name: 'Effects of the edits' }).waitFor({ timeout: 60_000 });
  return window;
}

test('a correction by keyboard changes timing, features and score, and survives a kill', async ({
  folder,
  open,
}) => {
  const project = projectOf(folder, ['S01-place']);
  earmark('analyze', project);
  earmark('score', project);
  const { app, page } = await openEditor(open, project);
  const editor = page.locator('.cm-content');
  const tiers = page.getByLabel('Words and phones');
  const textBefore = await editor.innerText();
  const tiersBefore = await tiers.screenshot();

  await test.step('playing types nothing', async () => {
    await page.keyboard.press('Control+Home');
    await page.keyboard.press('F4');
    await expect(page.getByRole('button', { name: /^Pause/ })).toBeVisible();
    await page.keyboard.press('F4');
    await expect(editor).toHaveText(textBefore);
  });

  await test.step('one word takes the place of six', async () => {
    for (let word = 0; word < 6; word++) await page.keyboard.press('Control+Shift+ArrowRight');
    await page.keyboard.type('Zebras');
    await expect(page.getByRole('row', { name: /^Words/ }).first()).toContainText('↓');
    await expect(page.getByRole('row', { name: /^Machine/ }).first()).toContainText(/[↑↓]/);
    const tiersAfter = await tiers.screenshot();
    expect(tiersAfter.equals(tiersBefore)).toBe(false);
  });

  await test.step('the draft is there after a kill', async () => {
    app.process().kill('SIGKILL');
    const reopened = await openEditor(open, project);
    await expect(reopened.page.locator('.cm-content')).toContainText(/^Zebras/);
    await expect(stateOf(reopened.page)).toContainText('Draft');
  });
});

test('two annotators: saving, finishing, a draft that is overtaken, signing off and exporting', async ({
  folder,
  open,
}) => {
  const project = projectOf(folder, ['S01-place']);
  for (const name of ['ann', 'bo']) earmark('round', 'person', project, name, '--role', 'annotator');
  earmark('analyze', project);
  const { page, press, signIn, chooseFromMenu, answerFileDialogs } = await open(project);
  const editor = page.locator('.cm-content');
  const chooseList = (label) => page.getByRole('combobox', { name: 'List' }).selectOption({ label });

  async function typeAtStart(text) {
    await editor.click();
    await page.keyboard.press('Control+Home');
    await page.keyboard.type(text);
  }

  await test.step('after Ctrl+S the response is still there to go on with', async () => {
    await signIn('ann');
    await press('Finish');
    await expect(notice(page)).toContainText('You have neither played nor changed this response');
    await typeAtStart('Well ');
    await page.keyboard.press('Control+s');
    await expect(stateOf(page)).toContainText('Saved ann');
    await signIn('ann');
    await expect(editor).toContainText(/^Well /);
  });

  await test.step('once finished, it is among her transcripts, and what she types there is not lost', async () => {
    await page.keyboard.press('Control+Enter');
    await page.getByText('Nothing is waiting for you').waitFor();
    await chooseList('My transcripts');
    await typeAtStart('Oh ');
    await expect(stateOf(page)).toContainText('Draft');
  });

  await test.step('a colleague checks it, and can sign off only what is on screen', async () => {
    await signIn('bo');
    await chooseList('To check');
    await expect(page.getByRole('button', { name: 'Sign off' })).toBeVisible();
    await press('Finish');
    await expect(notice(page)).toContainText('If this transcript is right, press Sign off.');
    await typeAtStart('So ');
    await expect(page.getByRole('button', { name: 'Sign off' })).toBeHidden();
    await press('Finish');
    await expect(notice(page)).toContainText('Finished.');
  });

  await test.step('her draft comes back beside the newer transcript, and does not replace it unasked', async () => {
    await signIn('ann');
    await expect(editor).toContainText(/^Oh Well /);
    await expect(page.getByRole('region', { name: 'A newer transcript' }).locator('ins')).toHaveText(/So/);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.keyboard.press('Control+s');
    await expect(question(page)).toContainText('bo has saved a transcript since you began');
    await page.keyboard.press('Escape');

    await press('Use the newer one');
    await expect(editor).toContainText(/^So Well /);
    await editor.press('Control+z');
    await expect(editor).toContainText(/^Oh Well /);
    await press('Use the newer one');
    await press('Sign off');
    await page.getByText('Nothing is waiting for you').waitFor();
  });

  await test.step('she exports her work', async () => {
    await chooseList('My transcripts');
    await expect(stateOf(page)).toContainText('signed off by ann');
    await answerFileDialogs(join(folder, 'mine'));
    await chooseFromMenu('Export', 'Plain text…');
    await expect(notice(page)).toContainText('Wrote 1 transcript');
    expect(readFileSync(join(folder, 'mine', 'S01-place.txt'), 'utf8')).toMatch(/^So Well /);
  });
});

test('Ctrl+Z after dragging an edge undoes the timing, and leaves the typing', async ({ folder, open }) => {
  const project = projectOf(folder, ['S01-place']);
  earmark('analyze', project);
  const { page, playerReady } = await openEditor(open, project);
  await playerReady();
  const [{ token }] = await callFrom(page, 'transcripts.queue', {});
  const draft = async () => (await callFrom(page, 'transcripts.open', { token })).draft;

  await page.keyboard.press('Control+End');
  await page.keyboard.type(' [noise]');
  const lanes = page.locator('.lanes');
  const { x, y, height } = await lanes.boundingBox();
  let edge = x + 100;
  do {
    edge += 2;
    await page.mouse.move(edge, y + height / 2);
  } while ((await lanes.evaluate(({ style }) => style.cursor)) !== 'col-resize');
  await page.mouse.down();
  await page.mouse.move(edge + 6, y + height / 2);
  await page.mouse.up();
  await expect.poll(async () => (await draft()).overrides).not.toEqual([]);

  await expect(page.locator('.cm-content')).toBeFocused();
  await page.keyboard.press('Control+z');
  await expect.poll(draft).toMatchObject({ overrides: [], text: expect.stringMatching(/\[noise\]$/) });
});
