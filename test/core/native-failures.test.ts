import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lastWordsIn, libraryFailureIn } from '../../src/core/native-failures';
import { APP_FOLDER, demoAudio, fileWith, projectWith } from '../support/earmark';

const uncaught = (message) =>
  `node:internal/modules\n  throw error;\n  ^\n\nError: ${message}\n    at load (loader.js:1:1) {\n  code: 'X'\n}\n\nNode.js v20.20.2\n`;

test.each([
  ["/lib/libm.so.6: version `GLIBC_2.38' not found (required by node_sqlite3.node)", /newer Linux/],
  ['The specified module could not be found.', /Visual C\+\+/],
  ["Cannot find module '../bin/napi-v6/darwin/x64/onnxruntime_binding.node'", /Apple silicon/],
  ['Could not find sherpa-onnx-node. Tried', /Install Earmark again/],
])('%s is told with what to do', (message, advice) => {
  const failure = libraryFailureIn(uncaught(message));
  expect(failure.message).toMatch(advice);
  expect(failure.message).toContain(`(${message})`);
});

test("any other crash is told by its error, and not by Node's version", () => {
  expect(libraryFailureIn(uncaught('Out of room'))).toBeNull();
  expect(lastWordsIn(uncaught('Out of room'))).toBe('Error: Out of room');
});

test.each(['onnxruntime', 'sqlite3', 'node-av'])(
  'a command whose %s is damaged blames neither a model nor a recording',
  async (library) => {
    const { folder } = await projectWith([{ response_id: 'a', audio: demoAudio('S01-place') }]);
    const damaged = fileWith('damaged.node', 'not a library');
    const preload = fileWith(
      'damage.cjs',
      `const { dlopen } = process;
    process.dlopen = (module, path) => dlopen(module, path.includes('${library}') ? ${JSON.stringify(damaged)} : path);`,
    );
    const env = { ...process.env, NODE_OPTIONS: `--require ${JSON.stringify(preload)}` };
    const command = [join(APP_FOLDER, 'bin/earmark.js'), 'analyze', folder];
    const { status, stderr } = spawnSync(process.execPath, command, { env, encoding: 'utf8' });
    expect(status).toBe(1);
    expect(stderr).toMatch(
      /earmark: A part of Earmark cannot be loaded on this computer\. .*\(.*damaged\.node.*\)\n$/,
    );
  },
);
