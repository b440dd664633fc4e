import { expect, test } from 'vitest';
import { withRatings } from '../../../src/core/pronunciation/rated-timeline';
import { timelineOfPhones } from '../../support/features';

const UNITS = ['S', 'TH', 'IY', 'IY0'];

/** Each phone comes with its rating, and with the cost of each unit. */
function rate(phones, wrongStress = 0) {
  const timeline = timelineOfPhones(phones.map(([phone]) => ({ phone, seconds: 0.1 })));
  const sounds = [phones.map(([, , costs]) => ({ unitCosts: Float32Array.from(costs) }))];
  const ratings = [phones.map(([, phone]) => ({ phone, word: 0.6, wrongStress }))];
  return withRatings({ timeline, sounds, model: { units: UNITS } }, ratings).words[0];
}

test('another sound is named only for a weak phone of its class that it fits clearly better', () => {
  const { phones, score } = rate([
    ['TH', 0.2, [0.5, 3, 4, 4]],
    ['TH', 0.9, [0.5, 3, 4, 4]],
    ['TH', 0.2, [1, 1.1, 4, 4]],
    ['IY1', 0.2, [4, 4, 3, 0.5]],
    ['TH', 0.2, [4, 4, 0.5, 4]],
  ]);
  expect(phones.map(({ heard }) => heard)).toEqual(['S', undefined, undefined, undefined, undefined]);
  expect(score).toBe(0.6);
});

test('only a word of several syllables can have the wrong stress', () => {
  const vowel = (phone) => [phone, 1, [4, 4, 0, 0]];
  expect(rate([vowel('IY1'), vowel('IY0')], 0.9).hasWrongStress).toBe(true);
  expect(rate([vowel('IY1'), vowel('IY0')], 0.01).hasWrongStress).toBeUndefined();
  expect(rate([vowel('IY1')], 0.9).hasWrongStress).toBeUndefined();
});
