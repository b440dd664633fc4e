import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { turnsOf } from '../../../src/core/formats/transcript';
import { labelsWithText, singleTierAnnotation } from '../../../src/core/formats/annotation';
import { FORMAT_NAMES, formatOfFile, TRANSCRIPT_FORMATS } from '../../../src/core/formats/transcript-formats';
import { readText } from '../../../src/main/files/text';
import { DATA, newProject } from '../../support/earmark';
import { expectToSurviveDamage } from '../../support/fuzz';

const plainWord = fc.constantFrom('tea', "it's", '你', 'café', '1.5', 'a;b');
const nistWord = fc.constantFrom('tea', "it's", '你', 'well-known', 'wh-', '(uh)');
const syntax = fc.constantFrom('"', '""', '\nx', '<', '1>', '&amp;', ' = 3', '!', '[', '-->', 'é', '你');
const awkwardText = fc.array(syntax, { maxLength: 5 }).map((parts) => `a${parts.join('')}z`);

/** Labels in time order, on whole milliseconds. */
function labelsOf(text) {
  const part = fc.record({ gap: fc.nat(900), length: fc.integer({ min: 1, max: 900 }), text });
  return fc.array(part, { minLength: 1, maxLength: 8 }).map((parts) => {
    let end = 0;
    return parts.map(({ gap, length, text }) => {
      const start = end + gap;
      end = start + length;
      return { start: start / 1000, end: end / 1000, text };
    });
  });
}

test.each([
  ['textgrid', awkwardText],
  ['textgrid-short', awkwardText],
  ['eaf', awkwardText],
  ['vtt', awkwardText],
  ['srt', plainWord],
  ['stm', nistWord],
  ['ctm', nistWord],
])('%s keeps labels and times', (name, text) => {
  const { read, write } = TRANSCRIPT_FORMATS[name];
  const holds = (labels) => {
    const written = write([['id', singleTierAnnotation('transcript', labels)]]);
    const [[, annotation]] = read('file', written, 'id');
    const expected = labels.map(({ start, end, text }) => ({
      start: expect.closeTo(start, 6),
      end: expect.closeTo(end, 6),
      text,
    }));
    expect(turnsOf(annotation)).toEqual(expected);
  };
  fc.assert(fc.property(labelsOf(text), holds), { seed: 1, numRuns: 60 });
});

test.each(FORMAT_NAMES)('damaged %s is read or refused, and never crashes or hangs', async (name) => {
  const { read, write } = TRANSCRIPT_FORMATS[name];
  const annotation = singleTierAnnotation('transcript', [
    { start: 0.5, end: 1, text: 'one two' },
    { start: 1, end: 2, text: 'three' },
  ]);
  await expectToSurviveDamage(write([['id', annotation]]), (damaged) => read('file', damaged, 'id'));
});

test.each([
  ['a/b.TEXTGRID', 'textgrid'],
  ['test.hyp', 'trn'],
  ['take.srt/audio', undefined],
])('the format of %s is %s', (path, name) => {
  expect(formatOfFile(path)).toBe(name);
});

describe.skipIf(!DATA)('files as other tools write them', () => {
  const folder = join(DATA ?? '', 'data', 'formats');
  const allNames = DATA ? readdirSync(folder, { recursive: true }) : [];
  const names = allNames.filter((name) => formatOfFile(name) && !name.endsWith('.txt'));

  const tierSummary = (tier) => ({
    name: tier.name,
    labels: labelsWithText(tier).map(({ text, start }) => ({ text, start: start.toFixed(3) })),
  });
  const summaryOf = (entries) => entries.flatMap(([, { tiers }]) => tiers.map(tierSummary));

  test.each(names)('%s imports, and survives a round trip', async (name) => {
    const path = join(folder, name);
    const encoding = name.includes('mand_') ? 'gbk' : undefined;
    const { api } = await newProject();
    const { added } = await api.call('import.run', {
      paths: [path],
      encoding,
      candidate: ['michael', 'bob', 'first voice'],
    });
    expect(added).toBeGreaterThan(0);

    const { read, write } = TRANSCRIPT_FORMATS[formatOfFile(name)];
    const text = await readText(path, encoding);
    const entries = read(path, text, 'id');
    const copies = read(path, write(entries), 'id');
    if (TRANSCRIPT_FORMATS[formatOfFile(name)].holdsMany) expect(write(copies)).toBe(write(entries));
    else expect(summaryOf(copies)).toEqual(summaryOf(entries));
  });
});

test('stm and ctm hold words as they are said, in order of id and time', () => {
  const entryOf = (id) => [
    id,
    singleTierAnnotation('transcript', [
      { start: 4, end: 5, text: 'Yes.' },
      { start: 0, end: 3, text: '[noise] $2 million,' },
    ]),
  ];
  const entries = [entryOf('b'), entryOf('B')];
  expect(TRANSCRIPT_FORMATS.stm.write(entries).split('\n').slice(0, 3)).toEqual([
    'B 1 B 0.000 3.000 <o> two million dollars',
    'B 1 B 4.000 5.000 <o> Yes',
    'b 1 b 0.000 3.000 <o> two million dollars',
  ]);
  expect(TRANSCRIPT_FORMATS.ctm.write(entries)).toMatch(/^B 1 0.000 1.000 two\nB 1 1.000 1.000 million\n/);
});

test('an ELAN file holds no control character, and no overlap within a tier', () => {
  const { read, write } = TRANSCRIPT_FORMATS.eaf;
  const labels = [
    { start: 0, end: 2, text: 'a\u0001b' },
    { start: 1, end: 3, text: 'c' },
  ];
  const [[, copy]] = read('f', write([['id', singleTierAnnotation('transcript', labels)]]), 'id');
  expect(copy.tiers[0].labels).toEqual([
    { start: 0, end: 2, text: 'a b' },
    { start: 2, end: 3, text: 'c' },
  ]);
});

test('CHAT has its headers, and every mark comes back from it', () => {
  const { read, write } = TRANSCRIPT_FORMATS.chat;
  const text = 'um I [/] I wa- went [laugh] [unintelligible] [foreign: hola] home?';
  const written = write([['id', singleTierAnnotation('transcript', [{ start: 1, end: 2.5, text }])]]);
  expect(written.split('\n')).toEqual([
    '@UTF8',
    '@Begin',
    '@Languages:\teng',
    '@Participants:\tPAR Participant',
    '@ID:\teng|earmark|PAR|||||Participant|||',
    '*PAR:\t&-um I [/] I &+wa went &=laughs xxx hola@s home ? \u00151000_2500\u0015',
    '@End',
    '',
  ]);
  expect(turnsOf(read('f', written, 'id')[0][1])).toEqual([{ start: 1, end: 2.5, text }]);
});
