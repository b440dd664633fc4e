import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundKeys, refusalOfKey, SHORTCUT_NAMES, withCustomKey } from '../../../src/renderer/keys/shortcuts';

test('no two shortcuts have the same usual key', () => {
  const keys = SHORTCUT_NAMES.flatMap((name) => boundKeys(name, {}));
  expect(new Set(keys).size).toBe(keys.length);
});

test("the user's own key takes the place of the first, and is taken from the shortcut that had it", () => {
  const custom = withCustomKey({}, 'loop', 'F4');
  expect(boundKeys('loop', custom)).toEqual(['F4', 'L']);
  expect(boundKeys('play', custom)).toEqual(['Space']);
});

test('a pedal that is given to a second shortcut leaves the first', () => {
  expect(withCustomKey({ play: 'F13' }, 'back', 'F13')).toEqual({ back: 'F13' });
});

test('however keys are given away, none has two actions', () => {
  const usualKeys = SHORTCUT_NAMES.flatMap((name) => boundKeys(name, {}));
  const changes = fc.array(fc.tuple(fc.constantFrom(...SHORTCUT_NAMES), fc.constantFrom(...usualKeys)));
  const property = fc.property(changes, (given) => {
    const custom = given.reduce((keys, [name, chord]) => withCustomKey(keys, name, chord), {});
    const keys = SHORTCUT_NAMES.flatMap((name) => boundKeys(name, custom));
    expect(new Set(keys).size).toBe(keys.length);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test('a key that enters scores is no shortcut, even if it was saved as one', () => {
  expect(refusalOfKey('3')).toContain('types a score');
  expect(refusalOfKey('Tab')).toContain('moves from one score to the next');
  expect(refusalOfKey('F13')).toBeNull();
  expect(boundKeys('play', { play: '3' })).toEqual(['F4', 'Space']);
});
