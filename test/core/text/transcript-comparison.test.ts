import { expect, test } from 'vitest';
import { compareTranscripts, withoutRepeats } from '../../../src/core/text/transcript-comparison';
import { countErrors, totalErrors } from '../../../src/core/text/word-errors';

function errorsBetween(reference, hypothesis, options) {
  return totalErrors(countErrors(compareTranscripts(reference, hypothesis, options)));
}

test.each([
  ['I paid $15 in 2019.', 'i paid fifteen dollars in two thousand nineteen', 0],
  ['twenty-one, OK?', '21 okay', 0],
  ['It is 15', 'it is 16', 1],
  ['yes [noise] [other: go on] I do', 'Yes, I do.', 0],
  ['um I I do', 'I do', 2],
  ['我有25个。', '我有二十五个', 0],
  ['今天天气好', '今天天汽好', 1],
])('"%s" against "%s" has %i errors', (reference, hypothesis, errors) => {
  expect(errorsBetween(reference, hypothesis)).toBe(errors);
});

test('disfluencies count only in a verbatim comparison', () => {
  const reference = 'um I [/] I wa- want to to go';
  expect(errorsBetween(reference, 'I want to go', { verbatim: true })).toBe(4);
  expect(errorsBetween(reference, 'I want to go', { verbatim: false })).toBe(0);
});

test.each([
  ['i i i think i think so', 'i think so'],
  ['so it is so', 'so it is so'],
  ['a b c d e a b c d e', 'a b c d e a b c d e'],
])('"%s" without repeats is "%s"', (said, kept) => {
  expect(withoutRepeats(said.split(' '))).toEqual(kept.split(' '));
});

test.each([
  ['on june second two thousand four', 'On June 2, 2004.'],
  ['on the third of march', 'On 3 March'],
  ['on the third of january', 'on the 3rd Jan.'],
  ['three million pounds', '£3 million'],
  ['two point five billion dollars', '$2.5 billion'],
  ['five thousand euros', '€5k'],
  ['at six pm', 'at 6 p.m.'],
  ['at six p m', 'at 6pm'],
  ['at eight fifteen', 'at 8.15'],
  ['at quarter to nine', 'at 8:45'],
  ['twelve per cent', '12%'],
  ['twelve per cent', 'twelve percent'],
  ['three and a half hours', '3.5 hours'],
  ['three and a half hours', '3½ hours'],
  ['three and a half hours', '3 1/2 hours'],
  ['three halves', '3/2'],
  ['in the UK', 'in the U.K.'],
  ['in the u k', 'in the UK'],
  ['twenty degrees celsius', '20°C'],
  ['ten kilometres', '10km'],
  ['4 of them on the fourth of may', '4 of them on 4 May'],
  ['my neighbours realised the theatre was grey', 'My neighbors realized the theater was gray.'],
  ['we travelled to a naive cafe', 'We traveled to a naïve café.'],
  ['an email from a coworker', 'An e-mail from a co-worker'],
  ['我们学习汉语', '我們學習漢語。'],
  ['七点半花了两百块', '7:30花了¥200'],
])('"%s" and "%s" are the same speech', (spoken, written) => {
  expect(errorsBetween(spoken, written)).toBe(0);
  expect(errorsBetween(written, spoken)).toBe(0);
});

test.each([
  ['four tours', 'for tors', 2],
  ['two million dollars', '£2 million', 1],
  ['may fourth', 'May 5', 1],
  ['we filled it', 'we filed it', 1],
  ['a prize', 'a prise', 1],
])('"%s" against "%s" still has %i errors', (reference, hypothesis, errors) => {
  expect(errorsBetween(reference, hypothesis)).toBe(errors);
});
