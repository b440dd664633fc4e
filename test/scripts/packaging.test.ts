import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import addWindowsRuntime from '../../scripts/add-windows-runtime.js';
import { APP_FOLDER, scratchFolder } from '../support/earmark';

const readJson = (name) => JSON.parse(readFileSync(join(APP_FOLDER, name), 'utf8'));

test('of all that a user installs, only sqlite3 has an install script that needs the network, and it can do without', () => {
  const packages = Object.entries(readJson('package-lock.json').packages);
  const scripted = packages.filter(([path, { dev, hasInstallScript }]) => path && !dev && hasInstallScript);
  const needingNoNetwork = ['node_modules/protobufjs', 'node_modules/sqlite3'];
  expect(needingNoNetwork).toEqual(expect.arrayContaining(scripted.map(([path]) => path)));
});

test('the carried ONNX Runtime gets the version of its common part that it was made for', () => {
  const wanted = readJson('node_modules/onnxruntime-node/package.json').dependencies['onnxruntime-common'];
  expect(readJson('package.json').dependencies['onnxruntime-common']).toBe(wanted);
});

test('on Windows, every part of the C++ runtime that ONNX Runtime names is put beside it', () => {
  const binaries = join(APP_FOLDER, 'node_modules/onnxruntime-node/bin/napi-v6/win32/x64');
  const named = ['onnxruntime.dll', 'onnxruntime_binding.node'].flatMap(
    (name) => readFileSync(join(binaries, name), 'latin1').match(/(MSVCP|VCRUNTIME)\w+\.dll/g) ?? [],
  );
  const needed = [...new Set(named.map((name) => name.toLowerCase()))];

  const windows = scratchFolder();
  mkdirSync(join(windows, 'System32'));
  for (const name of needed) writeFileSync(join(windows, 'System32', name), '');
  vi.stubEnv('SystemRoot', windows);
  onTestFinished(() => void vi.unstubAllEnvs());
  const appOutDir = scratchFolder();
  mkdirSync(join(appOutDir, 'onnx'));
  writeFileSync(join(appOutDir, 'onnx', 'binding.node'), '');

  addWindowsRuntime({ electronPlatformName: 'win32', appOutDir });
  expect(readdirSync(join(appOutDir, 'onnx')).sort()).toEqual(['binding.node', ...needed].sort());
});
