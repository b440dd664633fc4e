import { join } from 'node:path';
import { expect } from '@playwright/test';
import { PASSAGE } from '../../scripts/lib/demo-texts';
import { test } from './support/fixtures';
import { bodyRows, notice, watchPlayback } from './support/page';
import { DEMO, earmark, parseCsv, writeCsv } from './support/projects';

test('a click on a word plays just that word', async ({ analysedProject, open }) => {
  const words = parseCsv(earmark('export', analysedProject, 'words'));
  const third = words.filter((word) => word.response_id === 'S01-passage')[2];

  const { page, goTo, playerReady } = await open(analysedProject);
  await goTo('Responses');
  await page.getByText('S01-passage', { exact: true }).click();
  await playerReady();
  const secondsPlayed = await watchPlayback(page);
  await page.locator('.word').nth(2).click();
  await expect.poll(secondsPlayed).toBeCloseTo(Number(third.end) - Number(third.start), 2);
});

test('staff look into a response, and rate it by keyboard', async ({ analysedProject, open }) => {
  const { page, press, goTo, openTab, signIn, playerReady } = await open(analysedProject);
  await signIn('lead');
  await goTo('Responses');
  await page.getByText('S01-passage', { exact: true }).click();
  await playerReady();

  await test.step('the tabs show its features, its recognition and its ratings', async () => {
    await openTab('Features');
    await expect(page.getByText('Against 9 other responses to “passage”')).toBeVisible();
    await page.getByLabel('Find a feature').fill('numwds');
    const norm = page.getByRole('row', { name: /numwds/ }).getByRole('img');
    await expect(norm).toHaveAccessibleName(/^Their median is \d/);
    await openTab('Recognition');
    await expect(page.locator('.pairings')).toContainText('library');
    await openTab('Ratings (3)');
    await expect(bodyRows(page.getByRole('table', { name: 'Ratings' }))).toHaveCount(3);
  });

  await test.step('typed scores and a pinned note are saved, and the next response comes', async () => {
    await page.keyboard.type('7\n6\n5f');
    await page.keyboard.press('Escape');
    await page.keyboard.press('n');
    await page.getByLabel('Note at 0:00.0').fill('A slow start');
    await page.keyboard.press('Control+Enter');
    await expect(notice(page)).toContainText(/Saved the \w+ of S01-passage/);
    await expect(page.getByRole('heading', { level: 1 })).toContainText('S02-place');
  });

  await test.step('the rating stands beside the others', async () => {
    await press('Previous response');
    await openTab('Ratings (4)');
    const cells = page.getByRole('row', { name: /^lead/ }).getByRole('cell');
    await expect(cells).toHaveText([/⚑/, '7', '6', '5', '0:00 A slow start']);
  });
});

test('a misread word can be played, and so can the examples of a sound to work on', async ({
  folder,
  open,
}) => {
  const reading = {
    speaker_id: 'kim',
    audio: join(DEMO, 'audio', 'standard.opus'),
    reference_text: PASSAGE.replace('box', 'fox'),
  };
  const rows = ['first', 'second'].map((response_id) => ({ response_id, ...reading }));
  const project = join(folder, 'Readings');
  earmark('import', project, writeCsv(join(folder, 'readings.csv'), rows));
  earmark('analyze', project);
  const fox = parseCsv(earmark('export', project, 'words')).find(({ word }) => word === 'fox');

  const { page, goTo, openTab, playerReady } = await open(project);
  await goTo('Review');
  await playerReady();
  await openTab('Pronunciation');
  const secondsPlayed = await watchPlayback(page);
  await expect(page.getByRole('table', { name: 'Words to listen to' })).toContainText(
    '/f/ sounded like /b/.',
  );

  for (const name of ['Words to listen to', 'Sounds to work on']) {
    await page.evaluate(() => delete globalThis.lastPlayed);
    await page.getByRole('table', { name }).getByRole('button', { name: 'Play fox' }).first().click();
    await expect.poll(secondsPlayed).toBeCloseTo(Number(fox.end) - Number(fox.start), 2);
  }
});
