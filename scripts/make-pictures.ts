/**
 * Renews the pictures in `docs/images` from the demo: `npx tsx scripts/make-pictures.ts`. It needs a build and a
 * display. Give it the folder of a demo that is analysed already, and it uses a copy of that.
 */
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { APP_FOLDER } from './lib/app';
import { launchWindow, type AppWindow } from './lib/window';

const SIZE = { width: 1280, height: 760 };
/** Time for the canvases to be painted, which nothing on the page announces. */
const PAINTING_MILLISECONDS = 1500;
const SLOWEST_SCREEN_MILLISECONDS = 120_000;

/** How to reach what each picture shows, by the name of its file. */
const SCENES: Readonly<Record<string, (window: AppWindow) => Promise<void>>> = {
  async overview({ page, goTo }) {
    await goTo('Overview');
    await page.getByRole('progressbar').first().waitFor();
  },
  async review({ goTo, press, playerReady }) {
    await goTo('Responses');
    await press('S04-passage');
    await playerReady();
  },
  async rate({ page, goTo, playerReady }) {
    await goTo('Rate');
    await playerReady();
    await page.getByRole('radiogroup').first().getByText('7', { exact: true }).click();
  },
  async transcribe({ page, goTo, press }) {
    await goTo('Responses');
    await press('S02-study');
    await press('Correct the transcript');
    await page.getByRole('table', { name: 'Effects of the edits' }).waitFor();
  },
  async agreement({ page, goTo }) {
    await goTo('Agreement');
    await page.locator('.report').waitFor();
  },
};

function makeDemo(project: string): void {
  for (const command of ['demo', 'analyze', 'score']) {
    execFileSync(process.execPath, [join(APP_FOLDER, 'bin', 'earmark.js'), command, project]);
  }
}

const [analysedDemo] = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'earmark-pictures-'));
const project = join(scratch, 'Demo');
if (analysedDemo) cpSync(analysedDemo, project, { recursive: true });
else makeDemo(project);

const appWindow = await launchWindow(scratch, project);
const { app, page, signIn } = appWindow;
try {
  page.setDefaultTimeout(SLOWEST_SCREEN_MILLISECONDS);
  await page.setViewportSize(SIZE);
  await page.emulateMedia({ colorScheme: 'light' });
  await signIn('you');
  for (const [name, showScene] of Object.entries(SCENES)) {
    await showScene(appWindow);
    await page.mouse.move(0, 0);
    await page.waitForTimeout(PAINTING_MILLISECONDS);
    await page.screenshot({ path: join(APP_FOLDER, 'docs', 'images', `${name}.png`) });
  }
} finally {
  await app.close();
  rmSync(scratch, { recursive: true, force: true });
}
