import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { notice } from './support/page';
import { earmark } from './support/projects';

test('an import asks who the candidate is, where that is not plain', async ({ folder, open }) => {
  const project = join(folder, 'Exam');
  const transcript = join(folder, 'pair.txt');
  writeFileSync(transcript, 'Ana: I like tea.\nBo: I like milk.\n');

  const { page, press, answerFileDialogs } = await open();
  await answerFileDialogs(project);
  await press('New project…');
  await page.getByRole('button', { name: 'Import files…' }).waitFor();
  await answerFileDialogs(transcript);
  await press('Import files…');

  const dialog = page.getByRole('dialog');
  const choice = dialog.getByLabel('The candidate in pair');
  const confirm = dialog.getByRole('button', { name: 'Import', exact: true });
  await expect(choice).toHaveValue('');
  await confirm.click();
  await expect(dialog).toContainText('Choose the candidate in pair.');

  await choice.selectOption('Bo');
  await expect(choice).toHaveValue('Bo');
  await confirm.click();
  await expect(notice(page)).toContainText('1 new response');
  expect(earmark('export', project, 'transcripts')).toContain('[other: I like tea.] I like milk.');
});
