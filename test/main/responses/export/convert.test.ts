import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fileWith, newApi, scratchFolder } from '../../../support/earmark';

const CAPTIONS = '1\n00:00:01,000 --> 00:00:02,500\nsome words\n';

async function convert(name, content, outName, format?) {
  const out = join(scratchFolder(), outName);
  await newApi().call('export.convert', { path: fileWith(name, content), out, format });
  return readFileSync(out, 'utf8');
}

test('a transcript keeps its times, and its name as its id', async () => {
  expect(await convert('kim.srt', CAPTIONS, 'out.vtt')).toContain(
    '00:00:01.000 --> 00:00:02.500\nsome words',
  );
  expect(await convert('kim.srt', CAPTIONS, 'out', 'trn')).toBe('some words (kim)\n');
});

test.each([
  ['a.doc', 'words', 'b.txt', /The kind of .*a.doc is unknown/],
  ['a.txt', 'words', 'b.doc', /The kind of .*b.doc is unknown/],
  ['a.txt', 'words', 'b.srt', /has no times, which srt needs/],
  ['a.trn', 'one (u1)\ntwo (u2)\n', 'b.txt', /holds 2 recordings, and txt holds one/],
])('%s with %j cannot become %s', async (name, content, outName, message) => {
  await expect(convert(name, content, outName)).rejects.toThrow(message);
});

test('speakers stay apart in a format that can name them, and one that cannot asks for the candidate', async () => {
  const talk = `${CAPTIONS.replace('some', 'Ana: some')}\n2\n00:00:03,000 --> 00:00:04,000\nBo: more\n`;
  expect(await convert('talk.srt', talk, 'out.vtt')).toContain('<v Bo>more');
  expect(await convert('talk.srt', talk, 'out.TextGrid')).toMatch(/name = "Ana".*name = "Bo"/s);
  await expect(convert('talk.srt', talk, 'out.ctm')).rejects.toThrow('--candidate');
});
