/** Servers on loopback, for Vitest and Playwright alike. Whoever starts one closes it. */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';

export async function onLoopback(server) {
  server.listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    host: `127.0.0.1:${server.address().port}`,
    close: () => void server.close().closeAllConnections(),
  };
}

/** A site whose certificate, which is written to the folder, nobody trusts yet. */
export async function startSecureSite(folder, respond) {
  const key = join(folder, 'key.pem');
  const certificate = join(folder, 'certificate.pem');
  const options = '-x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', ['req', ...options.split(' '), '-keyout', key, '-out', certificate], {
    stdio: 'ignore',
  });
  const identity = { key: readFileSync(key), cert: readFileSync(certificate) };
  return { ...(await onLoopback(createSecureServer(identity, respond))), certificate };
}

/** It answers plain requests itself, and tunnels only to the site that it is given. */
export async function startProxy(siteHost) {
  const requests = [];
  const server = createServer(({ url }, response) => response.end(`from the proxy, for ${url}`));
  server.on('connect', ({ url, headers }, client) => {
    requests.push({ url, credentials: headers['proxy-authorization'] });
    const site = connect(Number(siteHost.split(':')[1]), '127.0.0.1');
    for (const socket of [client, site]) socket.on('error', () => socket.destroy());
    client.write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(site).pipe(client);
  });
  return { ...(await onLoopback(server)), requests };
}
