import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { accessibilityFaults } from './support/page';
import { DEMO, demoResponses, writeCsv } from './support/projects';

/** Three of four agree and chance agreement is a half, so kappa is a half. */
const FLUENCY_SCORES = {
  'S01-passage': { a: 1, b: 1 },
  'S04-passage': { a: 1, b: 2 },
  'S07-passage': { a: 2, b: 2 },
  'S10-passage': { a: 2, b: 2 },
};
const KAPPA_COLUMN = 6;

function writeTables(folder) {
  const responses = demoResponses((row) => row.response_id in FLUENCY_SCORES);
  const ratings = Object.entries(FLUENCY_SCORES).flatMap(([id, scores]) =>
    Object.entries(scores).map(([rater, fluency]) => ({ response_id: id, rater_id: rater, fluency })),
  );
  return [
    writeCsv(join(folder, 'responses.csv'), responses),
    join(DEMO, 'prompts.csv'),
    writeCsv(join(folder, 'ratings.csv'), ratings),
  ];
}

test('from import to a kappa table, with the real model on synthetic speech', async ({ folder, open }) => {
  const tables = writeTables(folder);
  const { page, press, answerFileDialogs, goTo, playerReady } = await open();

  await test.step('a new project takes the tables, and analyses them', async () => {
    await answerFileDialogs(join(folder, 'Exam'));
    await press('New project…');
    await page.getByRole('button', { name: 'Import files…' }).waitFor();
    await answerFileDialogs(...tables);
    await press('Import files…');
    await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click();
    await press('Analyse 4');
    await goTo('Responses');
    await expect(page.getByRole('button', { name: 'Analyse', exact: true })).toBeEnabled({ timeout: 90_000 });
  });

  await test.step('a response shows its words and the reasons for its score', async () => {
    await page.getByText('S01-passage', { exact: true }).click();
    await playerReady();
    await expect(page.locator('.word').nth(1)).toHaveText(/library/);
    await expect(page.locator('.reasons')).toBeVisible();
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  await test.step('the report gives kappa', async () => {
    await goTo('Agreement');
    const table = page.getByRole('table').filter({ hasText: 'Linear kappa' }).first();
    const firstPair = table.getByRole('row').nth(1);
    await expect(firstPair.locator('td, th').nth(KAPPA_COLUMN)).toContainText('0.50');

    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      expect(await accessibilityFaults(page)).toEqual([]);
    }
  });
});
