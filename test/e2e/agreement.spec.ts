import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { notice } from './support/page';
import { writeCsv } from './support/projects';

test('the agreement report is filtered, saved, followed to its responses, and made for an outside table', async ({
  analysedProject,
  folder,
  open,
}) => {
  const { page, press, goTo, chooseFromMenu, answerFileDialogs } = await open(analysedProject);
  const report = page.locator('.report');
  const raters = page.getByRole('textbox', { name: 'Raters' });
  await goTo('Agreement');

  await test.step('a rater is left out', async () => {
    await expect(report).toContainText('simulated-c');
    await raters.fill('simulated-a, simulated-b');
    await expect(report).toContainText('simulated-b');
    await expect(report).not.toContainText('simulated-c');
  });

  await test.step('what is saved is what is shown', async () => {
    const out = join(folder, 'agreement.html');
    await answerFileDialogs(out);
    await chooseFromMenu('Save report', 'Web page');
    await expect(notice(page)).toContainText(out);
    const saved = readFileSync(out, 'utf8');
    expect(saved).toContain('simulated-b');
    expect(saved).not.toContain('simulated-c');
    expect(saved).toContain('Filtered: only ratings by simulated-a, simulated-b.');
  });

  await test.step('the detail is folded away, but a PDF holds it', async () => {
    const severities = report.getByRole('columnheader', { name: 'Severity' });
    await expect(severities).toBeHidden();
    expect((await report.boundingBox()).height).toBeLessThan(2000);

    const out = join(folder, 'agreement.pdf');
    await answerFileDialogs(out);
    await chooseFromMenu('Save report', 'PDF');
    await expect(notice(page)).toContainText(out);
    const pages = readFileSync(out, 'latin1').match(/\/Type \/Page\b/g);
    expect(pages.length).toBeGreaterThan(3);

    await report.getByText('Each rater', { exact: true }).click();
    await expect(severities).toBeVisible();
  });

  await test.step('a figure leads to Review, and the filter is there on coming back', async () => {
    await report.locator('span.leads').first().click();
    await expect(page.getByRole('heading', { level: 1 })).toContainText(/^S\d\d-/);
    await goTo('Agreement');
    await expect(raters).toHaveValue('simulated-a, simulated-b');
  });

  await test.step('a table of scores takes the place of the project', async () => {
    const rows = [1, 2, 3, 4, 5].map((score) => ({ Ann: score, Bob: score }));
    await answerFileDialogs(writeCsv(join(folder, 'outside.csv'), rows));
    await press('Open a table of scores…');
    await page.getByLabel('Rater columns').fill('Ann, Bob');
    const pairs = report.getByRole('table').filter({ hasText: 'Linear kappa' }).first();
    await expect(pairs.getByRole('row', { name: /Ann.*Bob/ })).toContainText('100');
    await expect(report.locator('.leads')).toHaveCount(0);
  });
});
