import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scalePoints } from '../../../src/core/rating/scale';
import { eventOfKey } from '../../../src/renderer/rating/entry-keys';
import {
  applyEvent,
  firstUnscored,
  openEntry,
  refusalOf,
  scoresOf,
  showingScores,
  takesOneKey,
} from '../../../src/renderer/rating/score-entry';

const SCALES = {
  '1 to 5': { min: 1, max: 5, step: 1 },
  '0 to 9': { min: 0, max: 9, step: 1 },
  '-2 to 2': { min: -2, max: 2, step: 1 },
  halves: { min: 0, max: 5, step: 0.5 },
  quarters: { min: 0, max: 3, step: 0.25 },
  '0 to 10': { min: 0, max: 10, step: 1 },
  '0 to 20': { min: 0, max: 20, step: 1 },
  '0 to 30': { min: 0, max: 30, step: 1 },
  tens: { min: 20, max: 60, step: 10 },
  '0 to 100': { min: 0, max: 100, step: 1 },
  tenths: { min: 0, max: 100, step: 0.1 },
};

function traitsOn(...scales) {
  return scales.map((scale, index) => ({ name: 'abcde'[index], scale: SCALES[scale] }));
}

function press(traits, entry, key) {
  const event = eventOfKey(traits, entry, key);
  return event ? applyEvent(traits, entry, event) : entry;
}

/** Keys are parted by spaces. Anything that is not a key's name is typed a character at a time. */
function type(traits, typed, scores = {}) {
  const keys = typed.split(' ').flatMap((word) => (/^[A-Z]/.test(word) ? [word] : [...word]));
  return keys.reduce((entry, key) => press(traits, entry, key), openEntry(traits, scores));
}

describe('what is typed is the score', () => {
  test.each([
    [['1 to 5', '1 to 5', '1 to 5'], '324', { a: 3, b: 2, c: 4 }],
    [['1 to 5', '1 to 5', '1 to 5'], '3 Tab 2 Tab 4', { a: 3, b: 2, c: 4 }],
    [['1 to 5', '1 to 5', '1 to 5'], '3 Enter 2 Enter 4', { a: 3, b: 2, c: 4 }],
    [['1 to 5', '1 to 5'], '3 Backspace 42', { a: 4, b: 2 }],
    [['1 to 5', '1 to 5'], '3 ArrowUp 42', { a: 4, b: 2 }],
    [['1 to 5'], '3 Escape 4', { a: 4 }],
    [['-2 to 2', '-2 to 2'], '-1-0', { a: -1, b: 0 }],
    [['halves'], '3.0', { a: 3 }],
    [['halves'], '.5', { a: 0.5 }],
    [['halves'], '2,5', { a: 2.5 }],
    [['tenths'], '33.3', { a: 33.3 }],
    [['0 to 100'], '75', { a: 75 }],
    [['0 to 10', '0 to 10', '0 to 10'], '1 Tab 0 Tab 4', { a: 1, b: 0, c: 4 }],
    [['0 to 10', '0 to 10'], '10 Enter 4', { a: 10, b: 4 }],
    [['1 to 5', '0 to 100'], '375', { a: 3, b: 75 }],
  ])('%j: %s', (scales, typed, scores) => {
    const traits = traitsOn(...scales);
    expect(scoresOf(traits, type(traits, typed))).toEqual(scores);
  });

  test('a new score takes the place of the one that the form opened with', () => {
    const traits = traitsOn('0 to 100');
    expect(scoresOf(traits, type(traits, '80', { a: 50 }))).toEqual({ a: 80 });
  });

  test('full-width digits are digits', () => {
    const traits = traitsOn('halves');
    const entry = applyEvent(traits, openEntry(traits, {}), { kind: 'replace', trait: 0, text: '２．５' });
    expect(scoresOf(traits, entry)).toEqual({ a: 2.5 });
  });
});

