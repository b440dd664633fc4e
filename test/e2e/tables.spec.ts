import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { accessibilityFaults, notice } from './support/page';
import { earmark, parseCsv, writeCsv } from './support/projects';

test('a reading plan is changed in the window, for ratings, agreement and a word list', async ({
  folder,
  open,
}) => {
  const ids = ['r1', 'r2', 'r3'];
  const responses = ids.map((response_id) => ({ response_id, transcript: 'some words' }));
  const project = join(folder, 'Exam');
  earmark('import', project, writeCsv(join(folder, 'responses.csv'), responses));
  const { page, press, answerFileDialogs, goTo } = await open(project);

  await test.step('a column that could be a trait waits for a choice', async () => {
    const ratings = join(folder, 'ratings.csv');
    const lines = [
      'Spring round',
      'Clip,Rater,score,booth,minutes',
      'r1,Ann,4,1,12',
      'r2,Ann,2,2,9',
      'r3,Ann,99,1,3',
    ];
    writeFileSync(ratings, lines.join('\n'));
    await goTo('Responses');
    await answerFileDialogs(ratings);
    await page.getByRole('button', { name: 'Import', exact: true }).click();
    await page.getByRole('menuitem').first().click();

    const dialog = page.getByRole('dialog');
    await expect(dialog.getByRole('alert')).toContainText('booth could be a trait');
    await expect(dialog.getByLabel('Read minutes as')).toHaveValue('ignore');
    expect(await accessibilityFaults(page)).toEqual([]);
    await dialog.getByLabel('Read booth as').selectOption('ignore');

    await expect(dialog.getByRole('alert')).toContainText('score is 99');
    await dialog.getByLabel('Values for not scored').fill('99');
    await expect(dialog).toContainText('3 ratings');
    await dialog.getByRole('button', { name: 'Import', exact: true }).click();
    await expect(notice(page)).toContainText('3 new ratings');

    const stored = parseCsv(earmark('export', project, 'ratings'));
    expect(stored.map(Object.values)).toEqual([
      ['r1', 'Ann', '4', ''],
      ['r2', 'Ann', '2', ''],
      ['r3', 'Ann', '', '99'],
    ]);
  });

  await test.step("an outside table's raters are chosen in its plan", async () => {
    const rows = ['A2', 'B1', 'C1'].map((level) => ({ Ann: level, Bob: level }));
    await goTo('Agreement');
    await answerFileDialogs(writeCsv(join(folder, 'outside.csv'), rows));
    await press('Open a table of scores…');
    await page.getByLabel('Read Ann as').selectOption('rater');
    await page.getByLabel('Read Bob as').selectOption('rater');

    await expect(page.getByText('The levels A1 to C2 are read as 1 to 6')).toBeVisible();
    await expect(page.getByRole('row', { name: /Ann.*Bob/ }).first()).toContainText('100');
  });

  await test.step("a word list's ambiguous count waits for its decimal mark", async () => {
    const rows = [
      { word: 'house', count: '1.200' },
      { word: 'garden', count: '850' },
    ];
    await goTo('Models');
    await page.getByRole('tab', { name: 'Features' }).click();
    await answerFileDialogs(writeCsv(join(folder, 'words.csv'), rows));
    await press('Import a word list or corpus…');

    const dialog = page.getByRole('dialog');
    await expect(dialog.getByRole('alert')).toContainText('ambiguous');
    await dialog.getByLabel('Decimal mark').selectOption('comma');
    await expect(dialog).toContainText('"." marks thousands');
    await dialog.getByRole('button', { name: 'Import', exact: true }).click();
    await expect(notice(page)).toContainText('Read 2 words.');
  });
});
