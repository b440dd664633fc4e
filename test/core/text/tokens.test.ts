import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formOf, tokenize, wordForms } from '../../../src/core/text/tokens';

test.each([
  ['Um, I [/] I wh- went', ['filler', 'repetition', 'mark', 'word', 'cutoff', 'word']],
  ['[laugh] [unintelligible] | [foreign]', ['event', 'unintelligible', 'mark', 'foreign']],
  ['[other: go on] yes', ['other-speaker', 'other-speaker', 'other-speaker', 'word']],
  ['[other: never closed', ['word', 'word', 'word']],
])('the kinds of the tokens of "%s"', (text, kinds) => {
  expect(tokenize(text).map(({ kind }) => kind)).toEqual(kinds);
});

test('each Chinese character is a token, with its punctuation', () => {
  expect(tokenize('“你好，”嗯')).toEqual([
    { text: '“你', offset: 0, kind: 'word', form: '你' },
    { text: '好，”', offset: 2, kind: 'word', form: '好' },
    { text: '嗯', offset: 5, kind: 'filler', form: '嗯' },
  ]);
});

test.each([
  ['"It’s,', "it's"],
  ['($15).', '$15'],
  ['２０％', '20%'],
  ['-3', '-3'],
  ['...', ''],
])('the form of %s is "%s"', (text, form) => {
  expect(formOf(text)).toBe(form);
});

test('only words are vocabulary', () => {
  expect(wordForms('Uh, I [/] I [noise] li- like it.')).toEqual(['i', 'like', 'it']);
});

test.each([
  ['the road—a long one–was dry...and hot…so hot', 'the road a long one was dry and hot so hot'],
  ['tea,milk and bread.We ate--slowly;then left', 'tea milk and bread we ate slowly then left'],
  ['his/her bag.I think', 'his her bag i think'],
  ['1,200 at 7:30 in 1990–95', '1,200 at 7:30 in 1990–95'],
  ['a Ph.D in the U.S.A. at 5 km/h, well-known', 'a ph.d in the u.s.a at 5 km/h well-known'],
  ['see example.com', 'see example.com'],
  ['ah, I, eh, go', 'i go'],
])('the words of "%s" are "%s"', (text, words) => {
  expect(wordForms(text)).toEqual(words.split(' '));
});

test('tokens hold all of a text but its spaces, and each is one token by itself', () => {
  const piece = fc.constantFrom('ab', 'I', '7', ' ', '—', '...', ',', '.', '/', '你', '-', '"');
  const holds = (pieces) => {
    const text = pieces.join('');
    const tokens = tokenize(text);
    expect(tokens.map((token) => token.text).join('')).toBe(text.replaceAll(' ', ''));
    for (const token of tokens) {
      expect(text.startsWith(token.text, token.offset)).toBe(true);
      expect(tokenize(token.text)).toHaveLength(1);
    }
  };
  fc.assert(fc.property(fc.array(piece, { maxLength: 12 }), holds), { seed: 1, numRuns: 500 });
});
