import { expect, test } from 'vitest';
import { projectWith } from '../../support/earmark';

const WORDS = 'one cat saw two dogs near our old green barn'.split(' ');

function answer(prompt, length, more = {}) {
  const transcript = WORDS.slice(0, length).join(' ');
  return { response_id: `${prompt}${length}`, prompt_id: prompt, transcript, ...more };
}

async function analysedProject(responses) {
  const { api } = await projectWith(responses);
  await api.call('analysis.run', {});
  return api;
}

test('a feature is set against the other answers to its prompt, or else all of its kind', async () => {
  const api = await analysedProject([
    ...[3, 4, 5, 6, 7, 8].map((length) => answer('p', length)),
    answer('rare', 5),
    answer('read', 10, { reference_text: WORDS.join(' ') }),
  ]);

  const usual = await api.call('responses.norms', { id: 'p7' });
  expect(usual).toMatchObject({ size: 5, prompt: 'p' });
  // The others have 3, 4, 5, 6 and 8 words.
  expect(usual.norms.numwds.rank).toBe(0.8);
  expect(usual.norms.numwds.percentiles.slice(1, 4)).toEqual([4, 5, 6]);

  const rare = await api.call('responses.norms', { id: 'rare5' });
  expect(rare).toMatchObject({ size: 6, prompt: null });
  // Two are shorter, and one is as long.
  expect(rare.norms.numwds.rank).toBe(2.5 / 6);
});

test('too few others give no norms', async () => {
  const api = await analysedProject([3, 4, 5].map((length) => answer('p', length)));
  expect(await api.call('responses.norms', { id: 'p3' })).toEqual({ size: 2, prompt: null, norms: {} });
});
