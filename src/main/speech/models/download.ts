import { open, rename, rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ProxySettings } from '../../network/connection';
import { RateLimited, request } from '../../network/request';
import type { CatalogueFile } from './catalogue';
import { hasChecksum, fileSize } from './integrity';

const ATTEMPTS_WITHOUT_PROGRESS = 3;
const RETRY_MILLISECONDS = 300;
const HTTP_PARTIAL_CONTENT = 206;
const SIGN_IN_PAGE =
  'another page came in its place, as happens on a network that wants you to sign in with a browser';

interface Transfer {
  readonly shell: ProxySettings;
  readonly address: string;
  readonly file: CatalogueFile;
  /** What has arrived so far stays here, for the next attempt or the next run. */
  readonly path: string;
  readonly signal: AbortSignal;
  readonly onBytes: (arrived: number) => void;
}

/** Leaves the whole file at `path`, with the right checksum, or throws with the cause in the user's words. */
export async function download(transfer: Transfer): Promise<void> {
  const { file, path, signal } = transfer;
  const isResumed = fileSize(path) > 0;
  await receiveWithRetries(transfer);
  if (await hasChecksum(path, file, signal)) return;

  await rm(path);
  // The fault may lie in the part that an earlier run left.
  if (isResumed) return download(transfer);
  throw new Error('what arrived is not the published file (its checksum differs)');
}

/** It tries again for as long as attempts get further, and waits longer after each one that does not. */
async function receiveWithRetries(transfer: Transfer): Promise<void> {
  const { file, path, signal } = transfer;
  let mostBytes = fileSize(path);
  let stalledAttempts = 0;
  for (;;) {
    try {
      if (fileSize(path) < file.bytes) await receiveRest(transfer);
      return;
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof RateLimited) throw error;
      const bytes = fileSize(path);
      stalledAttempts = bytes > mostBytes ? 0 : stalledAttempts + 1;
      mostBytes = Math.max(mostBytes, bytes);
      if (stalledAttempts === ATTEMPTS_WITHOUT_PROGRESS) throw error;
      await sleep(RETRY_MILLISECONDS * stalledAttempts, undefined, { signal });
    }
  }
}

function receiveRest(transfer: Transfer): Promise<void> {
  const { shell, address, file, path, signal } = transfer;
  const start = fileSize(path);
  // The lengths and ranges below are those of the file itself, so it must not be compressed on the way.
  const headers = { 'accept-encoding': 'identity', ...(start > 0 && { range: `bytes=${start}-` }) };
  return request(new URL(address), { shell, headers, signal }, async (response, body) => {
    if (response.status === HTTP_PARTIAL_CONTENT) return appendBody(transfer, path, body);
    if (isAnotherDocument(response.headers, file)) throw new Error(SIGN_IN_PAGE);
    return receiveFromStart(transfer, body);
  });
}

/** A network that wants a sign-in answers every address with its own page, and calls that a success. */
function isAnotherDocument(headers: { get(name: string): string | null }, file: CatalogueFile): boolean {
  const length = headers.get('content-encoding') ? null : headers.get('content-length');
  if (length !== null) return Number(length) !== file.bytes;
  return headers.get('content-type')?.startsWith('text/html') ?? false;
}

/** A server may ignore the range. What it sends then replaces the earlier part only once it is the longer. */
async function receiveFromStart(transfer: Transfer, body: AsyncIterable<Uint8Array>): Promise<void> {
  const { path, file } = transfer;
  const earlierBytes = fileSize(path);
  if (earlierBytes === 0) return appendBody(transfer, path, body);

  const secondPath = `${path}2`;
  await rm(secondPath, { force: true });
  try {
    await appendBody(transfer, secondPath, body);
  } catch (error) {
    await keepLonger(path, secondPath);
    throw error;
  }
  if (fileSize(secondPath) === file.bytes) return rename(secondPath, path);
  await rm(secondPath);
  throw new Error(SIGN_IN_PAGE);
}

function keepLonger(path: string, secondPath: string): Promise<void> {
  return fileSize(secondPath) > fileSize(path) ? rename(secondPath, path) : rm(secondPath, { force: true });
}

async function appendBody(
  { file, onBytes }: Transfer,
  path: string,
  body: AsyncIterable<Uint8Array>,
): Promise<void> {
  let arrived = fileSize(path);
  const output = await open(path, 'a');
  try {
    for await (const chunk of body) {
      await output.appendFile(chunk);
      arrived += chunk.length;
      if (arrived > file.bytes) break;
      onBytes(arrived);
    }
  } finally {
    await output.close();
  }
}
