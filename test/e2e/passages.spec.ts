import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { accessibilityFaults, notice, watchPlayback } from './support/page';
import { DEMO, readCsv } from './support/projects';

test('a reading is seen and heard against the standard, and a shorter form is chosen', async ({
  analysedProject,
  folder,
  open,
}) => {
  const { page, press, goTo, openTab, answerFileDialogs } = await open(analysedProject);
  const chart = page.getByRole('img', { name: 'The reading against the standard' });
  await goTo('Passages');
  await press('Compare');
  await expect(notice(page)).toContainText('0 passages without one');

  await test.step('the chart has both waveforms, and a band for each syllable', async () => {
    await expect(page.getByLabel('Reading', { exact: true }).locator('option')).toHaveCount(10);
    await expect(chart.locator('.whisker')).toHaveCount(2);
    // The li-bra-ry o-pens nine: the standard's synthetic voice swallows "at".
    await expect(chart.locator('.syllable-link')).toHaveCount(7);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  await test.step('a key plays the utterance, and a click one syllable', async () => {
    const secondsPlayed = await watchPlayback(page);
    await page.keyboard.press('r');
    await expect.poll(secondsPlayed).toBeGreaterThan(1);
    await chart.locator('.syllable-link').nth(1).click();
    await expect.poll(secondsPlayed).toBeLessThan(0.6);
  });

  await test.step('the study exports a shorter form of the passage', async () => {
    const form = join(folder, 'form.csv');
    await openTab('Sentence selection');
    await press('Run the study');
    await expect(page.locator('.report')).toContainText('Best sentences');
    await answerFileDialogs(form);
    await press('Export the shorter form…');
    await expect(notice(page)).toContainText(form);
    await expect.poll(() => existsSync(form) && readCsv(form).length).toBe(1);

    const [{ task_type, text }] = readCsv(form);
    const passage = readCsv(join(DEMO, 'prompts.csv')).find((prompt) => prompt.prompt_id === 'passage');
    expect(task_type).toBe('read-aloud');
    expect(passage.text.split(' ')).toEqual(expect.arrayContaining(text.split(' ')));
    expect(text.length).toBeLessThan(passage.text.length);
  });
});
