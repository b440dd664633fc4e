import fc from 'fast-check';
import { expect, test } from 'vitest';
import { adapterFor, modelsFor } from '../../../src/core/adaptation/guide';
import { inStyleOf } from '../../../src/core/adaptation/lesson';
import { mostConfident } from '../../../src/core/adaptation/sources';
import { parseArpa, writeArpa } from '../../../src/core/formats/arpa';
import { sum } from '../../../src/core/summary';
import { conventionFaults, inParagraphs } from '../../../src/core/text/conventions';
import { numberReadings } from '../../../src/core/text/mandarin';
import { estimateLanguageModel, perplexity, probabilityOf } from '../../../src/core/text/ngram';
import { spokenForms } from '../../../src/core/text/spoken-form';
import { tokenize } from '../../../src/core/text/tokens';
import { compareTranscripts, countErrors, errorsOf } from '../../../src/core/text/word-errors';
import { loadLexicon } from '../../../src/main/speech/lexicons';
import { APP_FOLDER } from '../../support/earmark';

test.each([
  ['$15', 'fifteen dollars'],
  ['2019', 'twenty nineteen'],
  ['3rd', 'third'],
  ['20%', 'twenty percent'],
  ['7:05', 'seven oh five'],
  ['dr', 'doctor'],
])('%s may be said as "%s"', (form, words) => {
  expect(spokenForms(form)).toContain(words);
});

test.each([
  ['I paid $15 in 2019.', 'i paid fifteen dollars in two thousand nineteen', 0],
  ['twenty-one, OK?', '21 okay', 0],
  ['It is 15', 'it is 16', 1],
  ['yes [noise] [other: go on] I do', 'Yes, I do.', 0],
  ['um I I do', 'I do', 2],
  ['我有25个。', '我有二十五个', 0],
  ['今天天气好', '今天天汽好', 1],
])('"%s" against "%s" has %i errors', (reference, hypothesis, errors) => {
  expect(errorsOf(countErrors(compareTranscripts(reference, hypothesis)))).toBe(errors);
});

test('slips against the conventions are found', () => {
  const faulty = (text) => conventionFaults(text).map(({ from, to }) => text.slice(from, to));
  expect(faulty('I [/] I uh wh- [noise] [other: yes] | so')).toEqual([]);
  expect(faulty('uh [/] (laugh) [nosie] so [other: yes')).toEqual(['[/]', '(laugh)', '[nosie]', '[other:']);
});

test.each(['We walked 1.5 miles home. ', 'no stops at all ', '今天天气很好。'])(
  'a long text of "%s" gets paragraphs, and keeps its words',
  (part) => {
    const [text, textsOf] = [part.repeat(400), (whole) => tokenize(whole).map((token) => token.text)];
    expect(
      Math.max(
        ...inParagraphs(text)
          .split('\n')
          .map((line) => line.length),
      ),
    ).toBeLessThan(720);
    expect(textsOf(inParagraphs(text))).toEqual(textsOf(text));
    expect(inParagraphs(part)).toBe(part);
  },
);

test('Mandarin is read in context, with sandhi and erhua', async () => {
  const lexicon = await loadLexicon(APP_FOLDER, 'zh');
  const read = (text) =>
    lexicon
      .pronounce(tokenize(text))
      .map(([usual]) => usual)
      .join(', ');
  expect(['银行', '行走', '你好', '花儿', '女儿', '四十', '不是', '去'].map(read)).toEqual([
    'y in2, h ang2',
    'x ing2, z ou3',
    'n i2, h ao3',
    'h ua1, er0',
    'n v3, er2',
    's ii4, sh iii2',
    'b u2, sh iii4',
    'q v4',
  ]);
  expect([lexicon.standardize('語言'), numberReadings('10205')[0], numberReadings('15%')[0]]).toEqual([
    '语言',
    '一万零二百零五',
    '百分之十五',
  ]);
});

const corpus = fc.array(fc.array(fc.constantFrom(...'abcdefg'), { minLength: 1, maxLength: 8 }), {
  minLength: 1,
  maxLength: 40,
});
const settings = fc.record({
  order: fc.integer({ min: 1, max: 4 }),
  smoothing: fc.constantFrom('kneser-ney', 'absolute'),
  cutoffs: fc.array(fc.integer({ min: 0, max: 2 }), { maxLength: 4 }),
});

