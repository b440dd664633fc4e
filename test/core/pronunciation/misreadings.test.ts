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

/** Each is a word and its phones, in which the machine has heard a /z/ throughout. */
function judgeSounds(asked, said) {
  const withPhones = (entry) => {
    const [form, ...sounds] = entry.split(' ');
    const timeline = scored(form);
    const phones = sounds.map((phone) => ({ phone, score: 0.6, heard: 'Z' }));
    return { ...timeline, words: [{ ...timeline.words[0], phones }] };
  };
  return withMisreadings({ asked: withPhones(asked), said: withPhones(said) }, []).asked.words[0];
}

test.each([
  ['their DH EH1 R', 'there DH EH1 R', 'read'],
  ['to T UW0', 'too T UW1', 'read'],
  ['他 t a1', '她 t a1', 'read'],
  ['买 m ai3', '卖 m ai4', 'mispronounced'],
])('"%s" transcribed as "%s" is %s', (asked, said, label) => {
  expect(judgeSounds(asked, said).label).toBe(label);
});

test.each([
  ['right R AY1 T', 'light L AY1 T', [0, 0.6, 0.6], ['L', undefined, undefined]],
  ['cold K OW1 L D', 'coal K OW1 L', [0.6, 0.6, 0.6, 0], [undefined, undefined, undefined, undefined]],
  ['sit S IH1 T', 'sleet S L IY1 T', [0.6, 0, 0.6], [undefined, 'IY1', undefined]],
  ['big B IH1 G', 'large L AA1 R JH', [0.6, 0.6, 0.6], ['Z', 'Z', 'Z']],
])(
  '"%s" transcribed as "%s" marks the sounds that differ, if it is an attempt at it',
  (asked, said, scores, heard) => {
    const { phones } = judgeSounds(asked, said);
    expect(phones.map((phone) => phone.score)).toEqual(scores);
    expect(phones.map((phone) => phone.heard)).toEqual(heard);
  },
);
