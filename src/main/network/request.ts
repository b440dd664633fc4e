/** The one way to the network. It goes through the user's proxy, and waits when a server asks it to. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Response } from 'undici';
import { messageOf } from '../../core/refusal';
import { counted } from '../../core/report/format';
import { connectionFor, type ProxySettings } from './connection';

export interface RequestOptions {
  readonly shell: ProxySettings;
  readonly headers: Readonly<Record<string, string>>;
  readonly signal: AbortSignal;
}

/** The server still limits this client, after as much waiting as is reasonable. Asking again now would not help. */
export class RateLimited extends Error {
  override name = 'RateLimited';
}

const HTTP_TOO_MANY_REQUESTS = 429;
const HTTP_UNAVAILABLE = 503;
/** undici gives a proxy's status only in its message. */
const PROXY_REFUSAL = /^Proxy [a-z ]+ \((\d{3})\)/i;
const MOST_WAITS = 4;
const LONGEST_WAIT_SECONDS = 180;
/** For a server that names no time. It is what Wikimedia asks for, and doubles with each wait. */
const FIRST_WAIT_SECONDS = 5;

/** Hands a successful answer to `read`. Every failure is an error whose message is a clause for the user. */
export async function request<Result>(
  address: URL,
  { shell, headers, signal }: RequestOptions,
  read: (response: Response, body: AsyncIterable<Uint8Array>) => Promise<Result>,
): Promise<Result> {
  const { fetch } = await import('undici');
  const dispatcher = await connectionFor(address, shell);
  try {
    for (let waits = 0; ; waits++) {
      const response = await fetch(address, { headers, signal, dispatcher });
      if (response.ok && response.body) return await read(response, response.body);
      await response.body?.cancel();

      const seconds = secondsToWait(response, waits);
      if (seconds === null) throw new Error(`${address.host} answered with status ${response.status}`);
      if (waits === MOST_WAITS || seconds > LONGEST_WAIT_SECONDS) throw rateLimited(address, seconds);
      await sleep(1000 * seconds, undefined, { signal });
    }
  } catch (error) {
    throw withNetworkCause(error, address);
  } finally {
    await dispatcher.destroy();
  }
}

/** Null if waiting is not what the server wants. `Retry-After` is a number of seconds or a date (RFC 9110). */
function secondsToWait({ status, headers }: Response, earlierWaits: number): number | null {
  if (status !== HTTP_TOO_MANY_REQUESTS && status !== HTTP_UNAVAILABLE) return null;
  const retryAfter = headers.get('retry-after') ?? '';
  if (/^\d+$/.test(retryAfter)) return Number(retryAfter);

  // The server's own clock is the one that its date goes by.
  const now = Date.parse(headers.get('date') ?? '') || Date.now();
  const untilDate = (Date.parse(retryAfter) - now) / 1000;
  if (Number.isFinite(untilDate)) return Math.max(0, untilDate);
  return status === HTTP_TOO_MANY_REQUESTS ? FIRST_WAIT_SECONDS * 2 ** earlierWaits : null;
}

function rateLimited({ host }: URL, seconds: number): RateLimited {
  const minutes = Math.max(1, Math.ceil(seconds / 60));
  return new RateLimited(
    `${host} is limiting requests, and asks for a wait of ${counted(minutes, 'minute')}`,
  );
}

/** `fetch` reports every network fault as a TypeError, with the detail in its innermost cause. */
function withNetworkCause(error: unknown, { host }: URL): unknown {
  if (!(error instanceof TypeError)) return error;
  let cause: Error & { code?: unknown } = error;
  while (cause.cause instanceof Error) cause = cause.cause;

  const code = String(cause.code);
  if (/CERT|SELF_SIGNED|UNABLE_TO_VERIFY/.test(code)) {
    return new Error(`this computer does not trust the certificate of ${host} (${messageOf(cause)})`);
  }
  const proxyStatus = PROXY_REFUSAL.exec(cause.message)?.[1];
  if (proxyStatus === '407') {
    return new Error('the proxy wants a name and password, and got none that it accepts');
  }
  if (proxyStatus) return new Error(`the proxy refused to connect to ${host} (status ${proxyStatus})`);
  return new Error(`${host} cannot be reached (${messageOf(cause) || code})`);
}
