import { expect, test } from 'vitest';
import { wavFile } from '../../../src/main/speech/audio/wav';
import { samplesOf } from '../../support/analysis';
import { demoAudio, exported, fileWith, projectWith } from '../../support/earmark';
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

test('an analysis is given up for another channel only once staff have agreed', async () => {
  const speech = await samplesOf(demoAudio('S01-place'));
  const interleaved = Int16Array.from(
    { length: 2 * speech.length },
    (_, index) => 30_000 * speech[index >> 1],
  );
  const format = { coding: 'pcm', channels: 2, sampleRate: 16_000, sampleBytes: 2 };
  const audio = fileWith('stereo.wav', wavFile(format, new Uint8Array(interleaved.buffer)));
  const { api } = await projectWith([{ response_id: 'a', audio }]);
  await api.call('analysis.run', {});

  const choice = { id: 'a', channel: 1 };
  await expect(api.call('responses.setChannel', choice)).rejects.toThrow('would lose its analysis');
  expect(await api.call('responses.counts', {})).toMatchObject({ analyzed: 1 });
  await api.call('responses.setChannel', { ...choice, confirmed: true });
  expect(await api.call('responses.counts', {})).toMatchObject({ analyzed: 0, pending: 1 });
});
