import { expect, test } from 'vitest';
import { turnsOf } from '../../../src/core/formats/transcript';
import { singleTierAnnotation } from '../../../src/core/formats/annotation';
import { parseSrt, parseVtt, writeSrt } from '../../../src/core/formats/captions';

test("a WebVTT cue's tags and position are dropped, and its entities are read", () => {
  const text = 'WEBVTT\n\nNOTE hello\n\n01:02.5 --> 01:03.000 line:0\n<v Ann>Tom &amp; <i>I</i>';
  expect(turnsOf(parseVtt('f', text))).toEqual([{ start: 62.5, end: 63, text: 'Tom & I' }]);
});

test('SubRip cues need no blank line between them', () => {
  const text = '1\n00:00:01,000 --> 00:00:02,000\n<b>42</b>\n2\n00:00:02,000 --> 00:00:03,000\n43';
  expect(turnsOf(parseSrt('f', text)).map((label) => label.text)).toEqual(['42', '43']);
});

test('a cue that ends before it starts is refused with its line', () => {
  expect(() => parseSrt('f', '1\n00:00:02,000 --> 00:00:01,000\nno')).toThrow('f, line 2:');
});

test('times are rounded to the millisecond, and carry into the hours', () => {
  const annotation = singleTierAnnotation('transcript', [{ start: 3599.9996, end: 3661.02, text: 'late' }]);
  expect(writeSrt(annotation)).toBe('1\n01:00:00,000 --> 01:01:01,020\nlate\n');
});
