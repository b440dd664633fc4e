import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { test } from './support/fixtures';
import { callFrom } from './support/page';
import { earmark } from './support/projects';

const CODINGS = {
  'float.wav': ['-c:a', 'pcm_f64le'],
  'gsm.wav': ['-c:a', 'libgsm_ms', '-ar', '8000'],
  'speex.spx': ['-ar', '16000'],
  'windows.wma': [],
  'phone.m4a': [],
  'browser.webm': [],
};

test('the window can play formats that its browser cannot', async ({ folder, open }) => {
  const recordings = join(folder, 'audio');
  mkdirSync(recordings);
  for (const [name, options] of Object.entries(CODINGS)) {
    execFileSync('ffmpeg', [
      '-v',
      'error',
      '-f',
      'lavfi',
      '-i',
      'sine=d=2',
      ...options,
      join(recordings, name),
    ]);
  }
  const project = join(folder, 'Exam');
  earmark('import', project, recordings);

  const { page, goTo, playerReady } = await open(project);
  await goTo('Responses');
  await page.getByText('speex', { exact: true }).click();
  await playerReady();

  for (const name of Object.keys(CODINGS)) {
    const { token } = await callFrom(page, 'responses.review', { id: name.split('.')[0] });
    const wav = Object.values(await callFrom(page, 'media.audio', { token }));
    const seconds = await page.evaluate(async (bytes) => {
      const sound = await new OfflineAudioContext(1, 1, 8000).decodeAudioData(new Uint8Array(bytes).buffer);
      return sound.duration;
    }, wav);
    expect(Math.abs(seconds - 2), name).toBeLessThan(0.1);
  }
});
