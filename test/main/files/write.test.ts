import { spawnSync } from 'node:child_process';
import { promises, readFileSync, readdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { partialPath } from '../../../src/main/files/partial';
import { writeAtomically } from '../../../src/main/files/write';
import { fileWith, projectWith, scratchFolder } from '../../support/earmark';
import { filesUnder, textResponses } from '../../support/responses';

test('a write that fails half-way leaves the older file, and nothing beside it', async () => {
  const path = fileWith('scores.csv', 'older');
  async function* failing() {
    yield 'newer';
    throw new Error('the source broke');
  }

  await expect(writeAtomically(path, failing())).rejects.toThrow(/Cannot write .*: the source broke/);
  expect(readFileSync(path, 'utf8')).toBe('older');
  expect(readdirSync(dirname(path))).toEqual(['scores.csv']);
});

test("no output takes the place of a project's own files, even through a link", async () => {
  const { api, folder } = await projectWith(textResponses('a'));
  const link = join(scratchFolder(), 'link');
  symlinkSync(join(folder, 'backups'), link);

  for (const out of [
    join(folder, 'earmark.sqlite'),
    join(folder, 'recordings', 'a.csv'),
    join(link, 'a.csv'),
  ]) {
    await expect(api.call('export.table', { kind: 'responses', out })).rejects.toThrow(/own files/);
    await expect(api.call('analysis.shard', { index: 1, count: 1, out })).rejects.toThrow(/own files/);
  }
  await api.call('export.table', { kind: 'responses', out: join(folder, 'responses.csv') });
  expect(await api.call('maintenance.check', {})).toEqual([]);
});

test('the partial file of a process that has ended goes at the next write, and that of a living one stays', async () => {
  const folder = scratchFolder();
  const living = partialPath(join(folder, 'other'));
  const { pid } = spawnSync(process.execPath, ['--version']);
  for (const path of [living, living.replace(`-${process.pid}-`, `-${pid}-`)]) writeFileSync(path, 'half');

  await writeAtomically(join(folder, 'table'), 'whole');
  expect(filesUnder(folder).sort()).toEqual([living, join(folder, 'table')]);
});

/** Makes the next renamings fail as they do on Windows, where another program has the file open. */
function holdOpen(times) {
  const rename = vi.spyOn(promises, 'rename');
  for (let time = 0; time < times; time++) {
    rename.mockRejectedValueOnce(
      Object.assign(new Error('EPERM: operation not permitted'), { code: 'EPERM' }),
    );
  }
  syncBuiltinESMExports();
  onTestFinished(() => {
    rename.mockRestore();
    syncBuiltinESMExports();
  });
}

test('a file that is open in Excel is named as that, and stays as it was', async () => {
  const path = fileWith('scores.csv', 'older');
  holdOpen(10);
  await expect(writeAtomically(path, 'newer')).rejects.toThrow(/open in another program, such as Excel/);
  expect(readdirSync(dirname(path))).toEqual(['scores.csv']);
  expect(readFileSync(path, 'utf8')).toBe('older');
});

test('a file that is held only for a moment is written', async () => {
  const path = fileWith('scores.csv', 'older');
  holdOpen(1);
  await writeAtomically(path, 'newer');
  expect(readFileSync(path, 'utf8')).toBe('newer');
});
