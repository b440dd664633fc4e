/** `npm test`: sets up whatever is missing, and runs the unit tests and then the window's. */
import {
  ensureElectron,
  ensureSystemPackages,
  hasDisplay,
  installAndBuild,
  runOrExit,
} from './lib/set-up.js';

installAndBuild();
const electron = ensureElectron();
if (!electron) process.exit(1);

const virtualDisplayPackages = hasDisplay() ? [] : ['xvfb', 'xauth'];
if (!ensureSystemPackages(['ffmpeg', 'openssl', ...virtualDisplayPackages])) process.exit(1);
runOrExit(process.execPath, ['bin/earmark.js', 'models', 'download', 'whisper-base']);

runOrExit('npx', ['vitest', 'run', '--exclude', '**/*.kills.test.ts']);

const options = { env: { ...process.env, EARMARK_ELECTRON: electron } };
if (hasDisplay()) {
  runOrExit('npx', ['playwright', 'test'], options);
} else {
  runOrExit('xvfb-run', ['-a', '-s', '-screen 0 1600x1000x24', 'npx', 'playwright', 'test'], options);
}
