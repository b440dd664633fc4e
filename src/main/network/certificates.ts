import { existsSync, readFileSync } from 'node:fs';
import tls from 'node:tls';

/** Where Debian, Red Hat and SUSE keep the system's certificates, and then Alpine and macOS. */
const SYSTEM_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

/** From Node 22.15, and so in the app, this reads the stores of Windows and macOS. */
const { getCACertificates } = tls as { getCACertificates?: (store: 'system') => string[] };

/** Node's own authorities and the system's. A school's filter signs every site with one that only the system knows. */
export function trustedCertificates(): string[] {
  const { NODE_EXTRA_CA_CERTS, SSL_CERT_FILE } = process.env;
  const paths = new Set([NODE_EXTRA_CA_CERTS ?? '', SSL_CERT_FILE ?? '', ...SYSTEM_BUNDLES]);
  const bundles = [...paths].filter(existsSync).map((path) => readFileSync(path, 'utf8'));
  return [...tls.rootCertificates, ...(getCACertificates?.('system') ?? []), ...bundles];
}
