import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { accessibilityFaults } from './support/page';
import { projectOf } from './support/projects';

test('a new coordinator is led to a round, and loses nothing that they have typed', async ({
  folder,
  open,
}) => {
  const project = projectOf(folder, ['S01-place', 'S02-place']);
  const { page, press, chooseFromMenu, goTo, openTab, signIn, playerReady } = await open(project);

  await test.step('a search is still there after a look at the rubric', async () => {
    await goTo('Responses');
    await page.getByLabel('Search').fill('S02');
    await goTo('Overview');
    await press(/^Step 3, Rubric/);
    await chooseFromMenu('Start from a template', 'Holistic');
    await page.getByLabel('Trait', { exact: true }).fill('gist');
    await goTo('Responses');
    await expect(page.getByLabel('Search')).toHaveValue('S02');
  });

  await test.step('raters are added', async () => {
    await goTo('Overview');
    await press(/^Step 4, Raters/);
    for (const name of ['a', 'b']) {
      await page.getByLabel('Name', { exact: true }).fill(name);
      await press('Add person');
      await page.getByLabel(`Role of ${name}`).waitFor();
    }
  });

  await test.step('a name or a prompt that is taken is refused', async () => {
    await page.getByLabel('Name', { exact: true }).fill('a');
    await press('Add person');
    await expect(page.getByRole('alert')).toContainText('a is in the project already.');

    await openTab('Prompts');
    for (const text of ['Describe a place.', 'Another text']) {
      await press('Add prompt…');
      await page.getByLabel('Id', { exact: true }).fill('where');
      await page.getByLabel('Text (for').fill(text);
      await press('Save');
    }
    await expect(page.getByRole('alert')).toContainText('has a prompt "where" already');
    await press('Cancel');
    await expect(page.getByRole('table', { name: 'Prompts' })).toContainText('Describe a place.');
  });

  await test.step('the unsaved rubric outlasts the window', async () => {
    await page.reload();
    await press(/^Step 3, Rubric/);
    await expect(page.getByLabel('Trait', { exact: true })).toHaveValue('gist');
    await press('Save rubric');
    await expect(page.getByText('Not saved yet')).toBeHidden();
  });

  await test.step('the work is assigned', async () => {
    await goTo('Overview');
    await press(/^Step 5, Assign/);
    await press('Assign');
    await page.getByText('Assigned 4 ratings').waitFor();
    await chooseFromMenu('For b', 'Withdraw their open work');
    await page.getByText('Withdrew 2 assignments').waitFor();
  });

  await test.step('a rater must choose their name', async () => {
    await press('Change who is working');
    await press('Continue');
    await expect(page.getByRole('alert')).toHaveText('Choose your name from the list.');
    await press('Cancel');
    await signIn('a');
  });

  await test.step('they see what a score means, and their own page of the manual', async () => {
    await playerReady();
    await page.keyboard.press('4');
    await expect(page.locator('.rubric .chosen')).toHaveText(/^4 \w/);
    expect(await accessibilityFaults(page)).toEqual([]);

    await press('Manual');
    await expect(page.getByRole('article')).toContainText('Play or pause');
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});
