import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PASSAGE, PASSAGE_WORDS, STANDARD_AUDIO } from '../../support/analysis';
import { exported, fileWith, scratchFolder } from '../../support/earmark';
import { RATED_TEXT_COUNT, ratedTexts } from '../../support/rated-texts';

async function withOwnModel() {
  const project = await ratedTexts();
  const path = join(scratchFolder(), 'own.earmark-model');
  await project.api.call('scoring.train', { out: path });
  return { ...project, path };
}

test('scoring puts a model in use, and accounts for the responses that it leaves out', async () => {
  const { api, path, importRows } = await withOwnModel();
  await importRows([{ response_id: 'late', transcript: PASSAGE }]);

  expect(await api.call('scoring.score', { path })).toMatchObject({
    scored: RATED_TEXT_COUNT,
    leftOut: [{ reason: 'They are not analysed yet.', count: 1 }],
  });
  const { inUse, own } = await api.call('scoring.models', {});
  expect(own).toMatchObject([{ id: inUse, name: 'own.earmark-model' }]);
});

test('only the score of a model that never saw the speaker is set against ratings', async () => {
  const { api, path, importRows, rowOf } = await withOwnModel();
  await api.call('scoring.score', { path });
  await importRows([
    { response_id: 'known speaker', speaker_id: 's0', transcript: PASSAGE },
    { response_id: 'new speaker', speaker_id: 'new', transcript: `${PASSAGE} Thank you.` },
  ]);
  await api.call('analysis.run', {});

  const trainedOn = await rowOf('score-details', 't2');
  expect(trainedOn.unseen_score).not.toBe('');
  expect(trainedOn.unseen_score).not.toBe(trainedOn.score);

  const knownSpeaker = await rowOf('score-details', 'known speaker');
  expect(knownSpeaker.unseen_score).toBe('');

  const newSpeaker = await rowOf('score-details', 'new speaker');
  expect(newSpeaker.unseen_score).toBe(newSpeaker.score);
});

test('a model that fits no response is refused, and the scores stay as they were', async () => {
  const { api, path } = await withOwnModel();
  await api.call('scoring.score', { path });
  const scores = await exported(api, 'score-details');
  const models = await api.call('scoring.models', {});

  await expect(api.call('scoring.score', {})).rejects.toThrow(
    /No built-in model scores a transcript without audio/,
  );
  expect(await exported(api, 'score-details')).toEqual(scores);
  expect(await api.call('scoring.models', {})).toEqual(models);
});

test('a model of recognised text is scored on recognised text, in Review too', async () => {
  const { api, path, importRows, rowOf } = await withOwnModel();
  const model = { ...JSON.parse(readFileSync(path, 'utf8')), source: 'recognized', checksum: undefined };
  const heard = { audio: STANDARD_AUDIO };
  await importRows([
    { response_id: 'bare', ...heard, transcript: '' },
    { response_id: 'shortened', ...heard, transcript: PASSAGE_WORDS.slice(0, 20).join(' ') },
  ]);
  await api.call('analysis.run', {});

  const { leftOut } = await api.call('scoring.score', { path: fileWith('heard', JSON.stringify(model)) });
  expect(leftOut).toEqual([{ reason: expect.stringMatching(/have no recording/), count: RATED_TEXT_COUNT }]);
  const { overall } = await rowOf('scores', 'bare');
  expect(await rowOf('scores', 'shortened')).toMatchObject({ overall });
  const { machine, opinions } = await api.call('responses.review', { id: 'shortened' });
  expect(machine.scores[0].value).toBeCloseTo(Number(overall), 6);
  expect(opinions.models[0].scores[0].value).toBeCloseTo(Number(overall), 6);

  await api.call('scoring.score', { path });
  expect(await rowOf('scores', 'shortened')).not.toMatchObject({ overall });
});
