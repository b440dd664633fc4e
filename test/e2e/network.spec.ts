import { join } from 'node:path';
import { expect } from '@playwright/test';
import { startProxy, startSecureSite } from '../support/network';
import { test } from './support/fixtures';

test("the window downloads through the desktop's proxy, and trusts the system's certificates", async ({
  folder,
  open,
}) => {
  const hub = await startSecureSite(folder, (_request, response) => response.writeHead(410).end());
  const proxy = await startProxy(hub.host);
  const usual = process.env;
  const withoutProxies = Object.entries(usual).filter(([name]) => !/_proxy$/i.test(name));
  process.env = {
    ...Object.fromEntries(withoutProxies),
    HF_ENDPOINT: `https://${hub.host}`,
    SSL_CERT_FILE: hub.certificate,
    EARMARK_MODELS: join(folder, 'models'),
  };
  try {
    const { app, page } = await open();
    await app.evaluate(
      ({ session }, proxyRules) =>
        session.defaultSession.setProxy({ proxyRules, proxyBypassRules: '<-loopback>' }),
      proxy.host,
    );
    const reply = await page.evaluate(() =>
      globalThis.earmark.call(-1, 'models.download', { name: 'whisper-base' }),
    );
    expect(reply.error).toContain('answered with status 410');
    expect(proxy.requests).toContainEqual({ url: hub.host });
  } finally {
    process.env = usual;
    hub.close();
    proxy.close();
  }
});
