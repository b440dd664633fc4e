import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { request } from '../../../src/main/network/request';
import { scratchFolder } from '../../support/earmark';

beforeEach(() => {
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) {
    vi.stubEnv(name, undefined);
    vi.stubEnv(name.toUpperCase(), undefined);
  }
});
afterEach(() => void vi.unstubAllEnvs());

/** Returns its host and port. */
async function listening(server) {
  server.listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

function textAt(address, shell = {}, signal = new AbortController().signal) {
  return request(new URL(address), { shell, headers: {}, signal }, (response) => response.text());
}

/** A site whose certificate nobody trusts yet. */
async function secureSite() {
  const key = join(scratchFolder(), 'key.pem');
  const certificate = join(scratchFolder(), 'certificate.pem');
  const options =
    '-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', ['req', ...options.split(' '), '-keyout', key, '-out', certificate], {
    stdio: 'ignore',
  });
  const identity = { key: readFileSync(key), cert: readFileSync(certificate) };
  const host = await listening(
    createSecureServer(identity, (_request, response) => response.end('from the site')),
  );
  return { host, certificate };
}

/** It answers plain requests itself, and tunnels only to the site that it is given. */
async function proxyTo(siteHost) {
  const requests = [];
  const server = createServer(({ url }, response) => response.end(`from the proxy, for ${url}`));
  server.on('connect', ({ url, headers }, client) => {
    requests.push({ url, credentials: headers['proxy-authorization'] });
    const site = connect(Number(siteHost.split(':')[1]), '127.0.0.1');
    for (const socket of [client, site]) socket.on('error', () => socket.destroy());
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(site).pipe(client);
  });
  return { host: await listening(server), requests };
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