test('an n-gram model sums to 1 after any history, and survives ARPA', () => {
  const holds = (sentences, options, history) => {
    const model = estimateLanguageModel(sentences, options);
    for (const before of [history, ['<s>', ...sentences[0].slice(0, 2)]]) {
      expect(sum([...model.vocabulary.keys()].map((word) => probabilityOf(model, before, word)))).toBeCloseTo(
        1,
        9,
      );
    }
    expect(perplexity(parseArpa('model', writeArpa(model)), [history, ...sentences])).toBeCloseTo(
      perplexity(model, [history, ...sentences]),
      3,
    );
  };
  fc.assert(fc.property(corpus, settings, fc.array(fc.constantFrom(...'abcz'), { maxLength: 4 }), holds), {
    seed: 1,
  });
});

test("a Kneser-Ney model has the perplexity that KenLM's lmplz and query give", () => {
  const wordAt = (line, place) => `w${Math.floor(80 ** (((line * 37 + place * 101) ** 2 % 997) / 997))}`;
  const sentences = Array.from({ length: 300 }, (_, index) =>
    Array.from({ length: 3 + ((index + 1) % 5) }, (_, place) => wordAt(index + 1, place)),
  );
  const model = estimateLanguageModel(sentences, { order: 3, smoothing: 'kneser-ney' });
  expect(perplexity(model, ['w1 w2 w1 w9 new w3'.split(' ')])).toBeCloseTo(22.37547, 3);
});

test('a read-aloud response gets a language model that has not seen its text', () => {
  const sentences = ['the zebra ate a pear', 'a zebra ate a pear today', 'we like music'].map((words) => ({
    words,
    prompt: null,
  }));
  const adaptation = { order: 3, smoothing: 'kneser-ney', perPrompt: false, sources: [{ sentences }] };
  const knows = (reference, word) => modelsFor(adaptation, null, reference).build()[0].vocabulary.has(word);
  expect([
    knows(null, 'zebra'),
    knows('The zebra ate a pear.', 'zebra'),
    knows('The zebra ate a pear.', 'music'),
  ]).toEqual([true, false, true]);
});

test('confidence by word and by second can choose differently, and pieces hold 10 to 15 words', () => {
  const heard = (form, ...words) => ({
    prompt: null,
    words: words.map(([confidence, seconds]) => ({ form, confidence, seconds })),
  });
  const hypotheses = [heard('a', [1, 0.1], [0.4, 1]), heard('b', [0.6, 1])];
  expect(
    ['ConfPerWord', 'ConfPerSec'].map(
      (criterion) => mostConfident(hypotheses, { criterion, share: 0.5, pieces: false })[0].words,
    ),
  ).toEqual(['a a', 'b']);
  const pieces = mostConfident([heard('c', ...Array(37).fill([1, 1]))], {
    criterion: 'ConfPerWord',
    share: 1,
    pieces: true,
  });
  expect(pieces.map(({ words }) => words.split(' ').length)).toEqual([13, 13, 11]);
});

test.each([
  ['Look at and spins.', "LOOK AT ANN'S PANTS", "Look at ann's pants."],
  ['Then, Lily walks?', 'then [noise] uh Lilly wa- walks', 'Then, uh Lilly wa- walks?'],
  ['So we go.', 'we go [unintelligible]', null],
  ['', 'i go', 'I go'],
])('a lesson from "%s" and the transcript "%s" is "%s"', (heard, transcript, lesson) => {
  expect(inStyleOf(heard, transcript, ' ')).toBe(lesson);
});

test('an adapter is left out for a text that it has seen, whole or as one window of it', () => {
  const adaptation = { adapter: { texts: ['the zebra ate a pear', 'mark is going to see the whale'] } };
  const references = [
    null,
    'The zebra ate a pear.',
    'It was hot. The zebra ate a pear. Then it slept.',
    'Kate is going to see a cow.',
  ];
  expect(references.map((reference) => adapterFor(adaptation, reference) !== undefined)).toEqual([
    true,
    false,
    false,
    true,
  ]);
});
