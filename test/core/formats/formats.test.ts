import fc from 'fast-check';
import { expect, test } from 'vitest';
import { annotationOf, filled, spokenLabels } from '../../../src/core/formats/annotation';
import { parseArpa } from '../../../src/core/formats/arpa';
import { parseEaf, writeEaf } from '../../../src/core/formats/eaf';
import { FORMATS } from '../../../src/core/formats/transcript-formats';
import { expectToSurviveDamage } from '../../support/fuzz';

const labelsWith = (text) =>
  fc
    .array(fc.tuple(fc.nat(900), fc.integer({ min: 1, max: 900 }), text), { minLength: 1, maxLength: 8 })
    .map((parts) => {
      let time = 0;
      return parts.map(([gap, length, text]) => ({
        start: (time += gap) / 1000,
        end: (time += length) / 1000,
        text,
      }));
    });
const word = fc.constantFrom('tea', "it's", '你', 'café', '1.5', 'a;b');
const awkward = fc
  .array(fc.constantFrom('"', '""', '\nx', '<b>', '&amp;', ' = 3', '!', '[1]', '-->', 'é', '你'), {
    maxLength: 5,
  })
  .map((parts) => `a${parts.join('')}z`);
const roundTrip = (name, annotation) =>
  FORMATS[name].read('file', FORMATS[name].write([['id', annotation]]), 'id')[0][1];

test.each([
  ['textgrid', awkward],
  ['textgrid-short', awkward],
  ['eaf', awkward],
  ['vtt', awkward],
  ['srt', word],
  ['stm', word],
  ['ctm', word],
])('%s keeps labels and times', (name, text) => {
  const holds = (labels) =>
    void expect(spokenLabels(roundTrip(name, annotationOf('transcript', labels)))).toEqual(
      labels.map(({ start, end, text }) => ({
        text,
        start: expect.closeTo(start, 6),
        end: expect.closeTo(end, 6),
      })),
    );
  fc.assert(fc.property(labelsWith(text), holds), { seed: 1, numRuns: 60 });
});

test('a start of -0 is 0', () => {
  const [[, annotation]] = FORMATS.textgrid.read(
    'f',
    'File type = "ooTextFile"\nObject class = "TextGrid"\n-0\n1\n<exists>\n1\n"IntervalTier"\n"w"\n-0\n1\n1\n-0\n1\n"a"',
    'f',
  );
  expect(annotation.tiers[0].labels).toEqual([{ start: 0, end: 1, text: 'a' }]);
});

const ELAN = `<?xml version="1.0"?><ANNOTATION_DOCUMENT><HEADER><MEDIA_DESCRIPTOR MIME_TYPE="audio/x-wav" TIME_ORIGIN="1000"/></HEADER>
<TIME_ORDER><TIME_SLOT TIME_SLOT_ID="a" TIME_VALUE="500"/><TIME_SLOT TIME_SLOT_ID="b" TIME_VALUE="900"/></TIME_ORDER>
<TIER TIER_ID="w"><ANNOTATION><ALIGNABLE_ANNOTATION ANNOTATION_ID="1" TIME_SLOT_REF1="a" TIME_SLOT_REF2="b"><ANNOTATION_VALUE>tea</ANNOTATION_VALUE></ALIGNABLE_ANNOTATION></ANNOTATION></TIER>
<TIER TIER_ID="pos" PARENT_REF="w"><ANNOTATION><REF_ANNOTATION ANNOTATION_ID="2" ANNOTATION_REF="1"><ANNOTATION_VALUE>noun</ANNOTATION_VALUE></REF_ANNOTATION></ANNOTATION></TIER>
</ANNOTATION_DOCUMENT>`;

test("ELAN's time origin moves the times, and its own tiers go back as they came", () => {
  const annotation = parseEaf('f', ELAN);
  const written = writeEaf({
    ...annotation,
    tiers: [...annotation.tiers, ...annotationOf('phones', [{ start: 1.5, end: 1.6, text: 'T' }]).tiers],
  });
  expect(parseEaf('f', written).tiers.map(filled)).toEqual([
    [{ start: 1.5, end: 1.9, text: 'tea' }],
    [{ start: 1.5, end: 1.9, text: 'noun' }],
    [{ start: 1.5, end: 1.6, text: 'T' }],
  ]);
  expect(written).toContain('PARENT_REF="w"');
});

const ARPA = '\\data\\\nngram 1=2\n\\1-grams:\n-0.3 a -0.1\n-0.3 b\n\\2-grams:\n-0.2 a b\n\\end\\\n';
const sample = annotationOf('transcript', [
  { start: 0.5, end: 1, text: 'one two' },
  { start: 1, end: 2, text: 'three' },
]);
const readers = [
  ...Object.entries(FORMATS).map(([name, { read, write }]) => [name, read, write([['id', sample]])]),
  ['eaf from ELAN', FORMATS.eaf.read, ELAN],
  ['arpa', parseArpa, ARPA],
];

test.each(readers)('damaged %s is read or refused, and never crashes or hangs', (_name, read, text) =>
  expectToSurviveDamage(text, (damaged) => read('file', damaged, 'id')),
);
