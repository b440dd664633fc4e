import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { accessibilityFaults, notice, question, unreadNotices } from './support/page';
import { earmark, writeCsv } from './support/projects';

function answerOf(speaker, prompt) {
  return {
    response_id: `${speaker}-${prompt}`,
    speaker_id: speaker,
    prompt_id: prompt,
    transcript: 'an answer',
  };
}

test('a result changes only by a step that staff have seen and agreed to', async ({ folder, open }) => {
  const project = join(folder, 'Exam');
  const table = (name, rows) => writeCsv(join(folder, `${name}.csv`), rows);
  earmark('import', project, table('responses', [answerOf('S1', 'p')]));
  earmark('round', 'setup', project, '--template', 'Holistic, 1 to 5');
  const { page, press, goTo, chooseFromMenu, signIn } = await open(project);

  async function scoreAndComment(score, comment) {
    await page.getByRole('radiogroup').getByText(score, { exact: true }).click();
    await page.getByLabel('Comment').fill(comment);
  }

  await test.step('a flag shows with its comment, until a ruling that can be changed', async () => {
    await signIn('lead');
    await goTo('Review');
    await scoreAndComment('2', 'A second voice');
    await page.getByLabel('Flag').check();
    await press('Submit');
    await expect(notice(page)).toContainText('Saved the rating');
    await goTo('Results');
    await expect(page.getByRole('table', { name: 'Flags' })).toContainText('A second voice');

    await press('Start adjudicating');
    await page.getByRole('button', { name: 'Adjudicate' }).waitFor();
    await scoreAndComment('4', '');
    await press('Adjudicate');
    await page.getByRole('button', { name: 'Change your ruling' }).waitFor();
    await scoreAndComment('3', 'It is the examiner');
    await press('Change your ruling');
    await expect(page.getByText('Final: overall 3')).toBeVisible();
  });

  await test.step('a candidate who comes after the lock can be locked in their turn', async () => {
    await goTo('Results');
    await press('Lock results…');
    await press('Lock');
    await expect(page.getByRole('button', { name: 'Locked' })).toBeDisabled();

    const late = table('late', [answerOf('S1', 'q'), answerOf('S2', 'p')]);
    earmark('import', project, late, table('ratings', [{ response_id: 'S2-p', rater_id: 'A', overall: 5 }]));
    await goTo('Responses');
    await goTo('Results');
    await expect(page.getByRole('button', { name: 'Lock late results…' })).toBeEnabled();
    await expect(page.getByText('1 response came after')).toBeVisible();
  });

  await test.step('a rubric that would blank their result is saved only if staff agree', async () => {
    await goTo('Set-up');
    await chooseFromMenu('Start from a template', 'Read aloud');
    await press('Save rubric');
    await expect(question(page)).toContainText('would no longer count');
    expect(await accessibilityFaults(page)).toEqual([]);

    await page.keyboard.press('Enter');
    await expect(question(page)).toBeHidden();
    await expect(notice(page)).toBeHidden();
    await press('Save rubric');
    await press('Go ahead');
    await expect(notice(page)).toContainText('Saved as version 2');
  });

  await test.step("an appeal is made under the lock's rubric", async () => {
    await goTo('Review');
    await expect(page.getByRole('button', { name: 'Record the appeal' })).toBeVisible();
    await expect(page.getByRole('button', { name: 'Submit' })).toBeHidden();
    await page.getByRole('tab', { name: /^Ratings/ }).click();
    await expect(page.getByRole('table', { name: 'Ratings' })).toContainText('outdated');
    await scoreAndComment('4', 'Heard again');
    await press('Record the appeal');
    await expect(unreadNotices(page)).toContainText(/S1 was 3.* now 4/);
    expect(await accessibilityFaults(page)).toEqual([]);
    await press('Got it');
    await expect(unreadNotices(page)).toBeEmpty();
  });

  await test.step('so is that of a late response, here with a code', async () => {
    await goTo('Responses');
    await page.getByText('S1-q', { exact: true }).click();
    await press('Take it in on appeal');
    await scoreAndComment('1', 'Found on the recorder');
    await page.getByLabel('Cannot be scored').selectOption('No speech');
    await press('Record the appeal');
    await expect(unreadNotices(page)).toContainText(/S1 was 4.* now blank/);
  });

  await test.step('a restore asks over its own dialog, and says what it set aside', async () => {
    await goTo('Project');
    await press('Restore…');
    const backups = page.getByLabel('Backup', { exact: true });
    const oldest = await backups.locator('option').last().getAttribute('value');
    await backups.selectOption(oldest);
    await press('Restore');
    await expect(question(page).getByRole('button', { name: 'Cancel' })).toBeFocused();
    await page.keyboard.press('Escape');

    await press('Restore');
    await press('Go ahead');
    await expect(page.getByRole('heading', { level: 1 })).toHaveText('Overview');
    await expect(unreadNotices(page)).toContainText(/set aside .*1 rating/);
    await expect(notice(page)).toContainText('Restored the backup of');
  });
});
