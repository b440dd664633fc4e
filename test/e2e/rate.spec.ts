import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { accessibilityFaults, notice, watchSounds } from './support/page';
import { earmark, numberedResponses, silentProject, storedRatings, writeCsv } from './support/projects';

const HOLISTIC = ['--template', 'Holistic, 1 to 5'];

const scoreBox = (page) => page.getByRole('textbox', { name: 'overall' });
const lastRating = (page) => page.getByRole('status', { name: 'Your last rating' });

async function openAsRater(open, project, ...assignOptions) {
  earmark('round', 'assign', project, '--ratings', '1', ...assignOptions);
  const window = await open(project);
  await window.signIn('ana');
  await window.playerReady();
  return window;
}

function holisticProject(folder, responses) {
  const project = silentProject(folder, responses);
  earmark('round', 'setup', project, ...HOLISTIC, '--raters', 'ana');
  return project;
}

test('a rating is refused, stored, seen and revised', async ({ folder, open }) => {
  const project = holisticProject(folder, numberedResponses(3));
  const { page, press } = await openAsRater(open, project);

  await test.step('3.5 is not submitted, and the next digit takes its place', async () => {
    await page.keyboard.type('3.5\n');
    await expect(page.getByRole('alert')).toHaveText('3.5 is not on this scale, which is 1 to 5.');
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(storedRatings(project)).toEqual([]);
  });

  await test.step('a digit just after Enter goes to the next response', async () => {
    await page.keyboard.type('4\n2');
    await page.getByText('2 to rate').waitFor();
    await expect(scoreBox(page)).toHaveValue('2');
    await expect(lastRating(page)).toContainText('overall 4');
  });

  await test.step('one key reopens the last rating, and a change is not taken for stored', async () => {
    await page.keyboard.press('u');
    await expect(scoreBox(page)).toHaveValue('4');
    await page.keyboard.press('5');
    await page.getByText('Stored until you submit: overall 4.').waitFor();
    await press('Back to the queue');
    await expect(scoreBox(page)).toHaveValue('2');
  });

  await test.step('an abandoned change is offered, and not shown as the rating', async () => {
    await page.keyboard.press('u');
    await expect(scoreBox(page)).toHaveValue('4');
    await press('Take up your changes');
    await expect(scoreBox(page)).toHaveValue('5');
    await page.keyboard.press('Enter');
    await expect(lastRating(page)).toContainText('overall 5');
    await expect(scoreBox(page)).toHaveValue('2');
    expect(storedRatings(project)).toMatchObject([{ overall: '4' }, { overall: '5' }]);
  });

  await test.step('U just after Enter reopens the rating that Enter stored', async () => {
    await page.keyboard.type('\nu1');
    await page.getByText('Stored until you submit: overall 2.').waitFor();
    await expect(scoreBox(page)).toHaveValue('1');
  });
});

test('the keys work wherever the last click landed', async ({ folder, open }) => {
  const project = holisticProject(folder, [{ response_id: 'R', seconds: 60 }]);
  const { page, press, signIn, playerReady } = await openAsRater(open, project);
  const pauseButton = page.getByRole('button', { name: 'Pause' });

  await test.step("choosing one's own name again leaves Rate working, and Space plays", async () => {
    await signIn('ana');
    await playerReady();
    await page.keyboard.press('Space');
    await pauseButton.waitFor();
  });

  await test.step('Space keeps the flag, and 2 is a score and no speed', async () => {
    await page.getByLabel('Flag').click();
    await page.keyboard.press('Space');
    await expect(pauseButton).toBeHidden();
    await expect(page.getByLabel('Flag')).toBeChecked();

    await page.getByLabel('Speed').focus();
    await page.keyboard.press('2');
    await expect(page.getByLabel('Speed')).toHaveValue('1');
    await expect(scoreBox(page)).toHaveValue('2');
  });

  await test.step('a control that Tab has reached keeps its keys', async () => {
    await page.keyboard.press('Tab');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Space');
    await expect(page.getByLabel('Flag')).not.toBeChecked();
  });

  await test.step('the Keys dialog refuses a digit', async () => {
    await page.keyboard.press('?');
    await press('Key for Loop');
    await page.keyboard.press('3');
    await page.getByText('3 types a score, so it cannot be a shortcut.').waitFor();
    await page.keyboard.press('Escape');
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toBeHidden();
  });

  await test.step('Enter and Esc leave a note, and C gives a reason not to score, and F leads to the comment', async () => {
    await page.keyboard.type('nfirst 1\nnsecond 2');
    await page.keyboard.press('Escape');
    await page.keyboard.press('c');
    await expect(notice(page)).toContainText('You have given scores.');
    await page.keyboard.press('Delete');
    await page.keyboard.type('ccfbad mic');
    await page.keyboard.press('Control+Enter');
    await expect(lastRating(page)).toContainText('Off topic');
    const [rating] = storedRatings(project);
    expect(rating).toMatchObject({ code: 'Off topic', overall: '', comment: 'bad mic' });
    expect(rating.notes).toMatch(/first 1.*second 2$/s);
  });
});

