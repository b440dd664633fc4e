import { expect, test } from 'vitest';
import { analyzedProject } from '../../../support/analysis';
import { demoAudio, exported, newProject, tableWith } from '../../../support/earmark';
import { firstHalfOf, madeByFfmpeg } from '../../../support/recordings';

const SPEECH = ['-i', demoAudio('S01-place')];
const cutShort = () => firstHalfOf(madeByFfmpeg(...SPEECH, '-f', 'wav'));
const onSecondTrack = () =>
  madeByFfmpeg('-f', 'lavfi', '-i', 'anullsrc=d=1', ...SPEECH, '-map', '0', '-map', '1', '-f', 'mp4');

test('an import says what is cut short or has other tracks, and fails what is too long for good', async () => {
  const long = madeByFfmpeg(...SPEECH, '-af', "asetpts='PTS+gte(T,3)*10800/TB'", '-f', 'webm');
  const table = tableWith([
    { response_id: 'half', audio: cutShort() },
    { response_id: 'tracks', audio: onSecondTrack() },
    { response_id: 'long', audio: long },
  ]);
  const { api } = await newProject();
  const notices = [];
  const { failures } = await api.call(
    'import.run',
    { paths: [table] },
    { notify: (notice) => notices.push(notice) },
  );

  expect(failures).toEqual([
    { id: 'long', reason: 'The recording is longer than the limit of 120 minutes.' },
  ]);
  expect(notices.join('\n')).toMatch(/Cut short: 1 recording.*With several audio tracks: 1 recording/s);
  const rows = await exported(api, 'responses');
  expect(rows.map(({ status }) => status)).toEqual(['pending', 'pending', 'failed']);
});

test('half a file is not scored as whole, and speech on a second track is found', async () => {
  const { api } = await analyzedProject([
    { response_id: 'half', audio: cutShort() },
    { response_id: 'tracks', audio: onSecondTrack() },
  ]);
  expect(await exported(api, 'responses')).toMatchObject([
    { status: 'unscorable', reason: expect.stringContaining('cut short') },
    { status: 'analyzed' },
  ]);
});
