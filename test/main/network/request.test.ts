import { createServer } from 'node:http';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { request } from '../../../src/main/network/request';
import { scratchFolder } from '../../support/earmark';
import { onLoopback, startProxy, startSecureSite } from '../../support/network';

beforeEach(() => {
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) {
    vi.stubEnv(name, undefined);
    vi.stubEnv(name.toUpperCase(), undefined);
  }
});
afterEach(() => void vi.unstubAllEnvs());

async function forThisTest(starting) {
  const server = await starting;
  onTestFinished(server.close);
  return server;
}

/** Returns its host and port. */
async function listening(server) {
  const { host } = await forThisTest(onLoopback(server));
  return host;
}

const secureSite = () =>
  forThisTest(startSecureSite(scratchFolder(), (_request, response) => response.end('from the site')));
const proxyTo = (siteHost) => forThisTest(startProxy(siteHost));

function textAt(address, shell = {}, signal = new AbortController().signal) {
  return request(new URL(address), { shell, headers: {}, signal }, (response) => response.text());
}

test("a certificate is refused in words, until it is among the system's", async () => {
  const { host, certificate } = await secureSite();
  await expect(textAt(`https://${host}/`)).rejects.toThrow(`does not trust the certificate of ${host}`);
  vi.stubEnv('SSL_CERT_FILE', certificate);
  expect(await textAt(`https://${host}/`)).toBe('from the site');
});

test('HTTPS_PROXY is used, with its password and with no scheme, except for the hosts in NO_PROXY', async () => {
  const site = await secureSite();
  const proxy = await proxyTo(site.host);
  vi.stubEnv('SSL_CERT_FILE', site.certificate);
  vi.stubEnv('HTTPS_PROXY', `ana:secret@${proxy.host}`);
  expect(await textAt(`https://${site.host}/`)).toBe('from the site');
  expect(proxy.requests).toEqual([{ url: site.host, credentials: `Basic ${btoa('ana:secret')}` }]);

  vi.stubEnv('NO_PROXY', '127.0.0.1');
  expect(await textAt(`https://${site.host}/`)).toBe('from the site');
  expect(proxy.requests).toHaveLength(1);
});

test.each([
  ['http', 407, 'the proxy wants a name and password'],
  ['https', 407, 'the proxy wants a name and password'],
  ['https', 403, 'the proxy refused to connect to 127.0.0.1'],
])('a proxy that answers an %s request with %i is named as the cause', async (scheme, status, cause) => {
  const site = await listening(createServer());
  const proxy = createServer((_request, response) => response.writeHead(status).end());
  proxy.on('connect', (_request, client) => client.end(`HTTP/1.1 ${status} No\r\n\r\n`));
  vi.stubEnv('HTTP_PROXY', await listening(proxy));
  await expect(textAt(`${scheme}://${site}/`)).rejects.toThrow(cause);
});

test("the desktop's proxy is used where the environment names none, and a plain request needs no tunnel", async () => {
  const site = await listening(createServer((_request, response) => response.end('from the site')));
  const proxy = await proxyTo(site);
  const shell = { systemProxyFor: async () => `http://${proxy.host}` };
  expect(await textAt(`http://${site}/page`, shell)).toBe(`from the proxy, for http://${site}/page`);
});

test.each([
  [429, () => '1'],
  [503, () => new Date(Date.now() + 2000).toUTCString()],
])('after a %i, the next request comes no sooner than Retry-After says', async (status, retryAfter) => {
  let opensAt;
  const statuses = [];
  const server = createServer((_request, response) => {
    opensAt ??= Date.now() + 900;
    statuses.push(Date.now() < opensAt ? status : 200);
    response.writeHead(statuses.at(-1), { 'retry-after': retryAfter() }).end('the text');
  });
  expect(await textAt(`http://${await listening(server)}/`)).toBe('the text');
  expect(statuses).toEqual([status, 200]);
});

test('a wait can be cancelled', async () => {
  const cancel = new AbortController();
  const server = createServer((_request, response) => {
    response.writeHead(429, { 'retry-after': '170' }).end(() => setTimeout(() => cancel.abort(), 50));
  });
  await expect(textAt(`http://${await listening(server)}/`, {}, cancel.signal)).rejects.toThrow(/abort/);
});
