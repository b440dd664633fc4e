import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { accessibilityFaults, notice } from './support/page';
import { earmark, readCsv, writeCsv } from './support/projects';

const LONG_ID = 'spring-2027_north-campus_room-12_candidate-00417';

/** One response is final, one is disputed, and one has no rater. */
function smallRound(folder) {
  const project = join(folder, 'Exam');
  const responses = ['Émile', 'disputed', LONG_ID].map((id) => ({
    response_id: id,
    speaker_id: id.slice(0, 5),
    transcript: 'an answer',
  }));
  const ratings = [
    { response_id: 'Émile', rater_id: 'A', overall: 3 },
    { response_id: 'Émile', rater_id: 'B', overall: 3 },
    { response_id: 'disputed', rater_id: 'A', overall: 1 },
    { response_id: 'disputed', rater_id: 'B', overall: 5 },
  ];
  earmark(
    'import',
    project,
    writeCsv(join(folder, 'responses.csv'), responses),
    writeCsv(join(folder, 'ratings.csv'), ratings),
  );
  return project;
}

test('the overview leads to what waits, and the list finds it', async ({ folder, open }) => {
  const project = smallRound(folder);
  const { app, page, press, goTo, answerFileDialogs } = await open(project);
  const heading = page.getByRole('heading', { level: 1 });
  const list = page.getByRole('table', { name: 'Responses' });

  await test.step('each count and each waiting thing leads to its responses', async () => {
    await press('Analyse 3');
    await expect(page.getByRole('region', { name: 'Next step' })).toContainText('1 response has no rater');
    await press('Adjudicate');
    await expect(heading).toContainText('disputed');
    await goTo('Overview');
    await press('1 final');
    await expect(heading).toContainText('Émile');
    await goTo('Overview');
    await press('3 analysed');
    await expect(page.getByLabel('Status')).toHaveValue('analyzed');
  });

  await test.step('a long id is whole, and a search says when it finds nothing', async () => {
    const cell = list.getByRole('cell', { name: LONG_ID });
    expect(await cell.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth)).toBe(0);
    await page.getByLabel('Search').fill('nobody');
    await expect(page.getByText('Nothing matches “nobody”.')).toBeVisible();
    await page.getByLabel('Search').fill('émile');
    await expect(list.getByRole('row')).toHaveText([/^Response/, /^Émile/]);

    await goTo('Results');
    await page.getByLabel('Find a speaker').fill('nobody');
    await expect(page.getByText('No speaker matches “nobody”.')).toBeVisible();
  });

  await test.step('the export that is offered first has rows', async () => {
    const out = join(folder, 'export.csv');
    await goTo('Responses');
    await press('Export…');
    await answerFileDialogs(out);
    await page.getByRole('dialog').getByRole('button', { name: 'Export…' }).click();
    await expect(notice(page)).toContainText(out);
    expect(readCsv(out)).toHaveLength(3);
  });

  await test.step('a new project cannot take the name of one that is there', async () => {
    await answerFileDialogs(project);
    await app.evaluate(({ BrowserWindow }) =>
      BrowserWindow.getAllWindows()[0].webContents.send('command', { name: 'new' }),
    );
    await expect(notice(page)).toContainText('already. Choose another name');
  });
});

