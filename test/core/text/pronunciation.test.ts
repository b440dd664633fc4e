import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dictionary } from 'cmu-pronouncing-dictionary';
import { expect, test } from 'vitest';
import { englishPronouncer } from '../../../src/core/text/pronunciation';
import { spokenForms } from '../../../src/core/text/spoken-form';
import { APP_FOLDER } from '../../support/earmark';

const rules = JSON.parse(readFileSync(join(APP_FOLDER, 'models', 'letter-to-sound.json'), 'utf8'));
const pronounceReadings = englishPronouncer({ entries: dictionary, rules });
const pronounce = (form) => pronounceReadings(spokenForms(form));

test("a word has the dictionary's variants", () => {
  expect(pronounce('read')).toEqual(['R EH1 D', 'R IY1 D']);
});

test('the words of a number have room for a pause between them', () => {
  expect(pronounce('42')[0]).toBe('F AO1 R T IY0 | T UW1');
});

test.each([
  ["zebra's", 'Z'],
  ["carrot's", 'S'],
  ["cabbage's", 'IH0 Z'],
])('%s is its stem and then %s', (word, ending) => {
  const [stem] = pronounce(word.slice(0, -2));
  expect(pronounce(word)[0]).toBe(`${stem} ${ending}`);
});

test('an unknown word is sounded out, and one without vowels is spelled', () => {
  expect(pronounce('blimpting')).toEqual([expect.stringMatching(/^B L IH\d M P T IH\d NG$/)]);
  expect(pronounce('bdq')).toEqual(['B IY1 D IY1 K Y UW1']);
});

test('accents are ignored, and another script has no pronunciation', () => {
  expect(pronounce('café')).toEqual(pronounce('cafe'));
  expect(pronounce('да')).toEqual([]);
});
