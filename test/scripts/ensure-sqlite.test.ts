import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { APP_FOLDER, scratchFolder } from '../support/earmark';

const BUILDS = `node -e "fs.writeFileSync('library.js', ''); fs.writeFileSync('rebuilt', '')"`;

/** Runs the script beside a stand-in for sqlite3, whose library and whose way of rebuilding it are given. */
function ensureSqlite(library, rebuild) {
  const folder = scratchFolder();
  const sqlite = join(folder, 'node_modules', 'sqlite3');
  mkdirSync(sqlite, { recursive: true });
  writeFileSync(join(sqlite, 'package.json'), JSON.stringify({ main: 'library.js', scripts: { rebuild } }));
  writeFileSync(join(sqlite, 'library.js'), library);
  const script = join(folder, 'ensure-sqlite.mjs');
  copyFileSync(join(APP_FOLDER, 'scripts', 'ensure-sqlite.js'), script);

  const { status, stderr } = spawnSync(process.execPath, [script], { encoding: 'utf8' });
  return { status, stderr, isRebuilt: existsSync(join(sqlite, 'rebuilt')) };
}

test('a library that loads is left alone, and one that does not is compiled', () => {
  expect(ensureSqlite('', BUILDS)).toMatchObject({ status: 0, isRebuilt: false });
  expect(ensureSqlite('throw new Error()', BUILDS)).toMatchObject({ status: 0, isRebuilt: true });
});

test('where it cannot be compiled, the install fails and says what it needs', () => {
  const { status, stderr } = ensureSqlite('throw new Error()', 'exit 1');
  expect(status).toBe(1);
  expect(stderr).toMatch(/Install a C\+\+ compiler/);
});
