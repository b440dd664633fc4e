import { expect, test } from 'vitest';
import { exported, projectWith } from '../../support/earmark';
import { tokenOf } from '../../support/responses';
import { middlePitch, toneFile } from '../../support/tones';

test('an import counts channels from 1, and staff can hear another before they choose it', async () => {
  const { api } = await projectWith([{ response_id: 'a', audio: toneFile([120], [220]), channel: 2 }]);
  const token = await tokenOf(api, 'a');
  expect(await api.call('responses.channels', { id: 'a' })).toBe(2);
  const tried = await api.call('responses.channelAudio', { id: 'a', channel: 0 });
  expect(await middlePitch(api, token)).toBe(220);

  await api.call('responses.setChannel', { id: 'a', channel: 0 });
  expect(await middlePitch(api, token)).toBe(120);
  expect(await api.call('media.audio', { token })).toEqual(tried);
});

test('a mono recording has no other channel to choose', async () => {
  const { api } = await projectWith([{ response_id: 'a', audio: toneFile([120]) }]);
  await expect(api.call('responses.setChannel', { id: 'a', channel: 1 })).rejects.toThrow('has 1 channel');
  await api.call('responses.setChannel', { id: 'a', channel: 0 });

  const review = await api.call('responses.review', { id: 'a' });
  expect(review.channel).toBeNull();
  const log = await exported(api, 'audit');
  expect(log.map(({ kind }) => kind)).not.toContain('responses.setChannel');
});
