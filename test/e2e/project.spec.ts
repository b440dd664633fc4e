import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { notice, question } from './support/page';

test('a project is checked, backed up, restored, and rid of a speaker', async ({ analysedProject, open }) => {
  const { page, press, goTo, openTab } = await open(analysedProject);
  await goTo('Project');

  await test.step('it is sound, and backed up', async () => {
    await press('Check the project');
    await expect(notice(page)).toContainText('The project is sound.');
    await press('Back up now');
    await expect(notice(page)).toContainText('The backup is made.');
  });

  await test.step('restoring takes back a rule that was changed since', async () => {
    const mustListen = page.getByLabel('Raters must listen');
    await goTo('Set-up');
    await openTab('Rules');
    await mustListen.check();
    await press('Save rules');
    await expect(notice(page)).toContainText('The rules are saved.');

    await goTo('Project');
    await press('Restore…');
    await press('Restore');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Overview');
    await goTo('Set-up');
    await openTab('Rules');
    await expect(mustListen).not.toBeChecked();
  });

  await test.step('a speaker is deleted, once the user has seen how much will go', async () => {
    await goTo('Project');
    await page.getByLabel('Speaker to delete').fill('S03');
    await press('Delete…');
    await expect(question(page)).toContainText('2 responses');
    await press('Go ahead');
    await expect(page.getByRole('table', { name: 'Audit log' })).toContainText(/Deleted/);

    await goTo('Responses');
    const list = page.getByRole('table', { name: 'Responses' });
    await expect(list).toContainText('S04-passage');
    await expect(list).not.toContainText('S03');
  });
});
