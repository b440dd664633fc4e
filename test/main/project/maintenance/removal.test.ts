import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { demoAudio, earmark, projectWith } from '../../../support/earmark';
import { filesUnder, importRows, listedIds, textResponses, tokenOf } from '../../../support/responses';

function countRecordings(folder) {
  return filesUnder(join(folder, 'recordings')).length;
}

test('deleting a speaker leaves no trace of them in any file', async () => {
  const responses = [
    {
      response_id: 'id-of-kim',
      speaker_id: 'speaker-kim',
      audio: demoAudio('S01-place'),
      transcript: 'a private matter',
    },
    { response_id: 'b', speaker_id: 'lee', transcript: 'stays here' },
  ];
  const ratings = [{ response_id: 'id-of-kim', rater_id: 'A', overall: 3, comment: 'a private remark' }];
  const { api, folder } = await projectWith(responses, ratings);
  await api.call('setup.setAnchor', { id: 'id-of-kim', purpose: 'check', scores: { overall: 3 } });
  const backup = await api.call('maintenance.backUp', {});
  for (const leftover of ['backups/partial-1', 'earmark.sqlite.incoming']) {
    cpSync(join(folder, 'backups', backup), join(folder, leftover));
  }

  expect(earmark('delete-speaker', folder, 'speaker-kim').status).toBe(1);
  await api.call('maintenance.deleteSpeaker', { speaker: 'speaker-kim', confirmed: true });

  const contents = filesUnder(folder).map((path) => readFileSync(path, 'latin1'));
  const isAnywhere = (trace) => contents.some((content) => content.includes(trace));
  expect(isAnywhere('-kim')).toBe(false);
  expect(isAnywhere('private')).toBe(false);
  expect(isAnywhere('OpusHead')).toBe(false);
  expect(isAnywhere('stays here')).toBe(true);
  await expect(importRows(api, responses)).rejects.toThrow(/was deleted/);
});

test('a recording that two speakers share goes with the second of them', async () => {
  const audio = demoAudio('S01-place');
  const { api, folder } = await projectWith([
    { response_id: 'a', speaker_id: 'kim', audio },
    { response_id: 'b', speaker_id: 'lee', audio },
  ]);
  await expect(api.call('maintenance.deleteSpeaker', { speaker: 'kim' })).rejects.toThrow(
    /"b" has some of the same sound/,
  );
  expect(await listedIds(api)).toEqual(['a', 'b']);

  await api.call('maintenance.deleteSpeaker', { speaker: 'kim', confirmed: true });
  expect(countRecordings(folder)).toBe(1);
  await api.call('maintenance.deleteSpeaker', { speaker: 'lee', confirmed: true });
  expect(countRecordings(folder)).toBe(0);
});

test("a mistaken import can be taken back and made again, but nobody's work goes with it", async () => {
  const responses = [
    { response_id: 'rated', prompt_id: 'p', transcript: 'words' },
    { response_id: 'assigned', prompt_id: 'p', audio: demoAudio('S01-place') },
    { response_id: 'corrected', prompt_id: 'p', transcript: 'words' },
    { response_id: 'mistaken', prompt_id: 'p', audio: demoAudio('S03-place') },
  ];
  const elsewhere = { response_id: 'elsewhere', transcript: 'words' };
  const ratings = [{ response_id: 'rated', rater_id: 'A', overall: 3 }];
  const { api, folder } = await projectWith([...responses, elsewhere], ratings);
  await api.call('session.signIn', { id: 'lead' });
  await api.call('adaptation.queue', { annotator: 'T', count: 1 });
  const token = await tokenOf(api, 'corrected');
  const { parent } = await api.call('transcripts.open', { token });
  await api.call('transcripts.save', { token, parent, text: 'better words' });
  await api.call('maintenance.backUp', {});

  expect(earmark('remove', folder, 'mistaken').status).toBe(1);
  expect(earmark('remove', folder, 'rated', '--yes').stderr).toMatch(/only when its speaker is deleted/);
  expect(countRecordings(folder)).toBe(2);

  const counts = await api.call('maintenance.removeResponses', { prompt: 'p', confirmed: true });
  expect(counts).toEqual({ removed: 1, kept: 3 });
  expect(countRecordings(folder)).toBe(1);

  await api.call('maintenance.restore', { folder });
  expect(await api.call('maintenance.check', {})).toEqual([]);
  expect(await importRows(api, responses)).toMatchObject({ added: 1, changed: 0 });
});

test('a person can be removed unless they have ratings or assignments', async () => {
  const responses = [{ response_id: 'a', audio: demoAudio('S01-place') }];
  const { api } = await projectWith(responses, [{ response_id: 'a', rater_id: 'A', overall: 3 }]);
  await api.call('session.signIn', { id: 'lead' });
  await api.call('adaptation.queue', { annotator: 'T', count: 1 });
  await api.call('setup.savePerson', { id: 'typo', role: 'rater' });

  await api.call('setup.removePerson', { id: 'typo' });
  for (const id of ['A', 'T']) {
    await expect(api.call('setup.removePerson', { id })).rejects.toThrow(/has work/);
  }
  const { people } = await api.call('setup.get', {});
  expect(people.map(({ id }) => id)).toEqual(['A', 'T', 'lead']);
});

test('locked and anchored responses are not removed, and a removal spares a damaged database', async () => {
  const { api, folder } = await projectWith(textResponses('rated', 'anchored'), [
    { response_id: 'rated', rater_id: 'A', overall: 3 },
  ]);
  await api.call('setup.setAnchor', { id: 'anchored', purpose: 'check', scores: { overall: 3 } });
  await api.call('results.lock', {});
  await importRows(api, textResponses('mistaken'));
  writeFileSync(join(folder, 'earmark.sqlite.damaged'), 'the only copy');

  expect(await api.call('maintenance.removeResponses', { confirmed: true })).toEqual({ removed: 1, kept: 2 });
  expect(readFileSync(join(folder, 'earmark.sqlite.damaged'), 'utf8')).toBe('the only copy');
});
