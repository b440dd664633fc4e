import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { databaseFaults } from '../../../src/main/database/integrity';
import { withSnapshot } from '../../../src/main/database/snapshot';
import { APP_FOLDER, earmark, projectWith, scratchFolder } from '../../support/earmark';
import { filesUnder, textResponses } from '../../support/responses';

/** The folder's own time shows even a file that came and went. */
function stateOf(folder) {
  const files = filesUnder(folder).map((path) => [path, readFileSync(path).toString('base64')]);
  return { files, changedAt: statSync(folder).mtimeMs };
}

test('a shard touches nothing in the project, even with an adaptation, which the merge then brings in', async () => {
  const { api, folder } = await projectWith(textResponses('a', 'b'));
  await api.close();
  const before = stateOf(folder);
  const out = join(scratchFolder(), 'shard');
  const adaptation = join(APP_FOLDER, 'test/fixtures/0.1.0/place.earmark-adaptation');
  const analyze = () =>
    earmark('analyze', folder, '--shard', '1/1', '--out', out, '--adaptation', adaptation);
  expect(analyze().stderr).toMatch(/Analysed 2 responses/);
  expect(analyze().stderr).toMatch(/Analysed 0 responses/);
  expect(stateOf(folder)).toEqual(before);

  await api.call('project.open', { folder });
  expect(await api.call('analysis.merge', { paths: [out] })).toMatchObject({ merged: 2 });
  expect(await api.call('analysis.settings', {})).toMatchObject({
    adaptationName: 'place.earmark-adaptation',
  });
  expect(await api.call('analysis.run', {})).toMatchObject({ analysed: 0 });
});

test('a shard sees what an open project has not yet moved out of its log', async () => {
  const { folder } = await projectWith(textResponses('a', 'b', 'c'));
  const { stderr } = earmark('analyze', folder, '--shard', '1/1', '--out', join(scratchFolder(), 'shard'));
  expect(stderr).toMatch(/Analysed 3 responses/);
});

/** Gives two settings one new value in each transaction, and checkpoints every few. */
const WRITER = `
  const db = new (require('sqlite3').Database)(process.argv[1]);
  const write = (turn) => db.exec(
    'PRAGMA wal_autocheckpoint = 200; BEGIN;' +
      ['first', 'second'].map((name) => "REPLACE INTO settings VALUES ('" + name + "', '" + String(turn).repeat(9000) + "');").join('') +
      'COMMIT',
    () => { console.log(turn); setTimeout(write, 2, turn + 1); },
  );
  write(1);`;

test('a snapshot of a project that is being written is whole, and of one moment', async () => {
  const { api, folder } = await projectWith(textResponses('a'));
  await api.close();
  const writer = spawn(process.execPath, ['-e', WRITER, join(folder, 'earmark.sqlite')], { cwd: APP_FOLDER });
  onTestFinished(() => void writer.kill());
  await once(writer.stdout, 'data');

  const seen = new Set();
  while (seen.size < 10) {
    await withSnapshot(folder, null, async ({ db }) => {
      expect(await databaseFaults(db)).toEqual([]);
      const rows = await db
        .selectFrom('settings')
        .select('value')
        .where('name', 'in', ['first', 'second'])
        .execute();
      expect(rows[0].value).toBe(rows[1].value);
      seen.add(rows[0].value);
    });
  }
});
