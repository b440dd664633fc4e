/** Makes two texts alike wherever they write the same speech in different ways. */
import { groupBy } from '../collections';
import { toSimplified } from './chinese-script';
import { mandarinNumberReadings } from './mandarin-numbers';
import { readingsInContext } from './readings-in-context';
import { spellingKey } from './spelling';
import type { Phrase } from './word-alignment';

/** The ways to say one token, the usual one first. Each is words, or Chinese characters, joined by spaces. */
type Readings = readonly string[];

const CHINESE_CHARACTER = /\p{Script=Han}/u;

/** Words that are written whole or in parts. Letters, as in "U S A", need no entry. */
const WORDS_IN_PARTS = new Map([
  ['alright', 'all right'],
  ['anymore', 'any more'],
  ['cannot', 'can not'],
  ['cellphone', 'cell phone'],
  ['email', 'e mail'],
  ['emails', 'e mails'],
  ['healthcare', 'health care'],
  ['okay', 'o k'],
  ['online', 'on line'],
  ['percent', 'per cent'],
  ['smartphone', 'smart phone'],
  ['website', 'web site'],
  ['wifi', 'wi fi'],
]);
/** In letters. A judgement: a longer word is seldom an initialism. */
const LONGEST_INITIALISM = 5;

/**
 * Spells out the numbers and abbreviations in two lists of forms. Each becomes a choice of readings, so that it can take
 * the one that the other text used. A word with several spellings takes the first that is met.
 */
export function normalizeTogether(
  reference: readonly string[],
  hypothesis: readonly string[],
): [reference: Phrase[], hypothesis: Phrase[]] {
  const isChinese = [...reference, ...hypothesis].some((form) => CHINESE_CHARACTER.test(form));
  const respell = speller();
  const [first, second] = [reference, hypothesis].map((forms) =>
    readingsOf(forms, isChinese).map((readings) => readings.map(respell)),
  );
  return [phrasesOf(first, second), phrasesOf(second, first)];
}

/** A cut-off word, and a form that cannot be read, stand for themselves. */
function readingsOf(forms: readonly string[], isChinese: boolean): Readings[] {
  const all = isChinese ? forms.map(mandarinReadings) : readingsInContext(forms);
  return forms.map((form, index) => (form.endsWith('-') || !all[index][0] ? [form] : all[index]));
}

function mandarinReadings(form: string): string[] {
  return mandarinNumberReadings(form).map((reading) => [...reading].join(' '));
}

/** Gives a function that remembers the first spelling of each word, and writes the word so from then on. */
function speller(): (reading: string) => string {
  const byKey = new Map<string, string>();
  const byWord = new Map<string, string>();

  function respellWord(word: string): string {
    const known = byWord.get(word);
    if (known !== undefined) return known;
    const key = CHINESE_CHARACTER.test(word) ? toSimplified(word).replace('〇', '零') : spellingKey(word);
    const spelling = byKey.get(key) ?? word;
    byKey.set(key, spelling);
    byWord.set(word, spelling);
    return spelling;
  }
  return (reading) => reading.split(/ +/).map(respellWord).join(' ');
}

/** Where both texts have a token equally often, it is read in the usual way, so that the count of words is the usual one. */
function phrasesOf(text: readonly Readings[], other: readonly Readings[]): Phrase[] {
  const ownTokens = groupBy(text, String);
  const otherTokens = groupBy(other, String);
  const otherWords = new Set(other.flat());
  const otherText = ` ${other.map(([usual]) => usual).join(' ')} `;

  return text.flatMap((readings): Phrase[] => {
    const isShared = ownTokens.get(String(readings))?.length === otherTokens.get(String(readings))?.length;
    if (isShared) return readings[0].split(' ');

    const whole = readings
      .map((reading) => reading.replaceAll(' ', ''))
      .filter((word) => otherWords.has(word));
    const inParts = readings.map(partsOf).filter((parts) => parts && otherText.includes(` ${parts} `));
    const choices = [...new Set([...readings, ...whole, ...inParts])].map((reading) => reading.split(' '));
    return choices.length === 1 ? choices[0] : [{ choices }];
  });
}

/** The other way to write a word that is also written in parts, or letter by letter. Empty if there is none. */
function partsOf(word: string): string {
  const mayBeInitialism = word.length <= LONGEST_INITIALISM && /^[a-z]+$/.test(word);
  return WORDS_IN_PARTS.get(word) ?? (mayBeInitialism ? [...word].join(' ') : '');
}
