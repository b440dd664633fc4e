import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const AXE_SCRIPT = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const WCAG_RULES = ['wcag2a', 'wcag2aa', 'wcag21aa', 'wcag22aa'];

/** What breaks WCAG 2.2 AA on the page, with up to two examples of each rule. */
export async function accessibilityFaults(page) {
  await page.evaluate(AXE_SCRIPT);
  const { violations } = await page.evaluate((runOnly) => globalThis.axe.run({ runOnly }), WCAG_RULES);
  return violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 2).map(({ html }) => `${id}: ${html.slice(0, 160)}`),
  );
}

/** Returns a function that gives the length in seconds of the last sound that the page has played since. */
export async function watchPlayback(page) {
  await page.evaluate(() => {
    const { play } = HTMLMediaElement.prototype;
    HTMLMediaElement.prototype.play = function () {
      globalThis.lastPlayed = this;
      return play.call(this);
    };
  });
  return () => page.evaluate(() => globalThis.lastPlayed?.duration);
}

/** The message at the foot of the window. */
export function notice(page) {
  return page.locator('.notice');
}

/** The rows of a table, without its headings. */
export function bodyRows(table) {
  return table.locator('tbody tr');
}

/** What calls have done besides, which stays at the head of the window. */
export function unreadNotices(page) {
  return page.getByRole('log', { name: 'Notices' });
}

/** The question of a call that would lose something. */
export function question(page) {
  return page.getByRole('alertdialog');
}

/** Calls a handler as the window does, to set a scene quickly. */
export async function callFrom(page, name, input) {
  const reply = await page.evaluate((args) => globalThis.earmark.call(-1, ...args), [name, input]);
  if ('error' in reply) throw new Error(reply.error);
  return reply.output;
}

/** Returns a function that gives the length in seconds of each sound that is playing. */
export async function watchSounds(page) {
  await page.evaluate(() => {
    const { play } = HTMLMediaElement.prototype;
    globalThis.sounds = new Set();
    HTMLMediaElement.prototype.play = function () {
      globalThis.sounds.add(this);
      return play.call(this);
    };
  });
  return () =>
    page.evaluate(() =>
      [...globalThis.sounds].filter(({ paused }) => !paused).map(({ duration }) => duration),
    );
}
