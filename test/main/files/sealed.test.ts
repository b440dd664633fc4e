import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { checksumOf } from '../../../src/main/files/checksum';
import { newKeyPair, seal, unseal } from '../../../src/main/files/sealed';
import { fileWith } from '../../support/earmark';

const KIND = { format: 'note', version: 1, what: 'note', schema: z.object({ text: z.string() }) };
const MANIFEST = { format: 'note', version: 1, text: 'a private matter' };
const SOUND = new Uint8Array([1, 2, 3]);

function open(bytes, key = null) {
  return unseal(fileWith('sealed', bytes), KIND, key, 'it is for someone else');
}

function zipWith(files) {
  return zipSync({ 'manifest.json': Buffer.from(JSON.stringify(MANIFEST)), ...files });
}

test('what is sealed for a recipient opens only with their identity', async () => {
  const { recipient, identity } = await newKeyPair();
  const other = await newKeyPair();
  const bytes = await seal(MANIFEST, [SOUND], { recipient });

  expect(await open(bytes, { identity })).toEqual({ manifest: { text: MANIFEST.text }, files: [SOUND] });
  await expect(open(bytes, { identity: other.identity })).rejects.toThrow(/it is for someone else/);
  await expect(open(bytes)).rejects.toThrow(/cannot be opened/);
});

test('a file that does not match its checksum is refused', async () => {
  const bytes = zipWith({ [checksumOf('something else')]: SOUND });
  await expect(open(bytes)).rejects.toThrow(/is damaged/);
});

test('an entry that is not named by a checksum is passed over', async () => {
  const { files } = await open(zipWith({ 'notes/extra.txt': SOUND }));
  expect(files).toEqual([]);
});

test('a file that is no zip is refused', async () => {
  await expect(open('plain text')).rejects.toThrow(/is not an Earmark note/);
});

test('a manifest that no longer matches its CRC is refused, though it still reads as one', async () => {
  const bytes = Buffer.from(
    zipSync({ 'manifest.json': Buffer.from(JSON.stringify(MANIFEST)) }, { level: 0 }),
  );
  bytes.write('q', bytes.indexOf('private'));
  await expect(open(bytes)).rejects.toThrow(/is damaged/);
});
