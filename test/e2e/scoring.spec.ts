import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { accessibilityFaults, DEMO, earmark, projectOf, test } from './window';

test('from import to a kappa table, with the real model on synthetic speech', async ({ folder, open }) => {
  const ids = ['S01-passage', 'S04-passage', 'S07-passage', 'S10-passage'];
  const demo = readFileSync(join(DEMO, 'responses.csv'), 'utf8').split('\n');
  const [responses, ratings] = [join(folder, 'responses.csv'), join(folder, 'ratings.csv')];
  writeFileSync(
    responses,
    demo
      .filter((line, index) => index === 0 || ids.includes(line.split(',')[0]))
      .join('\n')
      .replaceAll(',audio/', `,${DEMO}/audio/`),
  );
  writeFileSync(
    ratings,
    `response_id,rater_id,fluency\n${ids.map((id, index) => `${id},a,${[1, 1, 2, 2][index]}\n${id},b,${[1, 2, 2, 2][index]}\n`).join('')}`,
  );

  const { page, press, answer, goTo, playerReady } = await open();
  await answer(join(folder, 'Exam'));
  await press('New project…');
  await page.getByRole('button', { name: 'Import files…' }).waitFor();
  await answer(responses, join(DEMO, 'prompts.csv'), ratings);
  await press('Import files…');
  await page.getByRole('dialog').getByRole('button', { name: 'Import', exact: true }).click();
  await press('Analyse 4');
  await expect(page.getByRole('button', { name: 'Analyse', exact: true })).toBeEnabled({ timeout: 90_000 });

  await page.getByText(ids[0], { exact: true }).click();
  await playerReady();
  await expect(page.locator('.word').nth(1)).toHaveText(/library/);
  await expect(page.locator('.reasons')).toBeVisible();
  expect(await accessibilityFaults(page)).toEqual([]);

  await goTo('Agreement');
  // Three of four agree and chance agreement is a half, so kappa is a half.
  await expect(
    page
      .getByRole('table')
      .filter({ hasText: 'Linear kappa' })
      .first()
      .getByRole('row')
      .nth(1)
      .locator('td, th')
      .nth(6),
  ).toContainText('0.50');
  for (const colorScheme of ['light', 'dark']) {
    await page.emulateMedia({ colorScheme });
    expect(await accessibilityFaults(page)).toEqual([]);
  }
});

test('a round: calibration, two blind raters, one by packet, a discrepancy, adjudication and export', async ({
  folder,
  open,
}) => {
  const project = projectOf(folder, ['S01-place', 'S02-place', 'S03-place']);
  earmark('round', 'setup', project, '--template', 'Holistic, 1 to 5', '--raters', 'near,far');
  const [trait] = JSON.parse(earmark('round', 'setup', project)).rubric.traits;
  earmark('round', 'anchor', project, 'S03-place', '--as', 'calibration', '--scores', `${trait.name}=3`);
  const [packet, returned, results] = ['far.earmark-packet', 'far.earmark-return', 'results.csv'].map(
    (name) => join(folder, name),
  );
  const rate = async ({ page, playerReady }, score, ending) => {
    await expect(page.getByRole('heading', { name: 'Calibration' })).toBeVisible();
    await playerReady();
    await page.keyboard.press('3');
    await page.keyboard.press('Enter');
    await page.getByText('Your rating is saved').waitFor();
    await page.keyboard.press('Enter');
    for (const left of [2, 1]) {
      await page.getByText(`${left} to rate`).waitFor();
      await playerReady();
      await expect(page.locator('body')).not.toContainText(/S0\d/);
      await page.keyboard.press(score);
      await page.keyboard.press('Enter');
    }
    await page.getByText(ending).waitFor();
  };

  const office = await open(project);
  await office.signIn('lead');
  await office.goTo('Raters');
  await office.press('Assign');
  await office.choose('For far', 'Make a packet…');
  await office.page.getByLabel('Passphrase').fill('a long passphrase');
  await office.answer(packet);
  await office.press('Save…');
  await office.page.getByText(/^Packed/).waitFor();
  await office.signIn('near');
  await rate(office, '1', 'Nothing is waiting for you');

  const home = await open(packet);
  await home.page.getByLabel('Passphrase, if it has one').fill('a long passphrase');
  await home.press('Open');
  await rate(home, '4', 'You have finished this packet');
  await home.answer(returned);
  await home.press('Send back…');
  await home.page.getByText(returned).waitFor();

  await office.signIn('lead');
  await office.goTo('Raters');
  await office.answer(returned);
  await office.press('Merge returns…');
  await expect(office.page.getByRole('row', { name: /^far/ })).toContainText('passed');
  await office.goTo('Results');
  await office.press('Start adjudicating');
  for (const id of ['S01-place', 'S02-place']) {
    await office.page.getByRole('heading', { name: id }).waitFor();
    await office.playerReady();
    await office.page.keyboard.press('2');
    await office.press('Adjudicate');
  }
  await office.goTo('Results');
  await expect(office.page.locator('.summary')).toContainText('3 final');
  await office.answer(results);
  await office.choose('Export', 'By response…');
  await office.page.getByText(results).waitFor();
  expect(readFileSync(results, 'utf8')).toMatch(/S01-place,.*\b2\b.*\n.*S02-place,.*\b2\b/);
});
