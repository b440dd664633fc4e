/**
 * Runs after every install. sqlite3 downloads a ready-made library without trying it, and the one for Linux needs a newer
 * glibc than Debian 12 and Ubuntu 22.04 have. Where it does not load, this compiles one.
 */
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';

const folder = dirname(createRequire(import.meta.url).resolve('sqlite3/package.json'));

/** In a process of its own, since a library that does not fit may end the process. */
function loads() {
  return spawnSync(process.execPath, ['-e', "require('./')"], { cwd: folder, stdio: 'ignore' }).status === 0;
}

if (!loads()) {
  console.error('The ready-made SQLite does not load on this system. Compiling it takes a few minutes.');
  // On Windows, npm is a batch file, which only a shell can start.
  spawnSync('npm run rebuild', { cwd: folder, stdio: 'inherit', shell: true });
  if (!loads()) {
    console.error(
      'SQLite could not be compiled. Install a C++ compiler, make and Python 3, and install Earmark again.',
    );
    process.exit(1);
  }
}
