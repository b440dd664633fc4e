import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sql } from 'kysely';
import { expect, test } from 'vitest';
import { benchmarksOf } from '../../../../src/core/rating/benchmarks';
import { backupPath } from '../../../../src/main/database/backups';
import { withUnmigrated } from '../../../../src/main/database/database';
import { databasePath } from '../../../../src/main/database/project';
import { checksumOf } from '../../../../src/main/files/checksum';
import { loadChannels } from '../../../../src/main/speech/audio/load';
import {
  demoAudio,
  exported,
  fileWith,
  newApi,
  projectWith,
  scratchFolder,
  tableWith,
} from '../../../support/earmark';
import { openReleased, releasedFiles } from '../../../support/fixtures';
import { isAnywhereIn, queryFile, recordingsIn } from '../../../support/project-files';
import { importRows, listedIds, textResponses } from '../../../support/responses';
import { toneFile } from '../../../support/tones';

const KIM = {
  response_id: 'first',
  speaker_id: 'speaker-kim',
  audio: demoAudio('S01-place'),
  transcript: 'a private matter',
};
const LEE = { response_id: 'second', speaker_id: 'lee', transcript: 'stays here' };

function deleteKim(api) {
  return api.call('maintenance.deleteSpeaker', { speaker: 'speaker-kim', confirmed: true });
}

function expectNoTrace(folder) {
  expect(['speaker-kim', 'private', 'OpusHead'].filter((trace) => isAnywhereIn(folder, trace))).toEqual([]);
}

test('no import brings back a deleted speaker or their audio', async () => {
  const { api, folder } = await projectWith([KIM, LEE]);
  await deleteKim(api);
  const renamed = join(scratchFolder(), 'renamed.opus');
  cpSync(KIM.audio, renamed);

  await expect(importRows(api, [KIM])).rejects.toThrow(/was deleted/);
  await expect(importRows(api, textResponses('first'))).rejects.toThrow(/was deleted/);
  await expect(api.call('import.run', { paths: [dirname(renamed)] })).rejects.toThrow(/was deleted/);
  expectNoTrace(folder);
  expect(isAnywhereIn(folder, checksumOf('speaker-kim'))).toBe(false);
  expect(await deleteKim(api)).toBe(0);
});

test('it reaches a backup that was made before the speakers had ids', async () => {
  const { api, folder } = await projectWith([{ ...KIM, speaker_id: null }, LEE]);
  const name = await api.call('maintenance.backUp', {});
  await importRows(api, [KIM]);
  await deleteKim(api);

  expectNoTrace(folder);
  await api.call('maintenance.restore', { folder, name });
  expect(await listedIds(api)).toEqual(['second']);
});

test('someone who is only in a backup can be deleted', async () => {
  const { api, folder } = await projectWith([LEE]);
  await api.call('maintenance.backUp', {});
  await importRows(api, [KIM]);
  await api.call('maintenance.restore', { folder });

  expect(await deleteKim(api)).toBe(1);
  expectNoTrace(folder);
});

test("a response that a backup wrongly gives to them stays its real speaker's", async () => {
  const { api, folder } = await projectWith([KIM, { ...LEE, speaker_id: 'speaker-kim' }]);
  const name = await api.call('maintenance.backUp', {});
  await importRows(api, [LEE]);

  expect(await deleteKim(api)).toBe(1);
  expectNoTrace(folder);
  await api.call('maintenance.restore', { folder, name });
  expect(await listedIds(api)).toEqual(['second']);
});

test('a backup that was kept elsewhere meanwhile does not restore them', async () => {
  const { api, folder } = await projectWith([KIM, LEE]);
  const name = await api.call('maintenance.backUp', {});
  const elsewhere = join(scratchFolder(), name);
  cpSync(backupPath(folder, name), elsewhere);
  await deleteKim(api);
  cpSync(elsewhere, backupPath(folder, name));

  await api.call('maintenance.restore', { folder, name });
  expect(await listedIds(api)).toEqual(['second']);
  expect(isAnywhereIn(databasePath(folder), 'private')).toBe(false);
});

test('a damaged backup is named beforehand, and goes whole', async () => {
  const { api, folder } = await projectWith([KIM, LEE]);
  const name = await api.call('maintenance.backUp', {});
  writeFileSync(backupPath(folder, name), 'a private matter '.repeat(500));

  await expect(api.call('maintenance.deleteSpeaker', { speaker: 'speaker-kim' })).rejects.toThrow(name);
  await deleteKim(api);
  expect(existsSync(backupPath(folder, name))).toBe(false);
  expectNoTrace(folder);
});

test('under a long reader it does not claim to be done, and the next opening finishes it', async () => {
  const { api, folder } = await projectWith([KIM, LEE]);
  await withUnmigrated(databasePath(folder), async (reader) => {
    await sql`BEGIN`.execute(reader);
    await sql`SELECT count(*) FROM responses`.execute(reader);
    await expect(deleteKim(api)).rejects.toThrow(/still on the disk: another program is reading/);
    expect(await api.call('maintenance.check', {})).toEqual([expect.stringMatching(/not finished/)]);
  });

  await api.call('project.open', { folder });
  expectNoTrace(folder);
  expect(await api.call('maintenance.check', {})).toEqual([]);
});

