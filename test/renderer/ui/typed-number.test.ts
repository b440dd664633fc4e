import fc from 'fast-check';
import { expect, test } from 'vitest';
import { numberFault, parseTypedNumber } from '../../../src/renderer/ui/typed-number';

test.each([
  ['2,5', 2.5],
  [' .5 ', 0.5],
  ['3.', 3],
  ['−1', -1],
  ['１２', 12],
  ['0,125', 0.125],
  ['1,000', NaN],
  ['', NaN],
  ['3 5', NaN],
  ['1e3', NaN],
  ['0x10', NaN],
  ['4 points', NaN],
])('"%s" is read as %d', (text, number) => {
  expect(parseTypedNumber(text)).toBe(number);
});

test.each([
  [11, { minValue: 1, maxValue: 10, step: 1 }, 'Type a whole number from 1 to 10.'],
  [1.5, { minValue: 1, step: 1 }, 'Type a whole number of 1 or more.'],
  [0.3, { step: 0.25 }, 'Type a number, in steps of 0.25.'],
  [NaN, {}, 'Type a number.'],
])('%d is refused under %j', (value, limits, sentence) => {
  expect(numberFault(value, limits)).toBe(sentence);
});

test('a typed number of tenths is read exactly, and is taken just when it is within the limits', () => {
  const limits = { minValue: 0.1, maxValue: 30, step: 0.1 };
  const property = fc.property(
    fc.integer({ min: 0, max: 600 }),
    fc.constantFrom('.', ','),
    (tenths, sign) => {
      const value = parseTypedNumber(`${Math.floor(tenths / 10)}${sign}${tenths % 10}`);
      expect(value).toBe(tenths / 10);
      expect(numberFault(value, limits) === null).toBe(tenths >= 1 && tenths <= 300);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 500 });
});
