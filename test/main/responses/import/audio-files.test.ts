import { copyFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { demoAudio, exported, newApi, newProject, scratchFolder } from '../../../support/earmark';

test('a folder gives ids from paths, and fields from a pattern; a table may use Windows paths', async () => {
  const { api } = await newProject();
  const folder = scratchFolder();
  const table = join(folder, 'more.csv');
  mkdirSync(join(folder, 'day 1'));
  copyFileSync(demoAudio('S01-place'), join(folder, 'day 1', 'ann_q.1.opus'));
  writeFileSync(join(folder, 'day 1', '._ann_q.1.opus'), 'left by a Mac');
  writeFileSync(table, 'response_id,audio\nagain,day 1\\ann_q.1.opus\nlost,nowhere.wav\n');

  await api.call('import.run', { paths: [folder, table], pattern: '{speaker}_{prompt}' });
  expect(await exported(api, 'responses')).toMatchObject([
    { response_id: 'day 1/ann_q.1', speaker_id: 'ann', prompt_id: 'q.1', status: 'pending' },
    { response_id: 'again', status: 'pending' },
    { response_id: 'lost', status: 'failed', reason: expect.stringMatching(/no such file/) },
  ]);
});

test('a recording is known by its content, and the transcripts beside it are read only on request', async () => {
  const api = newApi();
  const folder = scratchFolder();
  copyFileSync(demoAudio('S01-place'), join(folder, 'a.dat'));
  writeFileSync(join(folder, 'a.txt'), 'some words');

  const recordings = { kind: 'audio', examples: [{ id: 'a' }] };
  const transcripts = { kind: 'transcripts', examples: [{ id: 'a' }] };
  expect(await api.call('import.preview', { paths: [folder] })).toMatchObject({ found: [recordings] });
  expect(await api.call('import.preview', { paths: [folder], transcripts: true })).toMatchObject({
    found: [recordings, transcripts],
  });
});
