import { expect, test } from 'vitest';
import { exported, projectWith } from '../../support/earmark';
import { listedIds, tokenOf } from '../../support/responses';
import { middlePitch, toneFile } from '../../support/tones';

const FIRST = { prompt: 'passage', span: { start: 0, end: 1 } };
const SECOND = { prompt: 'opinion', span: { start: 1, end: 2 } };

/** The interview is the last two of its recording's three seconds. */
async function projectWithInterview() {
  const audio = toneFile([100, 200, 300]);
  const { api } = await projectWith(
    [{ prompt_id: 'passage', task_type: 'read-aloud', text: 'Read this.' }],
    [{ response_id: 'talk', speaker_id: 'kim', school: 'north', audio, span_start: 1, span_end: 3 }],
  );
  const token = await tokenOf(api, 'talk');
  return { api, token };
}

test('the parts of a split response have its speaker and their own sound, and only they get results', async () => {
  const { api, token } = await projectWithInterview();
  const ids = await api.call('responses.split', { token, parts: [FIRST, SECOND] });
  expect(ids).toEqual(['talk/passage', 'talk/opinion']);

  const [, passage, opinion] = await exported(api, 'responses');
  expect(passage).toMatchObject({ speaker_id: 'kim', school: 'north', reference_text: 'Read this.' });
  expect(opinion).toMatchObject({ prompt_id: 'opinion', reference_text: '' });
  expect(await middlePitch(api, await tokenOf(api, 'talk/passage'))).toBe(200);
  expect(await middlePitch(api, await tokenOf(api, 'talk/opinion'))).toBe(300);

  const results = await exported(api, 'results');
  expect(results.map(({ response_id }) => response_id)).toEqual(ids);
});

test('a recording answers each prompt once', async () => {
  const { api, token } = await projectWithInterview();
  const split = (...parts) => api.call('responses.split', { token, parts });

  await expect(split(FIRST, FIRST)).rejects.toThrow(/has not answered yet/);
  await split(FIRST);
  await expect(split(SECOND, FIRST)).rejects.toThrow(/has not answered yet/);
  expect(await listedIds(api)).toEqual(['talk', 'talk/passage']);
});
