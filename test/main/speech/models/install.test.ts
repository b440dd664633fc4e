import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Refusal } from '../../../../src/core/refusal';
import { ensureModel, listModels } from '../../../../src/main/speech/models/install';
import { quietJob, toyModel, WEIGHTS } from '../../../support/model-hub';

const holdsWeights = (path) => readFileSync(path).equals(WEIGHTS);

test('a model is downloaded once, from its pinned revision, however many ask at once', async () => {
  const { hub, folders, weightsPath } = await toyModel();
  expect(listModels(folders)).toMatchObject([{ name: 'toy', bytes: 300_000, installed: false }]);
  const results = await Promise.all([1, 2, 3].map(() => ensureModel(folders, 'toy', quietJob)));
  await ensureModel(folders, 'toy', quietJob);
  expect(new Set(results)).toEqual(new Set([dirname(weightsPath)]));
  expect(holdsWeights(weightsPath)).toBe(true);
  expect(hub.requests).toEqual([{ url: '/owner/toy/resolve/abc/inner/weights.bin', start: 0 }]);
  expect(listModels(folders)[0].installed).toBe(true);
});

test('a connection that keeps dropping still gets there', async () => {
  const { hub, folders, weightsPath } = await toyModel();
  hub.respond = (response, start) => {
    response.writeHead(start ? 206 : 200, { 'content-length': WEIGHTS.length - start });
    response.write(WEIGHTS.subarray(start, start + 60_000));
    setTimeout(() => response.destroy(), 50);
  };
  await ensureModel(folders, 'toy', quietJob);
  expect(holdsWeights(weightsPath)).toBe(true);
  expect(hub.requests.length).toBeGreaterThan(4);
});

test('a cancelled download resumes where it stopped', async () => {
  const { hub, folders, weightsPath } = await toyModel();
  const { respond } = hub;
  hub.respond = (response) => response.writeHead(200).write(WEIGHTS.subarray(0, 1000));
  const cancel = new AbortController();
  const job = { signal: cancel.signal, report: (progress) => cancel.abort(progress) };
  await expect(ensureModel(folders, 'toy', job)).rejects.toMatchObject({ done: 1000, total: 300_000 });
  expect(listModels(folders)).toMatchObject([{ installed: false, bytesPresent: 1000 }]);
  hub.respond = respond;
  await ensureModel(folders, 'toy', quietJob);
  expect(hub.requests.at(-1).start).toBe(1000);
  expect(holdsWeights(weightsPath)).toBe(true);
});

test.for([
  ['a server that ignores ranges', WEIGHTS.subarray(0, 500), (response) => response.end(WEIGHTS)],
  ['a spoilt first part', Buffer.alloc(500), undefined],
])('resuming survives %s', async ([, part, respond]) => {
  const { hub, folders, weightsPath } = await toyModel();
  hub.respond = respond ?? hub.respond;
  mkdirSync(dirname(weightsPath), { recursive: true });
  writeFileSync(`${weightsPath}.part`, part);
  await ensureModel(folders, 'toy', quietJob);
  expect(holdsWeights(weightsPath)).toBe(true);
});

test.for([
  ['with a length', (response) => response.end('<p>Sign in')],
  ['with a type', (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Sign in')],
  ['with neither', (response) => response.writeHead(200).end('<p>Sign in')],
])('a sign-in page %s is named, and leaves the part that had arrived', async ([, respond]) => {
  const { hub, folders, weightsPath } = await toyModel();
  const honest = hub.respond;
  hub.respond = respond;
  mkdirSync(dirname(weightsPath), { recursive: true });
  writeFileSync(`${weightsPath}.part`, WEIGHTS.subarray(0, 5000));
  await expect(ensureModel(folders, 'toy', quietJob)).rejects.toThrow(/sign in with a browser/);

  hub.respond = honest;
  await ensureModel(folders, 'toy', quietJob);
  expect(hub.requests.at(-1).start).toBe(5000);
  expect(holdsWeights(weightsPath)).toBe(true);
});

test('a file damaged later is replaced, and what was built from it is dropped', async () => {
  const { folders, weightsPath } = await toyModel();
  const derived = join(await ensureModel(folders, 'toy', quietJob), 'derived');
  mkdirSync(derived);
  await new Promise((resolve) => setTimeout(resolve, 20));
  writeFileSync(weightsPath, Buffer.alloc(WEIGHTS.length));
  await ensureModel(folders, 'toy', quietJob);
  expect(holdsWeights(weightsPath)).toBe(true);
  expect(existsSync(derived)).toBe(false);
});

test.for([
  { cause: /cannot be reached.*earmark models add/, isOffline: true },
  { cause: /status 404/, respond: (response) => response.writeHead(404).end() },
  { cause: /checksum differs/, respond: (response) => response.end(Buffer.alloc(WEIGHTS.length)) },
  {
    cause: /wait of 60 minutes/,
    respond: (response) => response.writeHead(429, { 'retry-after': 3600 }).end(),
  },
])('a failure is refused with its cause: $cause', async ({ cause, isOffline, respond }) => {
  const { hub, folders, weightsPath } = await toyModel();
  if (isOffline) hub.close();
  else hub.respond = respond;
  const error = await ensureModel(folders, 'toy', quietJob).catch((error) => error);
  expect(error).toBeInstanceOf(Refusal);
  expect(error.message).toMatch(cause);
  expect(existsSync(weightsPath)).toBe(false);
});
