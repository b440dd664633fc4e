import fc from 'fast-check';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/core/random';
import { LEVEL_STEP } from '../../../src/core/signal/levels';
import { speechStretches } from '../../../src/core/signal/speech-activity';
import { analysisWindows } from '../../../src/main/speech/audio/windows';

const framesOf = (seconds) => Math.round(seconds / LEVEL_STEP);
const steady = (seconds, level = -65) => new Array(framesOf(seconds)).fill(level);
/** Syllables of 0.3 s, each followed by a dip of 0.1 s. */
const speech = (seconds, level = -20) =>
  steady(seconds).map((floor, frame) => (frame % 40 < 30 ? level : Math.max(floor, level - 25)));
const levelsOf = (...parts) => Float32Array.from(parts.flat());

test('silence or steady noise before speech only moves its stretch along', () => {
  const recording = [steady(0.6), speech(3), steady(0.8)];
  const [alone] = speechStretches(levelsOf(...recording));
  const holds = (seconds, level) => {
    const stretches = speechStretches(levelsOf(steady(seconds, level), ...recording, steady(seconds, level)));
    expect(stretches).toHaveLength(1);
    expect(stretches[0].start - seconds).toBeCloseTo(alone.start, 6);
    expect(stretches[0].end - seconds).toBeCloseTo(alone.end, 6);
  };
  const property = fc.property(fc.integer({ min: 3, max: 20 }), fc.integer({ min: -100, max: -46 }), holds);
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test('a long silence lies in no stretch, and a short one in its stretch', () => {
  const stretches = speechStretches(levelsOf(speech(3), steady(2), speech(3), steady(10), speech(3)));
  expect(stretches.map(({ start }) => Math.round(start))).toEqual([0, 18]);
  expect(stretches[0].end).toBeLessThan(9);
});

test('a faint voice gets a stretch of its own, and a click gets none', () => {
  const click = steady(0.02, -30);
  const levels = levelsOf(
    steady(2, -80),
    click,
    steady(4, -80),
    speech(3),
    steady(5),
    speech(3, -52),
    steady(1),
  );
  expect(speechStretches(levels).map(({ start }) => Math.round(start))).toEqual([6, 14]);
});

test('windows hold all the speech, in order, on whole frames and within the longest length', () => {
  const holds = (seed) => {
    const random = seededRandom(seed);
    const parts = Array.from({ length: 4 }, () => [steady(6 * random()), speech(0.3 + 40 * random())]);
    const levels = levelsOf(...parts.flat());
    const isCovered = new Uint8Array(levels.length);
    let end = 0;
    for (const window of analysisWindows(levels)) {
      expect(framesOf(window.start)).toBeGreaterThanOrEqual(end);
      expect(framesOf(window.start) % 2).toBe(0);
      expect(window.end - window.start).toBeLessThan(27.001);
      end = framesOf(window.end);
      isCovered.fill(1, framesOf(window.start), end);
    }
    expect(levels.every((level, frame) => level < -20 || isCovered[frame])).toBe(true);
  };
  fc.assert(fc.property(fc.nat(), holds), { seed: 1, numRuns: 15 });
});
