import { expect, test } from 'vitest';
import { withMisreadings } from '../../../src/core/pronunciation/misreadings';
import { timelineOf } from '../../support/features';

function scored(text) {
  const times = text.split(' ').map((_, index) => [index, index + 1]);
  const timeline = timelineOf(text, times);
  return { ...timeline, words: timeline.words.map((word) => ({ ...word, score: 0.9 })) };
}

const judge = (asked, said, overrides = []) =>
  withMisreadings({ asked: scored(asked), said: scored(said) }, overrides);

test('a word that the transcript replaces is mispronounced in both texts', () => {
  const { asked, said } = judge('I think so.', 'uh I sink so');
  expect(asked.words[1]).toMatchObject({ label: 'mispronounced', score: 0.3, saidInstead: 'sink' });
  expect(said.words[2]).toMatchObject({ form: 'sink', label: 'mispronounced', score: 0.3 });
  expect(asked.words[2]).toMatchObject({ label: 'read', score: 0.9 });
});

test.each([
  ['It costs 15 pounds', 'it costs fifteen pounds'],
  ['In 1990 we left', 'in nineteen ninety we left'],
  ['Go home!', 'go go home'],
])('"%s" is not misread as "%s"', (asked, said) => {
  const labels = judge(asked, said).asked.words.map(({ label }) => label);
  expect(labels).not.toContain('mispronounced');
});

test("an annotator's label reaches the text that was asked for", () => {
  const { asked } = judge('I think so', 'um I think so', [{ index: 2, label: 'mispronounced' }]);
  expect(asked.words.map(({ label }) => label)).toEqual(['read', 'mispronounced', 'read']);
});
