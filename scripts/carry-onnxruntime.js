/**
 * Puts a copy of onnxruntime-node beside the built code, where Node finds it first and `npm pack` takes it along.
 *
 * As a dependency it would run its own install script, which downloads GPU libraries that Earmark never uses, and fails on
 * a closed network. Only a variable of the user's can stop that script.
 */
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './lib/set-up.js';

const PACKAGE = join('node_modules', 'onnxruntime-node');
const NEEDED_PARTS = ['package.json', 'dist', 'bin'];
const GPU_LIBRARY = /providers_(cuda|tensorrt|shared)/;

const copy = join(ROOT, 'out', PACKAGE);
rmSync(copy, { recursive: true, force: true });
for (const part of NEEDED_PARTS) {
  cpSync(join(ROOT, PACKAGE, part), join(copy, part), {
    recursive: true,
    filter: (path) => !GPU_LIBRARY.test(path),
  });
}
