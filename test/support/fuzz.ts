import fc from 'fast-check';
import { expect } from 'vitest';
import { Refusal } from '../../src/core/refusal';

const SPLINTERS = [
  '',
  '"',
  '\n',
  '\0',
  ',',
  '{',
  '}',
  '/',
  '<',
  '>',
  '-1',
  '0',
  '1e999',
  '99999999999',
  'null',
  '<ALT>',
  '(',
  '&x;',
  ' ',
];

/** Damaged copies of `text` must be read or refused, in limited time. vitest.config.ts limits the memory. */
export function expectToSurviveDamage(text, read, numRuns = 400) {
  const edit = fc.tuple(fc.nat(text.length), fc.nat(30), fc.constantFrom(...SPLINTERS));
  const holds = async (edits) => {
    try {
      const damaged = edits.reduce(
        (whole, [at, length, put]) => whole.slice(0, at) + put + whole.slice(at + length),
        text,
      );
      expect(await read(damaged)).toBeDefined();
    } catch (error) {
      expect(error).toBeInstanceOf(Refusal);
    }
  };
  return fc.assert(fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 3 }), holds), {
    seed: 1,
    numRuns,
    interruptAfterTimeLimit: 20_000,
    markInterruptAsFailure: true,
  });
}
