import { expect, test } from 'vitest';
import { demoAudio, exported, projectWith } from '../../support/earmark';

test('an analysed response shows a machine score under its model, whether or not the project is scored', async () => {
  const { api } = await projectWith([
    { response_id: 'spoken', audio: demoAudio('S01-place') },
    { response_id: 'typed', transcript: 'only some words' },
  ]);
  await api.call('setup.apply', { template: 'Holistic, 1 to 5' });
  await api.call('analysis.run', {});
  const opinionsOf = async (id) => (await api.call('responses.review', { id })).opinions;
  const delivery = { name: 'Built-in delivery model', scores: [{ trait: 'delivery', scale: { max: 10 } }] };

  const unscored = await opinionsOf('spoken');
  expect(unscored).toMatchObject({ models: [delivery], remark: expect.stringContaining('not stored') });
  expect(await exported(api, 'score-details')).toEqual([]);

  await api.call('scoring.score', {});
  const [{ machine }] = await api.call('responses.list', {});
  expect(await opinionsOf('spoken')).toEqual({ models: unscored.models, remark: null });
  expect(machine).toMatchObject({ model: delivery.name, value: unscored.models[0].scores[0].value });
  expect(await opinionsOf('typed')).toEqual({ models: [], remark: expect.stringContaining('without audio') });
});
