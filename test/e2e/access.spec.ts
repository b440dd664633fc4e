import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { accessibilityFaults, unreadNotices } from './support/page';
import { earmark, projectOf } from './support/projects';

test('a protected project shows nothing until a rater types their own access code', async ({
  folder,
  open,
}) => {
  const project = projectOf(folder, ['S01-place']);
  earmark('round', 'setup', project, '--template', 'Holistic, 1 to 5', '--raters', 'ana');
  earmark('round', 'assign', project, '--ratings', '1');
  const { page, press, goTo, openTab } = await open(project);
  const heading = page.getByRole('heading', { level: 1 });

  async function signInWith(name, field, secret) {
    await page.getByLabel('Name', { exact: true }).selectOption(name);
    await page.getByLabel(field).fill(secret);
    await press('Sign in');
  }

  const code = await test.step('staff set a passphrase, and give a code', async () => {
    await goTo('Project');
    await page.getByLabel('New staff passphrase').fill('a long passphrase');
    const repeated = page.getByLabel('Once more');
    await repeated.fill('a lnog passphrase');
    await press('Set passphrase');
    await expect(repeated).toHaveAccessibleDescription('Type the same passphrase in both boxes.');

    await repeated.fill('a long passphrase');
    await repeated.press('Enter');
    await expect(repeated).toHaveValue('');
    // A second Enter, on the emptied form, must leave the passphrase as it is.
    await repeated.press('Enter');
    await goTo('Set-up');
    await openTab('People');
    await expect(unreadNotices(page)).toContainText('access code');
    await press('New code for ana');
    const shown = await page.locator('.access-code').innerText();
    await press('Close');
    await expect(page.locator('body')).not.toContainText(shown);
    return shown;
  });

  await test.step('signing out leaves only the sign-in', async () => {
    await press('Sign out');
    await expect(heading).toHaveText('Sign in to Exam');
    await expect(page.getByRole('navigation')).toBeHidden();
    await expect(unreadNotices(page)).toBeEmpty();
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  await test.step('only her code lets the rater in', async () => {
    await signInWith('ana', 'Access code', 'a long passphrase');
    await expect(page.getByRole('alert')).toHaveText('That is not the access code of ana.');
    await signInWith('ana', 'Access code', code);
    await page.getByText('1 to rate').waitFor();
    await expect(page.locator('body')).not.toContainText('S01');
  });

  await test.step('staff come back with the passphrase', async () => {
    await press('Sign out');
    await signInWith({ label: 'A new member of staff' }, 'Staff passphrase', 'a long passphrase');
    await expect(heading).toHaveText('Overview');
  });

  await test.step('removing the passphrase asks first', async () => {
    await goTo('Project');
    await press('Remove passphrase…');
    await press('Remove');
    await expect(page.getByText('The passphrase is removed.')).toBeVisible();
    await expect(page.getByRole('button', { name: 'Sign out' })).toBeHidden();
  });
});
