import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { accessibilityFaults, earmark, projectOf, test } from './window';

test('a new coordinator is led to a round, and loses nothing that they have typed', async ({
  folder,
  open,
}) => {
  const { page, press, choose, goTo, signIn, playerReady } = await open(
    projectOf(folder, ['S01-place', 'S02-place']),
  );
  await page.getByLabel('Search').fill('S02');
  await press(/Set a rubric/);
  await choose('Start from a template', 'Holistic');
  await page.getByLabel('Trait', { exact: true }).fill('gist');
  await goTo('Responses');
  await expect(page.getByLabel('Search')).toHaveValue('S02');
  await press(/Add raters/);
  for (const name of ['a', 'b']) {
    await page.getByLabel('Name', { exact: true }).fill(name);
    await press('Add person');
    await page.getByLabel(`Role of ${name}`).waitFor();
  }
  await page.reload();
  await press(/Set a rubric/);
  await expect(page.getByLabel('Trait', { exact: true })).toHaveValue('gist');
  await press('Save rubric');
  await expect(page.getByText('Not saved yet')).toBeHidden();
  await goTo('Responses');
  await press(/Assign the work/);
  await press('Assign');
  await page.getByText('Assigned 4 ratings').waitFor();

  await press('Change who is working');
  await press('Continue');
  await expect(page.getByRole('alert')).toHaveText('Choose your name from the list.');
  await press('Cancel');
  await signIn('a');
  await playerReady();
  await page.keyboard.press('4');
  await expect(page.locator('.rubric .chosen')).toHaveText(/^4 \w/);
  expect(await accessibilityFaults(page)).toEqual([]);
  await press('Manual');
  await expect(page.getByRole('article')).toContainText('Play or pause');
  expect(await accessibilityFaults(page)).toEqual([]);
});

test('a damaged project is offered its backup', async ({ folder, open }) => {
  const project = projectOf(folder, ['S01-place']);
  earmark('backup', project);
  writeFileSync(join(project, 'earmark.sqlite'), 'x'.repeat(5000));
  const { page, press } = await open(project);
  await press('Restore');
  await expect(page.getByRole('table', { name: 'Responses' })).toContainText('S01-place');
});
