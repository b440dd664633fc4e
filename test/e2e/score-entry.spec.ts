import { expect } from '@playwright/test';
import fc from 'fast-check';
import { scalePoints } from '../../src/core/rating/scale';
import { test } from './support/fixtures';
import { callFrom } from './support/page';
import { earmark, numberedResponses, silentProject } from './support/projects';

const TRAITS = [
  { name: 'digits', scale: { min: 1, max: 5, step: 1 }, offScale: '3.5' },
  { name: 'halves', scale: { min: 0, max: 5, step: 0.5 }, offScale: '2,25' },
  { name: 'ten', scale: { min: 0, max: 10, step: 1 }, offScale: '7.5' },
  { name: 'signed', scale: { min: -2, max: 2, step: 1 }, offScale: '-3' },
  { name: 'thirty', scale: { min: 0, max: 30, step: 1 }, offScale: '45' },
  { name: 'hundred', scale: { min: 0, max: 100, step: 1 }, offScale: '105' },
];
const RESPONSES = 8;
/** Longer than anyone would think of as one burst of typing. */
const LONG_PAUSE_MILLISECONDS = 900;

const STRAY_CLICKS = [
  (page) => page.getByRole('button', { name: 'Zoom in' }).click(),
  (page) => page.getByLabel('Flag').click(),
  (page) => page.getByLabel('Speed').focus(),
  (page) => page.getByRole('heading', { level: 1 }).click(),
];

const seldom = (arbitrary) => fc.oneof({ arbitrary: fc.constant(null), weight: 4 }, { arbitrary, weight: 1 });
const waysToScore = fc.record({
  pick: fc.nat(),
  startsOffScale: seldom(fc.constant(true)),
  isClicked: seldom(fc.constant(true)),
  betweenKeys: seldom(fc.constantFrom('pause', ...STRAY_CLICKS.keys())),
  decimalMark: fc.constantFrom('.', ','),
});

const box = (page, name) => page.getByRole('textbox', { name, exact: true });

async function scoreTrait(page, { name, scale, offScale }, way) {
  const points = scalePoints(scale);
  const score = points[way.pick % points.length];
  if (way.startsOffScale) {
    await page.keyboard.type(offScale);
    await expect(page.getByRole('alert')).toContainText(`${offScale} is not on this scale`);
    await page.keyboard.press('Escape');
  }

  const buttons = page.getByRole('radiogroup', { name });
  if (way.isClicked && (await buttons.isVisible())) {
    await buttons.getByRole('radio', { name: String(score), exact: true }).click();
    return score;
  }

  for (const key of String(score).replace('.', way.decimalMark)) {
    await page.keyboard.press(key);
    if (way.betweenKeys === 'pause') await page.waitForTimeout(LONG_PAUSE_MILLISECONDS);
    else if (way.betweenKeys !== null) await STRAY_CLICKS[way.betweenKeys](page);
  }
  if (name !== TRAITS.at(-1).name) await page.keyboard.press('Tab');
  return score;
}

test('random scores, with pauses and clicks, on every kind of scale: what is stored is what was meant and shown', async ({
  folder,
  open,
}) => {
  const project = silentProject(folder, numberedResponses(RESPONSES));
  const { page, signIn, playerReady } = await open(project);
  await signIn('lead');
  const traits = TRAITS.map(({ name, scale }) => ({ name, scale }));
  await callFrom(page, 'setup.saveRubric', { name: 'Every scale', traits });
  earmark('round', 'setup', project, '--raters', 'ana');
  earmark('round', 'assign', project, '--ratings', '1');
  await page.reload();
  await signIn('ana');

  const ratings = fc.sample(fc.tuple(...TRAITS.map(() => waysToScore)), { seed: 18, numRuns: RESPONSES });
  for (const [done, ways] of ratings.entries()) {
    await expect(box(page, 'digits')).toHaveValue('');
    await playerReady();
    const meant = {};
    for (const [index, trait] of TRAITS.entries()) {
      meant[trait.name] = await scoreTrait(page, trait, ways[index]);
    }

    const shown = {};
    for (const { name } of TRAITS) {
      shown[name] = Number((await box(page, name).inputValue()).replace(',', '.'));
    }
    await page.keyboard.press(done % 2 === 0 ? 'Enter' : 'Control+Enter');
    await page.getByText(`${RESPONSES - done - 1} to rate`).waitFor();

    const { recent } = await callFrom(page, 'rate.next', {});
    expect(shown).toEqual(meant);
    expect(recent[0].form.scores).toEqual(meant);
  }
});
