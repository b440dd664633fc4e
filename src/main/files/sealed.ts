/** A sealed file is a zip of one manifest and of files named by their checksums, usually encrypted with age. */
import type { Unzipped, UnzipFileFilter, Zippable } from 'fflate';
import { Refusal } from '../../core/refusal';
import { checksumOf, checksumSchema } from './checksum';
import { toPackedJson } from './packed';
import { readLimited } from './read';
import { parseVersioned, type FileKind } from './versioned';
import { matchesRecordedCrcs } from './zip-checks';

const MAXIMUM_SEALED_BYTES = 1500e6;
export const MAXIMUM_SEALED_ENTRIES = 20_000;
const MAXIMUM_MANIFEST_BYTES = 100e6;
const MANIFEST = 'manifest.json';
const AGE_HEADER = Buffer.from('age-encryption.org/');
/** The base-2 logarithm of scrypt's cost, which makes each guess at a passphrase take about half a second. */
const SCRYPT_WORK_FACTOR = 17;

/**
 * A passphrase both seals and unseals. In age's terms a recipient is a public key, and an identity is its
 * private key.
 */
export type SealKey =
  { readonly passphrase: string } | { readonly recipient: string } | { readonly identity: string };

export interface SealedContents<Manifest> {
  readonly manifest: Manifest;
  readonly files: Uint8Array[];
}

/** Without a key it is not encrypted. */
export async function seal(
  manifest: object,
  files: readonly Uint8Array[],
  key: SealKey | null,
): Promise<Uint8Array> {
  const { zipSync } = await import('fflate');
  const entries: Zippable = { [MANIFEST]: Buffer.from(toPackedJson(manifest)) };
  // The files are sounds and pictures, which deflate would shrink very little.
  for (const file of files) entries[checksumOf(file)] = [file, { level: 0 }];

  const zip = zipSync(entries);
  return key ? encrypt(zip, key) : zip;
}

/** No name in the zip is ever used as a path. `ifLocked` tells the user why the key may not fit. */
export async function unseal<Manifest>(
  path: string,
  kind: FileKind<Manifest>,
  key: SealKey | null,
  ifLocked: string,
): Promise<SealedContents<Manifest>> {
  const bytes = await readLimited(path, MAXIMUM_SEALED_BYTES);
  const isEncrypted = bytes.subarray(0, AGE_HEADER.length).equals(AGE_HEADER);
  const zip = isEncrypted ? await decrypt(bytes, key) : bytes;
  if (!zip) throw new Refusal(`${path} cannot be opened: ${ifLocked}, or the file is damaged.`);

  const { [MANIFEST]: manifestBytes = new Uint8Array(), ...files } = await unzipEntries(path, zip);
  for (const [name, file] of Object.entries(files)) {
    if (checksumOf(file) !== name) throw new Refusal(`${path} is damaged.`);
  }

  const manifest = parseVersioned(path, Buffer.from(manifestBytes).toString(), kind);
  return { manifest, files: Object.values(files) };
}

export async function newKeyPair(): Promise<{ identity: string; recipient: string }> {
  const { generateIdentity, identityToRecipient } = await import('age-encryption');
  const identity = await generateIdentity();
  const recipient = await identityToRecipient(identity);
  return { identity, recipient };
}

async function encrypt(bytes: Uint8Array, key: SealKey): Promise<Uint8Array> {
  const { Encrypter } = await import('age-encryption');
  const encrypter = new Encrypter();
  if ('recipient' in key) encrypter.addRecipient(key.recipient);
  if ('passphrase' in key) encrypter.setPassphrase(key.passphrase.normalize('NFC'));
  encrypter.setScryptWorkFactor(SCRYPT_WORK_FACTOR);
  return encrypter.encrypt(bytes);
}

/** Null if the key does not fit or the bytes are damaged. */
async function decrypt(bytes: Uint8Array, key: SealKey | null): Promise<Uint8Array | null> {
  const { Decrypter } = await import('age-encryption');
  const decrypter = new Decrypter();
  if (key && 'passphrase' in key) decrypter.addPassphrase(key.passphrase.normalize('NFC'));
  if (key && 'identity' in key) decrypter.addIdentity(key.identity);
  return decrypter.decrypt(bytes).catch(() => null);
}

/** What is no zip has no entries, and so is refused for its lack of a manifest. */
async function unzipEntries(path: string, zip: Uint8Array): Promise<Unzipped> {
  const { unzipSync } = await import('fflate');
  try {
    const entries = unzipSync(zip, { filter: entryFilter(path) });
    if (!matchesRecordedCrcs(zip, entries)) throw new Refusal(`${path} is damaged.`);
    return entries;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    return {};
  }
}

/**
 * Lets through the entries that `seal` writes. It checks the limits by each entry's declared size, before
 * unpacking it.
 */
function entryFilter(path: string): UnzipFileFilter {
  let entries = 0;
  let totalBytes = 0;
  return ({ name, originalSize }) => {
    entries += 1;
    totalBytes += originalSize;
    const isManifest = name === MANIFEST;
    const isOverLimit =
      entries > MAXIMUM_SEALED_ENTRIES ||
      totalBytes > MAXIMUM_SEALED_BYTES ||
      (isManifest && originalSize > MAXIMUM_MANIFEST_BYTES);
    if (isOverLimit) {
      const limit = `${MAXIMUM_SEALED_ENTRIES} files or ${MAXIMUM_SEALED_BYTES / 1e6} MB`;
      throw new Refusal(`${path} holds more than the limit of ${limit}.`);
    }
    return isManifest || checksumSchema.safeParse(name).success;
  };
}
