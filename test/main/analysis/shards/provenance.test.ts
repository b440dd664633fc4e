import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { analysisFingerprint } from '../../../../src/main/analysis/settings';
import { readShard } from '../../../../src/main/analysis/shards/file';
import { saveAnalyses } from '../../../../src/main/analysis/sql/save-analyses';
import { withDatabase } from '../../../../src/main/database/database';
import { databasePath } from '../../../../src/main/database/project';
import { requireResponse } from '../../../../src/main/responses/sql/responses';
import { demoAudio, exported, projectWith, scratchFolder } from '../../../support/earmark';
import { releasedFiles } from '../../../support/fixtures';
import { queryFile, recordingsIn } from '../../../support/project-files';
import { importRows, textResponses } from '../../../support/responses';

async function shardOf(api, overrides) {
  const out = join(scratchFolder(), 'shard');
  await api.call('analysis.shard', { ...overrides, index: 1, count: 1, out });
  return [out];
}

test("another project's shard is refused, and its settings are not taken", async () => {
  const { api } = await projectWith(textResponses('a'));
  const { api: other } = await projectWith([{ response_id: 'a', transcript: 'other words' }]);
  const settings = await api.call('analysis.settings', {});
  const ofRelease = [releasedFiles('0.1.0')('open.shard')];

  for (const paths of [await shardOf(other, { beam: 2 }), ofRelease]) {
    await expect(api.call('analysis.merge', { paths })).rejects.toThrow(/another project/);
  }
  expect(await api.call('analysis.settings', {})).toEqual(settings);
});

test('a shard brings new settings, but an old one asks before it replaces newer analyses', async () => {
  const { api } = await projectWith(textResponses('a'));
  await api.call('analysis.run', {});
  const paths = await shardOf(api, { beam: 2 });
  expect(await api.call('analysis.merge', { paths })).toMatchObject({ merged: 1 });
  await api.call('analysis.run', { beam: 3 });

  await expect(api.call('analysis.merge', { paths })).rejects.toThrow(/1 analysis out of use/);
  expect(await api.call('analysis.settings', {})).toMatchObject({ beam: 3 });
  expect(await api.call('analysis.merge', { paths, confirmed: true })).toMatchObject({ merged: 1 });
});

test('an analysis does not land on a response that has taken the key of its own', async () => {
  const { api, folder } = await projectWith(textResponses('removed'));
  const [file] = await shardOf(api, {});
  const { value: entry } = await readShard(file).next();

  await withDatabase(databasePath(folder), async (db) => {
    const response = await requireResponse(db, 'id', 'removed');
    await api.call('maintenance.removeResponses', { confirmed: true });
    await importRows(api, textResponses('successor'));
    expect(await requireResponse(db, 'id', 'successor')).toMatchObject({
      key: response.key,
      input_version: response.input_version,
    });
    await saveAnalyses(db, analysisFingerprint(entry.choices), [{ response, analysis: entry.analysis }]);
  });
  expect(await queryFile(databasePath(folder), 'SELECT key FROM analyses')).toEqual([]);
});

test('a recording that was swapped on disk is not analysed', async () => {
  const { api, folder } = await projectWith([{ response_id: 'a', audio: demoAudio('S01-place') }]);
  cpSync(demoAudio('S03-place'), join(folder, recordingsIn(folder)[0]));
  await api.call('analysis.run', {});
  expect(await exported(api, 'responses')).toMatchObject([
    { status: 'failed', reason: expect.stringMatching(/not the one that was imported/) },
  ]);
});

test('a project that lacks its adaptation does not analyse as if it had it', async () => {
  const { api: other } = await projectWith(textResponses('a'));
  const paths = await shardOf(other, { adaptation: releasedFiles('0.1.0')('place.earmark-adaptation') });
  // A shard of 0.1.0 has no line for its adaptation.
  writeFileSync(paths[0], readFileSync(paths[0], 'utf8').replace(/.*earmark-shard-adaptation.*\n/, ''));
  const { api } = await projectWith(textResponses('a', 'b'));
  await api.call('analysis.merge', { paths });

  await expect(api.call('analysis.run', {})).rejects.toThrow(/lacks the adaptation/);
  expect(await api.call('analysis.run', { adaptation: null })).toMatchObject({ analysed: 2 });
});
