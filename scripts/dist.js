import { dirname } from 'node:path';
import { ensureElectron, installAndBuild, must, run } from './lib/set-up.js';

installAndBuild();
const electron = ensureElectron();
if (!electron) process.exit(1);
const version = run(electron, ['-p', 'process.versions.electron'], {
  env: { ...process.env, ELECTRON_RUN_AS_NODE: '1' },
  stdio: 'pipe',
  encoding: 'utf8',
}).stdout.trim();
// On Linux, the runtime that set-up found is the one that is packed.
const runtime =
  process.platform === 'linux'
    ? [`-c.electronDist=${dirname(electron)}`, `-c.electronVersion=${version}`]
    : [];
must('npx', ['electron-builder', '--publish', 'never', ...runtime, ...process.argv.slice(2)]);
if (process.platform === 'linux') must('bash', ['scripts/make-deb.sh']);
