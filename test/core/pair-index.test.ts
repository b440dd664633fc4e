import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addPair, findPair, pairIndex } from '../../src/core/pair-index';

test('pairs are numbered in order of first appearance, as a Map would number them', () => {
  const part = fc.oneof(
    fc.nat(12),
    fc.maxSafeNat().map((number) => number % 2 ** 31),
  );
  const holds = (pairs) => {
    const [index, known] = [pairIndex(), new Map()];
    for (const pair of pairs) {
      expect(findPair(index, ...pair)).toBe(known.get(`${pair}`) ?? -1);
      if (!known.has(`${pair}`)) known.set(`${pair}`, known.size);
      expect(addPair(index, ...pair)).toBe(known.get(`${pair}`));
    }
  };
  fc.assert(fc.property(fc.array(fc.tuple(part, part), { maxLength: 400, size: 'max' }), holds), {
    seed: 1,
    numRuns: 30,
  });
});