test("in one rating of a speaker's responses, a note stays on its own response", async ({ folder, open }) => {
  const responses = ['first', 'second'].map((id) => ({ response_id: id, speaker_id: 'S', prompt_id: id }));
  const project = holisticProject(folder, responses);
  const { page, press } = await openAsRater(open, project, '--by-speaker');
  const notesById = () =>
    Object.fromEntries(storedRatings(project).map((row) => [row.response_id, row.notes]));

  await press('second');
  await page.keyboard.type('nA cough\n3\n');
  await expect(lastRating(page)).toContainText('overall 3');
  await page.getByText('Nothing is waiting for you').waitFor();
  expect(notesById()).toEqual({ first: '', second: '0.0 s: A cough' });

  await page.keyboard.press('u');
  await expect(scoreBox(page)).toHaveValue('3');
  await page.keyboard.type('4\n');
  await expect(lastRating(page)).toContainText('overall 4');
  expect(notesById()).toEqual({ first: '', second: '0.0 s: A cough' });
});

test('one thing sounds at a time, and an example ends with its form', async ({ folder, open }) => {
  const responses = [
    { response_id: 'calibration', seconds: 1 },
    { response_id: 'example', seconds: 50 },
    { response_id: 'live', seconds: 40 },
  ];
  const project = holisticProject(folder, responses);
  earmark('round', 'anchor', project, 'calibration', '--as', 'calibration', '--scores', 'overall=3');
  earmark('round', 'anchor', project, 'example', '--as', 'benchmark', '--scores', 'overall=4');
  const { page, press, playerReady } = await openAsRater(open, project);
  const sounding = await watchSounds(page);

  await test.step('Loop, ticked before Play, repeats the recording', async () => {
    await page.getByLabel('Loop').check();
    await page.keyboard.press('Space');
    await page.waitForTimeout(2000);
    await expect.poll(sounding).toEqual([1]);
  });

  await test.step('an example takes the place of the candidate, and stops at Submit', async () => {
    await press(/Example 1/);
    await expect.poll(sounding).toEqual([50]);
    await page.keyboard.type('3\n');
    await page.getByText('Your rating is saved').waitFor();
    await expect.poll(sounding).toEqual([]);
  });

  await test.step('it leaves the feedback on screen', async () => {
    await press(/Example 1/);
    await expect.poll(sounding).toEqual([50]);
    await expect(page.getByRole('table', { name: 'Scores' })).toContainText('Agreed');
    await page.keyboard.press('Enter');
    await scoreBox(page).waitFor();
    await playerReady();
    await expect.poll(sounding).toEqual([]);
  });
});

test('scores that staff chose before giving their name are kept', async ({ folder, open }) => {
  const project = holisticProject(folder, numberedResponses(1));
  const { page, press, goTo, playerReady } = await open(project);
  await goTo('Review');
  await playerReady();
  await page.keyboard.type('4\n');

  await page.getByRole('dialog').getByRole('combobox').selectOption({ label: 'A new member of staff' });
  await page.getByLabel('Your name').fill('lead');
  await press('Continue');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(scoreBox(page)).toHaveValue('4');
  await page.keyboard.press('Enter');
  await page.getByText('This is your stored rating.').waitFor();
  expect(storedRatings(project)).toMatchObject([{ rater_id: 'lead', overall: '4' }]);
});

test('in Review, a score typed just after Enter is whole, and a stray Enter makes no ruling', async ({
  folder,
  open,
}) => {
  const project = silentProject(folder, numberedResponses(3));
  const ratings = [
    { response_id: 'R0', rater_id: 'bo', overall: 0 },
    { response_id: 'R1', rater_id: 'bo', overall: 100 },
    { response_id: 'R2', rater_id: 'bo', overall: 21 },
    { response_id: 'R2', rater_id: 'lead', overall: 60 },
  ];
  earmark('import', project, writeCsv(join(folder, 'ratings.csv'), ratings));
  earmark('round', 'person', project, 'lead', '--role', 'staff');
  const { page, goTo, signIn, playerReady } = await open(project);
  await signIn('lead');
  await goTo('Review');
  await playerReady();

  await page.keyboard.type('60\n75');
  await page.getByRole('heading', { name: 'R1' }).waitFor();
  await expect(scoreBox(page)).toHaveValue('75');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Adjudicate' }).waitFor();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toHaveText('Give a score for overall.');
  const own = storedRatings(project).filter(({ rater_id }) => rater_id === 'lead');
  expect(own.map(({ overall }) => overall).sort()).toEqual(['60', '60', '75']);
});
