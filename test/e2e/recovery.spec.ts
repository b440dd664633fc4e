import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { earmark, projectOf } from './support/projects';

test('a damaged project is offered its backup', async ({ folder, open }) => {
  const project = projectOf(folder, ['S01-place']);
  earmark('backup', project);
  writeFileSync(join(project, 'earmark.sqlite'), 'x'.repeat(5000));

  const { page, press, goTo } = await open(project);
  await press('Restore');
  await goTo('Responses');
  await expect(page.getByRole('table', { name: 'Responses' })).toContainText('S01-place');
});