test('a form stores the number that it shows, and says beside a field what is wrong with it', async ({
  folder,
  open,
}) => {
  const project = smallRound(folder);
  const { page, press, goTo, openTab, chooseFromMenu } = await open(project);
  const storedRules = () => JSON.parse(earmark('round', 'setup', project)).rules;
  await goTo('Set-up');

  await test.step('a refusal finds its field', async () => {
    await press('Add trait');
    await press('Save rubric');
    const name = page.getByLabel('Trait', { exact: true }).last();
    await expect(name).toBeFocused();
    await expect(name).toHaveAccessibleDescription('Fill in the name of trait 2.');
    expect(await accessibilityFaults(page)).toEqual([]);
    await press('Discard');
  });

  await test.step('a number beyond its limits is neither clamped nor saved', async () => {
    await openTab('Rules');
    const passMark = page.getByLabel('Pass mark');
    await passMark.fill('170');
    await press('Save rules');
    await expect(passMark).toHaveValue('170');
    await expect(passMark).toHaveAccessibleDescription('Type a number from 0 to 100.');
    expect(storedRules().passMark).toBe(0.7);
  });

  await test.step('a number counts without its field being left', async () => {
    await page.getByLabel('Pass mark').fill('62,5');
    await page.keyboard.press('Enter');
    await expect(notice(page)).toContainText('The rules are saved.');
    expect(storedRules().passMark).toBe(0.625);
  });

  await test.step('what changes nothing on screen is confirmed in words', async () => {
    await goTo('Raters');
    await chooseFromMenu('For A', 'Let them rate without a pass');
    await expect(notice(page)).toContainText('A may now rate without a pass');
  });
});

test("Review names the machine's model, and follows the theme in the smallest window", async ({
  analysedProject,
  open,
}) => {
  const { page, press, goTo, playerReady } = await open(analysedProject);
  await page.setViewportSize({ width: 1000, height: 610 });
  await page.emulateMedia({ colorScheme: 'light' });
  await goTo('Responses');

  await test.step('an open response has a score, on the scale of its model', async () => {
    await expect(page.getByRole('row', { name: /^S01-passage/ })).toContainText(/\d\.\d Built-in read-aloud/);
    await press('S01-place');
    await playerReady();
    const scores = page.getByRole('region', { name: "The machine's scores" });
    await expect(scores).toContainText(/Built-in delivery.*\d\.\d on 0 to 10/);
  });

  await test.step("the player's controls are all in view", async () => {
    await expect(page.getByLabel('Speed')).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole('button', { name: 'Zoom in' })).toBeInViewport({ ratio: 1 });
  });

  await test.step('the spectrogram is painted again in light ink', async () => {
    const inkOf = (canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, 1);
      const inked = data.findIndex((opacity, index) => index % 4 === 3 && opacity > 50);
      return data[inked - 3];
    };
    const spectrogram = page.getByRole('img', { name: 'Spectrogram and pitch' });
    await expect.poll(() => spectrogram.evaluate(inkOf)).toBeLessThan(60);
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(() => spectrogram.evaluate(inkOf)).toBeGreaterThan(200);
  });

  await test.step('a mono recording has no channel to try', async () => {
    await press('Channel…');
    await expect(page.getByRole('dialog')).toContainText('only one channel');
  });
});

test('the staff screens are accessible, light and dark, and fit the smallest window', async ({
  analysedProject,
  open,
}) => {
  const { page, goTo } = await open(analysedProject);
  await page.setViewportSize({ width: 1000, height: 610 });
  for (const screen of ['Overview', 'Responses', 'Project', 'Set-up', 'Raters', 'Results']) {
    await goTo(screen);
    await page.locator('.card, [role=cell]').first().waitFor();
    const overflow = await page
      .locator('.body')
      .evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth);
    expect(overflow, screen).toBe(0);
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      expect(await accessibilityFaults(page), `${screen}, ${colorScheme}`).toEqual([]);
    }
  }
});

test('before a lock, staff are told of open flags and of missing machine scores', async ({
  folder,
  open,
}) => {
  const project = smallRound(folder);
  earmark('round', 'setup', project, '--rule', 'machine=check');
  const { page, press, goTo, signIn } = await open(project);
  await signIn('lead');
  await goTo('Responses');
  await press(LONG_ID);
  await page.getByRole('textbox', { name: 'overall' }).fill('3');
  await page.getByText('Flag', { exact: true }).click();
  await press(/^Submit/);
  await expect(notice(page)).toContainText('Saved');

  await goTo('Results');
  await press('Lock results…');
  await expect(page.getByRole('dialog')).toContainText('1 flagged response has no ruling yet.');
  await expect(page.getByRole('dialog')).toContainText('it has not scored 3 responses');
});
