import { expect, test } from 'vitest';
import { soundsToWorkOn } from '../../../src/core/pronunciation/sounds-to-work-on';
import { timelineOfPhones } from '../../support/features';

function saying(form, phone, score, heard?) {
  const timeline = timelineOfPhones([{ phone, score, heard, seconds: 0.1 }]);
  return { response: `r-${form}`, timeline: { ...timeline, words: [{ ...timeline.words[0], form }] } };
}

test("a sound that is often weak comes with what was heard, and the speaker's own words", () => {
  const sounds = soundsToWorkOn([
    saying('think', 'TH', 0.4, 'S'),
    saying('think', 'TH', 0.3, 'S'),
    saying('three', 'TH', 0.1, 'F'),
    saying('both', 'TH', 1),
    saying('very', 'V', 0.1, 'W'),
  ]);
  expect(sounds).toMatchObject([{ sound: 'TH', count: 4, weakCount: 3, heard: 'S' }]);
  expect(sounds[0].examples).toMatchObject([
    { word: 'three', response: 'r-three' },
    { word: 'think', response: 'r-think' },
  ]);
});

test('a few slips among many are no habit', () => {
  const responses = Array.from({ length: 40 }, (_, index) => saying('see', 'IY1', index < 2 ? 0.2 : 1));
  expect(soundsToWorkOn(responses)).toEqual([]);
});

test('a sound that was heard only once is not what the speaker says instead', () => {
  const sounds = soundsToWorkOn([
    saying('and', 'D', 0.1, 'W'),
    saying('had', 'D', 0.2),
    saying('red', 'D', 0.2),
  ]);
  expect(sounds).toMatchObject([{ sound: 'D', weakCount: 3, heard: null }]);
});