test('a name is one speaker however its accent is encoded', async () => {
  const [composed, decomposed] = ['NFC', 'NFD'].map((form) => 'José'.normalize(form));
  const { api } = await projectWith([
    { ...KIM, speaker_id: composed },
    { ...LEE, speaker_id: decomposed },
  ]);
  expect(await exported(api, 'speakers')).toHaveLength(1);

  expect(await api.call('maintenance.deleteSpeaker', { speaker: decomposed, confirmed: true })).toBe(2);
  await expect(importRows(api, [{ ...LEE, response_id: 'new', speaker_id: composed }])).rejects.toThrow(
    /was deleted/,
  );
});

test('their span of a shared recording is silenced, and the rest sounds and is measured as before', async () => {
  const audio = toneFile([200, 300]);
  const rows = [
    { response_id: 'first', speaker_id: 'speaker-kim', audio, span_start: 0, span_end: 1 },
    { response_id: 'second', speaker_id: 'lee', audio, span_start: 1, span_end: 2 },
  ];
  const { api, folder } = await projectWith(rows);
  const versions = () =>
    queryFile(databasePath(folder), `SELECT input_version FROM responses WHERE id = 'second'`);
  const versionsBefore = await versions();
  await deleteKim(api);
  await importRows(api, rows.slice(1));

  const files = recordingsIn(folder);
  expect(files).toHaveLength(1);
  const [original] = (await loadChannels(audio)).channels;
  const [edited] = (await loadChannels(join(folder, files[0]))).channels;
  expect(edited.subarray(0, 16_000).every((sample) => sample === 0)).toBe(true);
  expect(edited.slice(16_000)).toEqual(original.slice(16_000));
  expect(await versions()).toEqual(versionsBefore);
  expect(await api.call('maintenance.check', {})).toEqual([]);
});

test("their benchmark, their appeal and a rater's bar on them go, and another's appeal stays", async () => {
  const ratings = ['first', 'second'].map((response_id) => ({ response_id, rater_id: 'A', overall: 3 }));
  const { api, folder } = await projectWith([KIM, LEE], ratings);
  await api.call('setup.savePerson', { id: 'B', keptFrom: [['speaker_id', 'speaker-kim']] });
  await api.call('setup.setAnchor', { id: 'first', purpose: 'benchmark', scores: { overall: 3 } });
  await api.call('results.lock', {});
  await api.call('results.appeal', { id: 'first', scores: { overall: 3 }, reason: 'private grounds' });
  await api.call('results.appeal', { id: 'second', scores: { overall: 3 }, reason: 'as good as "first"' });
  const [, lee] = await exported(api, 'speakers');
  await deleteKim(api);

  expectNoTrace(folder);
  const { rubric } = await api.call('setup.get', {});
  expect(benchmarksOf(rubric)).toEqual([]);
  expect(await exported(api, 'speakers')).toEqual([lee]);
  expect(JSON.stringify(await exported(api, 'audit'))).toMatch(/as good as/);
});

test("their words leave a model of 0.1.0, and everyone else's scores stay", async () => {
  const { api, pathOf } = await openReleased('0.1.0', 'locked');
  await api.call('scoring.score', { path: pathOf('speaking.earmark-model') });
  const corpusSize = async () => {
    const statement = `SELECT max(json_array_length(content, '$.corpus')) AS size FROM models`;
    const [{ size }] = await queryFile(databasePath(pathOf('locked')), statement);
    return size;
  };
  const sizeBefore = await corpusSize();
  const scores = await exported(api, 'scores');
  const [{ speaker_id: speaker }] = await exported(api, 'responses');

  await expect(api.call('maintenance.deleteSpeaker', { speaker })).rejects.toThrow(/speaking.earmark-model/);
  const count = await api.call('maintenance.deleteSpeaker', { speaker, confirmed: true });
  const remaining = await exported(api, 'scores');
  expect(remaining).toHaveLength(scores.length - count);
  expect(scores).toEqual(expect.arrayContaining(remaining));
  expect(await corpusSize()).toBeLessThan(sizeBefore);
  expect(await api.call('maintenance.check', {})).toEqual([]);
});

test("their words leave an adaptation, which stays in use with others' analyses", async () => {
  const adaptation = JSON.parse(readFileSync(releasedFiles('0.1.0')('place.earmark-adaptation'), 'utf8'));
  adaptation.sources[0].sentences.push({ words: KIM.transcript, prompt: null });
  const { api, folder } = await projectWith([{ ...KIM, audio: null }, LEE]);
  await api.call('analysis.run', {
    adaptation: fileWith('ours.earmark-adaptation', JSON.stringify(adaptation)),
  });
  await deleteKim(api);

  expectNoTrace(folder);
  expect(await api.call('analysis.settings', {})).toMatchObject({
    adaptationName: 'ours.earmark-adaptation',
  });
  expect(await api.call('analysis.run', {})).toMatchObject({ analysed: 0 });
});

test('a speaker who was deleted in 0.1.0 stays deleted', async () => {
  const folder = releasedFiles('0.1.0')('open');
  await queryFile(
    databasePath(folder),
    `INSERT INTO deleted_speakers VALUES ('${checksumOf('speaker-kim')}', '2026')`,
  );
  const paths = [tableWith([KIM])];
  await expect(newApi().call('import.run', { folder, paths })).rejects.toThrow(/was deleted/);
});
