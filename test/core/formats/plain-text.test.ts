import { expect, test } from 'vitest';
import { turnsOf } from '../../../src/core/formats/transcript';
import { parsePlainText } from '../../../src/core/formats/plain-text';

test.each([
  ['seconds', '0 0.5 we\n0.5 1.25 go'],
  ["HTK's units", '0 5000000 we\n5000000 12500000 go'],
])('labels are read in %s', (_unit, text) => {
  expect(turnsOf(parsePlainText('f', text))).toEqual([
    { start: 0, end: 0.5, text: 'we' },
    { start: 0.5, end: 1.25, text: 'go' },
  ]);
});

test('a sentence that starts with two numbers is not a label', () => {
  const annotation = parsePlainText('f', '2 3 times a week\n');
  expect(annotation.isTimed).toBe(false);
  expect(turnsOf(annotation)[0].text).toBe('2 3 times a week');
});
