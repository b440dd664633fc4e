import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { claimProject } from '../../../src/main/database/claim';
import { earmark, newApi, scratchFolder } from '../../support/earmark';

const claimsIn = (folder) => readdirSync(folder).filter((name) => name.includes('in-use'));

test('a shared project is claimed while it is open, and this computer can still open it twice', async () => {
  const folder = join(scratchFolder(), 'OneDrive', 'Exam');
  const api = newApi();
  const notices = [];
  await api.call('project.open', { folder, create: true }, { notify: (notice) => notices.push(notice) });
  expect(notices).toEqual([expect.stringMatching(/folder that is synchronised/)]);
  expect(claimsIn(folder)).toHaveLength(1);
  expect(earmark('check', folder).status).toBe(0);

  await api.close();
  expect(claimsIn(folder)).toEqual([]);
});

test('a project that another computer has open is neither opened nor restored, but a shard can read it', async () => {
  const folder = join(scratchFolder(), 'Exam');
  const api = newApi();
  await api.call('project.open', { folder, create: true });
  await api.call('maintenance.backUp', {});
  await api.close();
  const claim = join(folder, 'earmark.sqlite.in-use-on-office-2.71-abcdef');
  writeFileSync(claim, '');

  for (const command of ['check', 'restore']) {
    const { status, stderr } = earmark(command, folder);
    expect(status).toBe(1);
    expect(stderr).toMatch(/open on the computer office-2.* delete the file .*71-abcdef/);
  }
  expect(earmark('analyze', folder, '--shard', '1/1', '--out', join(scratchFolder(), 'shard')).status).toBe(
    0,
  );
  rmSync(claim);
  expect(earmark('check', folder).status).toBe(0);
});

test("on a share, a log with no claim is another computer's, and one with a dead claim of ours is from a crash here", async () => {
  const folder = scratchFolder();
  const release = await claimProject(folder, 'network');
  const [ownClaim] = claimsIn(folder);
  await release();
  writeFileSync(join(folder, 'earmark.sqlite-wal'), '');
  await expect(claimProject(folder, 'network')).rejects.toThrow(/open on another computer/);
  expect(claimsIn(folder)).toEqual([]);

  const { pid } = spawnSync(process.execPath, ['--version']);
  writeFileSync(join(folder, ownClaim.replace(`.${process.pid}-`, `.${pid}-`)), '');
  await claimProject(folder, 'network');
  expect(claimsIn(folder)).toEqual([expect.stringContaining(`.${process.pid}-`)]);
});
