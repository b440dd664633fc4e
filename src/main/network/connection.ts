import { createSecureContext } from 'node:tls';
import type { Dispatcher } from 'undici';
import type { Shell } from '../jobs/shell';
import { trustedCertificates } from './certificates';

export type ProxySettings = Pick<Shell, 'systemProxyFor'>;

/** How long a server may say nothing. */
const SILENCE_MILLISECONDS = 30_000;

/** A way to the address through the user's proxy, if there is one. The environment's settings outrank the desktop's. */
export async function connectionFor(address: URL, { systemProxyFor }: ProxySettings): Promise<Dispatcher> {
  // It is slow to load, and few commands need it.
  const { EnvHttpProxyAgent } = await import('undici');
  const httpProxy = proxyVariable('http_proxy');
  const httpsProxy = proxyVariable('https_proxy') ?? httpProxy;
  const systemProxy = httpsProxy ? undefined : await systemProxyFor?.(address.href);
  const trust = { secureContext: createSecureContext({ ca: trustedCertificates() }) };
  return new EnvHttpProxyAgent({
    httpProxy: httpProxy ?? systemProxy,
    httpsProxy: httpsProxy ?? systemProxy,
    // Many proxies tunnel only to port 443.
    proxyTunnel: false,
    connect: trust,
    requestTls: trust,
    proxyTls: trust,
    headersTimeout: SILENCE_MILLISECONDS,
    bodyTimeout: SILENCE_MILLISECONDS,
  });
}

/** As curl reads it: in either case, and with or without its scheme. */
function proxyVariable(name: string): string | undefined {
  const value = process.env[name] || process.env[name.toUpperCase()];
  if (!value) return undefined;
  return value.includes('://') ? value : `http://${value}`;
}
