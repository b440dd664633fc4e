import { expect, test } from 'vitest';
import { responseFlags, reviewFlags } from '../../../src/core/scoring/flags';

const SCORER = { inputs: [{ name: 'wpsec', least: 1, most: 3 }] };

test.each([
  [{ wpsec: 6 }, /unlike the training data in speaking rate/],
  [{ articulationRate: 9 }, /unusually fast/],
  [{ numwds: 60, recycledShare: 0.7 }, /again and again/],
  [{ promptCopy: 0.9 }, /repeats the prompt/],
  [{ numwds: 60, relevance: 0 }, /off topic/],
  [{ completeness: 0.4 }, /not read/],
])('%j gets one flag', (features, flag) => {
  expect(reviewFlags(SCORER, { wpsec: 2, ...features })).toEqual([expect.stringMatching(flag)]);
});

test.each([
  ['an ordinary response', { wpsec: 2 }],
  ['a value just outside the range of training', { wpsec: 3.2 }],
  ['a reading of a repetitive text', { numwds: 60, recycledShare: 0.7, completeness: 1 }],
])('%s gets no flag', (_, features) => {
  expect(reviewFlags(SCORER, features)).toEqual([]);
});

test("a response's flags come from all of its traits", () => {
  const parts = [{ name: 'gop', least: -3, most: 1 }, SCORER.inputs[0]].map((input) => ({
    stratum: '',
    inputs: [input],
    profiles: {},
  }));
  const example = { features: { gop: 0, wpsec: 6 }, vectors: {} };
  expect(responseFlags({ scope: 'all', corpus: [], parts }, example)).toEqual([
    'It is unlike the training data in speaking rate.',
  ]);
});

test.each([
  ['an answer that stops early', { segdur: 5 }, 60, [expect.stringMatching(/recording is silent/)]],
  ['an answer that fills its time', { segdur: 40 }, 60, []],
  ['a short answer in a short recording', { segdur: 2 }, 10, []],
  ['a reading that ends with its text', { segdur: 5, completeness: 1 }, 60, []],
  ['a transcript without audio', {}, undefined, []],
])('silence in %s', (_, features, recordingSeconds, flags) => {
  const parts = [{ stratum: '', inputs: [], profiles: {} }];
  const example = { features, recordingSeconds, vectors: {} };
  expect(responseFlags({ scope: 'all', corpus: [], parts }, example)).toEqual(flags);
});
