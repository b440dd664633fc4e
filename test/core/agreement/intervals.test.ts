import fc from 'fast-check';
import { expect, test } from 'vitest';
import { admissible, jackknifeInterval } from '../../../src/core/agreement/intervals';

test.each([
  ['share', 0, 1],
  ['coefficient', -0.99, 1],
])('the interval of a %s holds its estimate and stays in range', (range, least, most) => {
  const hundredths = fc.integer({ min: 100 * least, max: 100 * most }).map((count) => count / 100);
  const inside = hundredths.filter((value) => value > least && value < most);
  const property = fc.property(inside, fc.array(hundredths, { maxLength: 20 }), (value, replicates) => {
    const [low, high] = jackknifeInterval(value, replicates, range, 20);
    expect(low).toBeGreaterThanOrEqual(Math.floor(least) - 1e-12);
    expect(low).toBeLessThanOrEqual(value + 1e-12);
    expect(high).toBeGreaterThanOrEqual(value - 1e-12);
    expect(high).toBeLessThanOrEqual(most + 1e-12);
  });
  fc.assert(property, { seed: 1 });
});

test.each(['share', 'coefficient'])('a perfect %s leaves doubt, and more from fewer responses', (range) => {
  const [lowFromFew] = jackknifeInterval(1, Array(5).fill(1), range, 5);
  const [lowFromMany] = jackknifeInterval(1, Array(100).fill(1), range, 100);
  expect(lowFromFew).toBeLessThan(0.5);
  expect(lowFromMany).toBeGreaterThan(0.9);
  expect(lowFromMany).toBeLessThan(1);
});

test('one speaker gives the whole range, or no interval where there is no bound', () => {
  expect(jackknifeInterval(0.5, [], 'coefficient', 10)).toEqual([-1, 1]);
  expect(admissible(0.5, 'any', jackknifeInterval(0.5, [], 'any', 10))).toEqual({ value: 0.5 });
});

test('an estimate outside its range is a reason, and an interval of no width is none', () => {
  expect(admissible(1.04, 'reduction')).toEqual({ value: null, reason: expect.stringMatching(/outside/) });
  expect(admissible(0.9, 'reduction', [0.6, 1.2])).toEqual({ value: 0.9, interval: [0.6, 1] });
  expect(admissible(0, 'coefficient', [0, 0])).toEqual({ value: 0 });
});
