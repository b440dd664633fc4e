import { expect, test } from 'vitest';
import { singleTierAnnotation } from '../../../src/core/formats/annotation';
import { overridesFromLabels, timelineAnnotation } from '../../../src/core/formats/timeline-tiers';
import { TRANSCRIPT_FORMATS } from '../../../src/core/formats/transcript-formats';
import { tokenize } from '../../../src/core/text/tokens';

const spoken = (text, start, end) => ({ text, time: { start, end }, phones: [] });
const unspoken = (text) => ({ text, time: null, phones: [] });

test("utterances end at a full stop or a long pause, keep unspoken words, and are in the recording's time", () => {
  const words = [
    unspoken('So'),
    spoken('yes.', 0, 1),
    spoken('We', 1, 2),
    unspoken('all'),
    spoken('go', 3.5, 4),
  ];
  const [transcript] = timelineAnnotation({ words }, 5, 10, null).tiers;
  expect(transcript.end).toBe(15);
  expect(transcript.labels).toEqual([
    { start: 10, end: 11, text: 'So yes.' },
    { start: 11, end: 12, text: 'We all' },
    { start: 13.5, end: 14, text: 'go' },
  ]);
});

test("imported tiers with the names of Earmark's are replaced, unless they came from ELAN", () => {
  const imported = singleTierAnnotation('words', [{ start: 0, end: 1, text: 'old' }]);
  const namesWith = (annotation) =>
    timelineAnnotation({ words: [spoken('new', 0, 1)] }, 1, 0, annotation).tiers.map(({ name }) => name);
  expect(namesWith(imported)).toEqual(['transcript', 'words']);
  expect(namesWith({ ...imported, eaf: '<xml/>' })).toEqual(['transcript', 'words (Earmark)', 'words']);
});

test('times are kept only where every label is one word', () => {
  const first = { start: 0, end: 1, text: 'we' };
  expect(overridesFromLabels([first])).toEqual([{ index: 0, time: { start: 0, end: 1 } }]);
  expect(overridesFromLabels([first, { start: 1, end: 2, text: 'go on' }])).toEqual([]);
  expect(overridesFromLabels([first, { start: 0.5, end: 2, text: 'overlap' }])).toEqual([]);
});

test("another speaker's words are in no tier or line of the candidate's, and their bracket stays whole", () => {
  const words = tokenize('Well [other: Go on. Please.] I agree').map((token, index) => ({
    ...token,
    time: token.form ? { start: index, end: index + 1 } : null,
    phones: token.form ? [{ phone: token.form, start: index, end: index + 1 }] : [],
  }));
  const annotation = timelineAnnotation({ words }, 7, 0, null);
  const texts = Object.fromEntries(
    annotation.tiers.map(({ name, labels }) => [name, labels.map(({ text }) => text)]),
  );
  expect(texts).toEqual({
    transcript: ['Well', '[other: Go on. Please.]', 'I agree'],
    words: ['Well', 'I', 'agree'],
    phones: ['well', 'i', 'agree'],
    'other speaker': ['[other: Go on. Please.]'],
  });

  const written = (format) => TRANSCRIPT_FORMATS[format].write([['a', annotation]]);
  expect(written('trn')).toBe('Well I agree (a)\n');
  expect(written('ctm')).toBe('a 1 0.000 1.000 Well\na 1 5.000 1.000 I\na 1 6.000 1.000 agree\n');
  expect(written('stm')).toContain('2.000 5.000 <o> ignore_time_segment_in_scoring');
  expect(written('chat')).toContain('*INV:\tGo on Please .');
});

test("a word keeps its times after another speaker's turn", () => {
  const labels = [
    { start: 0, end: 2, text: '[other: go on]' },
    { start: 1.5, end: 3, text: 'yes' },
  ];
  expect(overridesFromLabels(labels)).toEqual([{ index: 3, time: { start: 1.5, end: 3 } }]);
});