describe('a value off the scale is refused, and neither clamped nor split', () => {
  test.each([
    [['1 to 5'], '3.5'],
    [['1 to 5', '1 to 5'], '3.5'],
    [['1 to 5', '1 to 5'], '2,5'],
    [['1 to 5', '1 to 5'], '73'],
    [['0 to 9'], '10'],
    [['halves'], '2.25'],
    [['0 to 100'], '105'],
    [['0 to 30'], '45'],
    [['0 to 30', '0 to 20', '0 to 100'], '35'],
    [['0 to 10', '0 to 10', '0 to 10'], '104'],
    [['0 to 10', '0 to 10', '0 to 10'], '7.5'],
  ])('%j: %s', (scales, typed) => {
    const traits = traitsOn(...scales);
    const entry = type(traits, typed);
    expect(scoresOf(traits, entry)).toEqual({});
    expect(entry.texts[0]).toBe(typed);
    expect(refusalOf(traits, entry, 0)).toContain(`${typed} is not on this scale`);
  });

  test('the score that it was typed over is gone too', () => {
    const traits = traitsOn('0 to 30');
    expect(firstUnscored(traits, type(traits, '45', { a: 20 }))).toBe(0);
  });

  test('the start of a score is refused only once the rater moves on', () => {
    const traits = traitsOn('halves', 'tens');
    expect(refusalOf(traits, type(traits, '2.'), 0)).toBeNull();
    expect(refusalOf(traits, type(traits, '2. Tab'), 0)).toContain('2. is not on this scale');
    expect(refusalOf(traits, type(traits, '2 Tab 4'), 1)).toBeNull();
  });
});

test.each(['0 to 9', '0 to 10'])('in a revision on %s, Enter ends a score before it submits', (scale) => {
  const traits = traitsOn(scale, '0 to 10');
  const typed = type(traits, '8', { a: 5, b: 5 });
  expect(eventOfKey(traits, typed, 'Enter')).toEqual({ kind: 'finish' });
  expect(eventOfKey(traits, press(traits, typed, 'Enter'), 'Enter')).toBeNull();
});

test('scores that come from elsewhere are shown', () => {
  const traits = traitsOn('1 to 5', '1 to 5');
  expect(showingScores(traits, type(traits, '3'), { a: 4, b: 2 }).texts).toEqual(['4', '2']);
});

describe('on any rubric', () => {
  const rubrics = fc
    .array(fc.constantFrom(...Object.keys(SCALES)), { minLength: 1, maxLength: 4 })
    .map((scales) => traitsOn(...scales));

  test('scores that are typed in turn, or clicked, are the scores', () => {
    const ways = fc.record({
      pick: fc.nat(),
      how: fc.constantFrom('click', 'point', 'comma', 'Tab', 'Enter'),
    });
    const property = fc.property(rubrics, fc.array(ways, { minLength: 4 }), (traits, choices) => {
      let entry = openEntry(traits, {});
      const meant = {};
      for (const [trait, { name, scale }] of traits.entries()) {
        const { pick, how } = choices[trait];
        const points = scalePoints(scale);
        const score = points[pick % points.length];
        meant[name] = score;
        if (how === 'click') {
          entry = applyEvent(traits, entry, { kind: 'choose', trait, score });
          continue;
        }

        const keys = [...String(score).replace('.', how === 'comma' ? ',' : '.')];
        if (how === 'Tab' || how === 'Enter') keys.push(how);
        else if (!takesOneKey(scale)) keys.push('Tab');
        for (const key of keys) entry = press(traits, entry, key);
      }
      expect(scoresOf(traits, entry)).toEqual(meant);
    });
    fc.assert(property, { seed: 18, numRuns: 300 });
  });

  test('whatever is pressed, a trait has the score that its box shows, or a reason why it has none', () => {
    const keys = fc.constantFrom(
      ...'0123456789.,-',
      'Tab',
      'Enter',
      'Escape',
      'Backspace',
      'Delete',
      'ArrowUp',
    );
    const property = fc.property(rubrics, fc.array(keys, { maxLength: 25 }), (traits, pressed) => {
      const typed = pressed.reduce((entry, key) => press(traits, entry, key), openEntry(traits, {}));
      const entry = applyEvent(traits, typed, { kind: 'mark', trait: 0 });
      const scores = scoresOf(traits, entry);
      for (const [trait, { name, scale }] of traits.entries()) {
        const text = entry.texts[trait];
        if (name in scores) {
          expect(scores[name]).toBeCloseTo(Number(text.replace(',', '.')), 12);
          expect(scalePoints(scale)).toContain(scores[name]);
        } else {
          expect(refusalOf(traits, entry, trait) === null).toBe(text === '');
        }
      }
    });
    fc.assert(property, { seed: 18, numRuns: 500 });
  });
});
