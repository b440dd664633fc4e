import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  carryTiming,
  pendingStretches,
  textOfStretch,
  timelineOf,
  timingOf,
  withStretchAligned,
} from '../../../src/core/alignment/provisional';
import { alignedWords } from '../../renderer/support';

const TEXT = 'a b c d e f g h i j k l m n o p q r s t';
const SECONDS = 25;

/** Each word of the earlier text lasts a second. */
function carriedTo(text, overrides = []) {
  const earlier = timingOf({ source: 'recognized', words: alignedWords(TEXT), gaps: [] }, []);
  return carryTiming(earlier, text, overrides);
}

test('case and punctuation change no timing', () => {
  const carried = carriedTo(TEXT.replace('c d', 'C, d.'));
  expect(pendingStretches(carried, SECONDS)).toEqual([]);
  expect(timelineOf(carried).words[2]).toMatchObject({ text: 'C,', time: { start: 2, end: 3 } });
});

test.each([
  ['a new word', TEXT.replace('j', 'jay'), 'g h i jay k l m n', { start: 6, end: 14 }],
  ['a deleted word', TEXT.replace(' j', ''), 'g h i k l m n', { start: 6, end: 14 }],
  ['a new first word', `so ${TEXT}`, 'so a b c d', { start: 0, end: 4 }],
  ['a deleted last word', TEXT.replace(' t', ''), 'p q r s', { start: 15, end: SECONDS }],
])('%s is aligned with the words around it', (_edit, text, within, span) => {
  const carried = carriedTo(text);
  const stretches = pendingStretches(carried, SECONDS);
  expect(stretches).toMatchObject([{ span }]);
  expect(textOfStretch(carried, stretches[0]).text).toBe(within);
});

test("a pinned time shows at once, and goes to the aligner in the stretch's own time", () => {
  const carried = carriedTo(TEXT, [{ index: 9, time: { start: 9.25, end: 10 } }]);
  expect(timelineOf(carried).words[9].time).toEqual({ start: 9.25, end: 10 });
  const [stretch] = pendingStretches(carried, SECONDS);
  expect(textOfStretch(carried, stretch).overrides).toEqual([{ index: 3, time: { start: 3.25, end: 4 } }]);
});

/** Stands for the aligner: it shares a stretch out evenly. */
function spreadEvenly(text, { start, end }) {
  const words = alignedWords(text);
  const each = (end - start) / words.length;
  const timed = words.map((word, index) => ({
    ...word,
    time: { start: index * each, end: (index + 1) * each },
  }));
  return { source: 'corrected', words: timed, gaps: [] };
}

test('after any edits, aligning each stretch leaves every word timed and in order', () => {
  const edits = fc.array(
    fc.constantFrom('keep', 'keep', 'keep', 'keep', 'keep', 'keep', 'drop', 'add', 'change'),
    { minLength: 20, maxLength: 20 },
  );
  const property = fc.property(edits, (choices) => {
    const words = TEXT.split(' ').flatMap((word, index) => {
      const results = { keep: [word], drop: [], add: [word, 'more'], change: ['other'] };
      return results[choices[index]];
    });
    let timing = carriedTo(words.join(' '));
    for (const stretch of pendingStretches(timing, SECONDS)) {
      const aligned = spreadEvenly(textOfStretch(timing, stretch).text, stretch.span);
      timing = withStretchAligned(timing, stretch, aligned);
    }

    const timed = timelineOf(timing).words;
    expect(timed.map(({ text }) => text)).toEqual(words);
    expect(pendingStretches(timing, SECONDS)).toEqual([]);
    for (const [index, { time }] of timed.entries()) {
      expect(time.start).toBeGreaterThanOrEqual((timed[index - 1]?.time.end ?? 0) - 1e-9);
    }
  });
  fc.assert(property, { seed: 12, numRuns: 300 });
});
