/** The real window on large inputs, with simulated ratings: `npx tsx bench/window.ts [part…]`. */
import type { ElectronApplication, Page } from '@playwright/test';
import { readLibrispeech } from '../scripts/lib/corpora';
import { launchWindow, pollUntilVisible, type AppWindow } from '../scripts/lib/window';
import { seededRandom } from '../src/core/random';
import { quantile, sum } from '../src/core/summary';
import { earmark } from './lib/command';
import { runParts, show, showSeconds, startStopwatch } from './lib/harness';
import { medianKeyLatency, typingLatencies } from './lib/key-latency';
import { importAndAnalyze } from './lib/projects';
import { demoRecording, joinUtterances } from './lib/recordings';
import { scratchPath, writeCsv } from './lib/scratch';
import { importSimulated, simulateResponses } from './lib/simulated';

const READY_PLAYER = '.player[data-ready=true]';
const LARGE_PROJECT_RESPONSES = 100_000;
/** Memory is measured after each of these numbers of ratings, to show whether it keeps growing. */
const MEMORY_CHECKPOINTS = [100, 250, 500, 750, 1000];

function openWindow(project: string): Promise<AppWindow> {
  return launchWindow(`${project}-window`, project);
}

async function measureRating(): Promise<void> {
  const audio = demoRecording('S01-passage');
  const responses = Array.from({ length: LARGE_PROJECT_RESPONSES }, (_, index) => ({
    response_id: `r${index}`,
    audio,
  }));
  const project = scratchPath('rating');
  earmark('import', project, writeCsv('rating', responses));
  earmark('round', 'setup', project, '--template', 'Holistic, 1 to 5', '--raters', 'a,b,c');
  await showSeconds('Assigning 200,000 ratings', () => earmark('round', 'assign', project));

  const { app, page, signIn } = await openWindow(project);
  await signIn('a');
  await page.locator(READY_PLAYER).waitFor();
  const latency = await medianKeyLatency(page, {
    prepare: () => page.keyboard.press('3'),
    key: 'Enter',
    watched: `document.querySelector('${READY_PLAYER}')`,
  });
  show('From submitting to the next response ready, ms', latency);

  let rated = 0;
  for (const checkpoint of MEMORY_CHECKPOINTS) {
    for (; rated < checkpoint; rated++) await rateNextResponse(page);
    const megabytes = await totalMegabytes(app);
    show(`Memory of all processes after ${rated} ratings, MB`, megabytes);
  }
  await app.close();
}

async function rateNextResponse(page: Page): Promise<void> {
  const player = await page.waitForSelector(READY_PLAYER);
  await page.keyboard.press('3');
  await page.keyboard.press('Enter');
  await player.waitForElementState('hidden');
  // The handle would keep the old player alive, which would look like a leak.
  await player.dispose();
}

async function totalMegabytes(app: ElectronApplication): Promise<number> {
  const processes = await app.evaluate((electron) => electron.app.getAppMetrics());
  const kilobytes = sum(processes.map(({ memory }) => memory.workingSetSize));
  return Math.round(kilobytes / 1024);
}

async function measureEditing(): Promise<void> {
  const sentences = await readLibrispeech('test-other');
  const [response] = await joinUtterances(sentences, { leastSeconds: 55, mostSeconds: 60 });
  const project = importAndAnalyze('editing', [response]);

  const { app, page, signIn } = await openWindow(project);
  await signIn('a');
  await page.getByRole('button', { name: 'Transcribe' }).click();
  await page.getByRole('table', { name: 'Effects of the edits' }).waitFor();
  await page.keyboard.press('Control+Home');
  const latency = await medianKeyLatency(page, {
    async prepare() {
      for (let word = 0; word < 3; word++) await page.keyboard.press('Control+Shift+ArrowRight');
    },
    key: 'Delete',
    watched: "document.querySelector('aside table')?.textContent",
  });
  show('From an edit to new timing and features in a 60 s response, ms', latency);
  await app.close();
}

