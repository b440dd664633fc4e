import { expect, test } from 'vitest';
import { countedAll, formatCell, formatNumber, formatStatistic } from '../../../src/core/report/format';

test.each([
  [0.126, undefined, '0.13'],
  [-0.126, 'precise', '−0.126'],
  [-0.001, undefined, '0.00'],
  [1234.5, undefined, '1235'],
  [0.126, 'share', '12.6%'],
])('%f in the format %s is %s', (value, format, text) => {
  expect(formatNumber(value, format)).toBe(text);
});

test('a whole number is a count, unless its column has a format', () => {
  expect(formatCell(1200).text).toBe('1,200');
  expect(formatCell(1, 'precise').text).toBe('1.000');
});

test('a statistic comes with its interval, or with the reason that it is undefined', () => {
  expect(formatStatistic({ value: 0.78, interval: [0.72, 0.83] })).toBe('0.78 (0.72 to 0.83)');
  expect(formatStatistic({ value: null, reason: 'No ratings.' })).toBe('unknown (no ratings)');
  expect(formatStatistic({ value: 0.78, interval: [0.777, 0.783] })).toBe('0.78 (0.777 to 0.783)');
});

test('a list of counts leaves out what there is none of', () => {
  expect(countedAll({ rating: 2, flag: 0, transcript: 1 })).toBe('2 ratings and 1 transcript');
  expect(countedAll({ rating: 0 })).toBe('nothing');
});
