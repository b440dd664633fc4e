import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { accessibilityFaults, bodyRows, notice } from './support/page';

test('a model is trained on the ratings, and takes over from the built-in ones', async ({
  analysedProject,
  folder,
  open,
}) => {
  const { page, press, goTo, openTab, answerFileDialogs } = await open(analysedProject);
  const cardsInUse = page.locator('.card', { hasText: '✓ In use' });
  await goTo('Models');

  await test.step('the built-in models are in use', async () => {
    await expect(cardsInUse.getByRole('heading')).toHaveText([/^Built-in/, /^Built-in/]);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  await test.step('training saves a model, and reports on it', async () => {
    const modelFile = join(folder, 'fluency.earmark-model');
    await openTab('Train and study');
    await page.getByLabel('Trait').selectOption('fluency');
    await answerFileDialogs(modelFile);
    await press('Train…');
    await expect(page.locator('.report')).toContainText('fluency');
    expect(JSON.parse(readFileSync(modelFile, 'utf8')).format).toBe('earmark-scoring-model');
  });

  await test.step('scoring with it puts it in use', async () => {
    await press('Score with it');
    await expect(notice(page)).toContainText(/Scored 2\d responses/);
    await openTab('Scoring models');
    await expect(cardsInUse).toHaveCount(1);
    await expect(bodyRows(cardsInUse)).toHaveText([/^fluency\s*10/]);
  });

  await test.step('the features are defined, and a word list is read', async () => {
    await openTab('Features');
    await expect(page.getByRole('row', { name: /^wpsec / })).toContainText('higher');
    const corpus = join(folder, 'corpus.txt');
    writeFileSync(corpus, 'the library opens and the library closes');
    await answerFileDialogs(corpus);
    await press('Import a word list or corpus…');
    await expect(page.getByRole('dialog')).toContainText('5 words');
    await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click();
    await expect(notice(page)).toContainText('Read 5 words.');
  });

  await test.step('the recogniser is listed as installed', async () => {
    await openTab('Speech models');
    await expect(page.getByRole('button', { name: 'Remove whisper-base', exact: true })).toBeVisible();
  });
});