async function measureTyping(): Promise<void> {
  const sentences = await readLibrispeech('test-other');
  const threeTimesOver = [...sentences, ...sentences, ...sentences];
  const [response] = await joinUtterances(threeTimesOver, { leastSeconds: 1780, mostSeconds: 1800 });
  const project = importAndAnalyze('typing', [response]);

  const { app, page, signIn } = await openWindow(project);
  await signIn('a');
  await showSeconds('Opening a 30-minute response with its words timed', async () => {
    await page.getByRole('button', { name: 'Transcribe' }).click();
    await pollUntilVisible(page.locator('.editor .doubtful'));
    await pollUntilVisible(page.locator(READY_PLAYER));
  });
  // Nobody says these words, so each is marked as not found once it has been aligned.
  for (const [edit, word] of Object.entries({ first: 'hippopotamus', second: 'refrigerator' })) {
    await showSeconds(`From its ${edit} edit until that is aligned`, async () => {
      await page.keyboard.press('ArrowDown');
      await page.keyboard.press('Control+ArrowRight');
      await page.keyboard.insertText(` ${word}`);
      await pollUntilVisible(page.locator('.editor .unfound', { hasText: word }));
    });
  }
  await showSeconds('Until it has been heard again', () =>
    page.getByRole('table', { name: 'Effects of the edits' }).waitFor({ timeout: 600_000 }),
  );

  const latencies = await typingLatencies(page, 'and then we walked home '.repeat(6));
  show(
    'From a key to its letter, ms: median, 95th percentile',
    quantile(latencies, 0.5),
    quantile(latencies, 0.95),
  );
  await app.close();
}

async function measureLists(): Promise<void> {
  const project = await importSimulated(simulateResponses(LARGE_PROJECT_RESPONSES, seededRandom(1)), 5);
  const elapsed = startStopwatch();
  const { app, page, goTo } = await openWindow(project);
  await pollUntilVisible(page.getByRole('heading', { name: 'Next step' }));
  show('From launch to the overview, seconds', elapsed());
  await showSeconds('Opening the list', async () => {
    await goTo('Responses');
    await pollUntilVisible(page.getByText('r0', { exact: true }));
  });

  await measureSearchAndFilter(page);
  await showSeconds('The agreement screen', async () => {
    await goTo('Agreement');
    await page.getByRole('heading', { name: 'Each rater' }).waitFor({ timeout: 300_000 });
  });
  await app.close();
}

/** What each of the round's screens shows once it has its figures. */
const ROUND_SCREENS = { Raters: 'tbody tr', Results: '[aria-label=Speakers] tbody tr' };

/** Each time is from a fresh launch, so that nothing is cached in the window. A rating comes in before each. */
async function measureRoundScreens(): Promise<void> {
  const project = await importSimulated(simulateResponses(LARGE_PROJECT_RESPONSES, seededRandom(1)), 5);
  const times: Record<string, number[]> = { Raters: [], Results: [] };
  for (const run of [0, 1, 2]) {
    earmark('round', 'adjudicate', project, `r${run}`, '--by', 'lead', '--scores', 'overall=3');
    const { app, page } = await openWindow(project);
    await pollUntilVisible(page.getByRole('heading', { name: 'Next step' }));
    for (const [screen, sign] of Object.entries(ROUND_SCREENS)) {
      times[screen].push(await timeOpening(page, screen, sign));
    }
    await app.close();
  }
  for (const [screen, milliseconds] of Object.entries(times)) {
    show(`Opening ${screen}, ms: each of three launches`, ...milliseconds);
  }
  await showSeconds('round status', async () => earmark('round', 'status', project));
}

/** On the window's own clock, from the click until the screen shows `sign` and waits for nothing more. */
function timeOpening(page: Page, screen: string, sign: string): Promise<number> {
  return page.evaluate(`new Promise((resolve) => {
    const button = [...document.querySelectorAll('nav button')].find((one) => one.textContent.trim() === '${screen}');
    const start = performance.now();
    button.click();
    const look = () => {
      const main = document.querySelector('main');
      const isOpen = main.querySelector('h1')?.textContent === '${screen}';
      const isReady = isOpen && main.querySelector('${sign}') && !main.querySelector('.waiting');
      if (isReady) resolve(Math.round(performance.now() - start));
      else requestAnimationFrame(look);
    };
    look();
  })`);
}

async function measureSearchAndFilter(page: Page): Promise<void> {
  const watched = "document.querySelector('[role=table]')?.textContent ?? 'No rows'";
  const search = page.getByLabel('Search');
  for (const text of ['r99999', 'money', 'of the world']) {
    // Deleting a stray last character starts the whole search with one key.
    const prepare = (): Promise<void> => search.fill(`${text}#`);
    const latency = await medianKeyLatency(page, { prepare, key: 'Backspace', watched });
    show(`Search for "${text}", ms`, latency);
  }
  await search.fill('');

  const status = page.getByLabel('Status');
  const latency = await medianKeyLatency(page, {
    async prepare() {
      await status.selectOption('');
      await status.focus();
    },
    // It chooses Failed.
    key: 'f',
    watched,
  });
  show('A filter that nothing passes, ms', latency);
}

await runParts({
  rating: measureRating,
  editing: measureEditing,
  typing: measureTyping,
  lists: measureLists,
  round: measureRoundScreens,
});
