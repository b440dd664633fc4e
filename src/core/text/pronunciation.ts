import { soundOut, type LetterRules } from './letter-to-sound';
import { WORD_JOIN } from './phones';
import { combineReadings } from './reading-combinations';
import { spellingKey } from './spelling';

/** Word to its pronunciations. Each is phones joined by spaces; a vowel may end in its stress digit. */
export type Dictionary = Readonly<Record<string, readonly string[]>>;

/** The pronunciations of a token's readings, the usual one first. None, when its script cannot be read. */
export type Pronouncer = (readings: readonly string[]) => readonly string[];

export interface EnglishLexicon {
  /** The CMU dictionary, which keys a word's variants as `read`, `read(2)`, `read(3)`. */
  readonly entries: Readonly<Record<string, string>>;
  readonly rules: LetterRules;
}

const VARIANT_SUFFIXES = ['', '(2)', '(3)', '(4)'];
/** Some of the dictionary's entries end in a remark. */
const ENTRY_COMMENT = / #.*/;

// These three are judgements.
/** Each pronunciation of a token is one more path for the aligner to search. */
const MOST_PRONUNCIATIONS = 16;
/** An unknown word of up to this many letters may also be said letter by letter. */
const LONGEST_INITIALISM = 4;
/** Anything of more letters is not a word, and gets no pronunciation. */
const LONGEST_WORD = 40;

const ENDS_IN_SIBILANT = /\b(S|Z|SH|ZH|CH|JH)$/;
const ENDS_VOICELESS = /\b(P|T|K|F|TH)$/;

export function englishPronouncer(lexicon: EnglishLexicon): Pronouncer {
  return (readings) => {
    const byReading = readings.map((reading) => pronounceReading(lexicon, reading));
    // Each reading's usual pronunciation comes before any reading's variants, so that the limit drops no reading.
    const usual = byReading.flatMap((pronunciations) => pronunciations.slice(0, 1));
    const variants = byReading.flatMap((pronunciations) => pronunciations.slice(1));
    const distinct = [...new Set([...usual, ...variants])];
    return distinct.filter(Boolean).slice(0, MOST_PRONUNCIATIONS);
  };
}

/** None for a word that the dictionary lacks in every spelling. */
export function dictionaryPronunciations({ entries }: EnglishLexicon, word: string): string[] {
  const listedSpelling = Object.hasOwn(entries, word) ? word : spellingKey(word);
  return VARIANT_SUFFIXES.map((suffix) => listedSpelling + suffix)
    .filter((key) => Object.hasOwn(entries, key))
    .map((key) => entries[key].replace(ENTRY_COMMENT, ''));
}

function pronounceReading(lexicon: EnglishLexicon, reading: string): string[] {
  const byWord = reading.split(/ +/).map((word) => pronounceWord(lexicon, word));
  return combineReadings(byWord, (head, tail) => (head ? `${head} ${WORD_JOIN} ${tail}` : tail));
}

function pronounceWord(lexicon: EnglishLexicon, word: string): string[] {
  const listed = dictionaryPronunciations(lexicon, word);
  return listed.length > 0 ? listed : guessPronunciations(lexicon, word);
}

/** From the word without its accents or its possessive ending, else from its letters. */
function guessPronunciations(lexicon: EnglishLexicon, word: string): string[] {
  const letters = word.normalize('NFD').replace(/[^a-z]/g, '');
  if (letters === '' || letters.length > LONGEST_WORD) return [];

  const fromStem = word.endsWith("'s")
    ? dictionaryPronunciations(lexicon, letters.slice(0, -1)).map(withPossessiveEnding)
    : dictionaryPronunciations(lexicon, letters);
  if (fromStem.length > 0) return fromStem;

  const hasVowel = /[aeiouy]/.test(letters);
  const asWord = hasVowel ? soundOut(letters, lexicon.rules) : '';
  const mayBeInitialism = letters.length <= LONGEST_INITIALISM || asWord === '';
  const asInitialism = mayBeInitialism ? letterNames(lexicon, letters) : '';
  return [asWord, asInitialism].filter(Boolean);
}

function letterNames(lexicon: EnglishLexicon, letters: string): string {
  // The dictionary's first entry for "a" is the article, not the letter.
  const nameOf = (letter: string): string =>
    letter === 'a' ? 'EY1' : dictionaryPronunciations(lexicon, letter)[0];
  return [...letters].map(nameOf).join(' ');
}

function withPossessiveEnding(phones: string): string {
  if (ENDS_IN_SIBILANT.test(phones)) return `${phones} IH0 Z`;
  return ENDS_VOICELESS.test(phones) ? `${phones} S` : `${phones} Z`;
}
