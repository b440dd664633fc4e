import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ExpectedToken } from '../../core/alignment/inputs';
import type { WordOverride } from '../../core/alignment/timeline';
import { toSimplified } from '../../core/text/chinese-script';
import type { LanguageCode } from '../../core/text/language';
import { joinSyllables, syllablePhones, withSandhi, type Syllable } from '../../core/text/mandarin';
import { mandarinNumberReadings } from '../../core/text/mandarin-numbers';
import { dictionaryPronunciations, englishPronouncer, type Dictionary } from '../../core/text/pronunciation';
import { readingsInContext } from '../../core/text/readings-in-context';
import type { Token } from '../../core/text/tokens';

/** A language's pronunciation lexicon, with grapheme-to-phoneme rules for the words that it lacks. */
export interface Lexicon {
  /** For each token, its pronunciations in this context, the usual one first. */
  pronounce(tokens: readonly Token[]): (readonly string[])[];
  /** False where the pronunciation is only a proposal. */
  knows(form: string): boolean;
  /** Puts a recogniser's text into the script that the project uses. */
  standardize(text: string): string;
}

/** The dictionaries are large, so each loader imports its own. */
const LOADERS: Record<LanguageCode, (appFolder: string) => Promise<Lexicon>> = {
  en: loadEnglish,
  zh: loadMandarin,
};

const ONE_CHINESE_CHARACTER = /^\p{Script=Han}$/u;
const CHINESE_OR_NUMBER = /^[\p{Script=Han}\d.%:/$€£¥]+$/u;

export function loadLexicon(appFolder: string, language: LanguageCode): Promise<Lexicon> {
  return LOADERS[language](appFolder);
}

/** A project's own entries replace the built-in ones. */
export function withDictionary(lexicon: Lexicon, dictionary: Dictionary): Lexicon {
  const hasEntry = (form: string): boolean => Object.hasOwn(dictionary, form);
  return {
    ...lexicon,
    knows: (form) => hasEntry(form) || lexicon.knows(form),
    pronounce(tokens) {
      const builtIn = lexicon.pronounce(tokens);
      return tokens.map(({ form }, index) => (hasEntry(form) ? dictionary[form] : builtIn[index]));
    },
  };
}

/** Tokens as the aligner takes them, with any times that were set by hand. */
export function withPronunciations(
  lexicon: Lexicon,
  tokens: readonly Token[],
  overrides: readonly WordOverride[] = [],
): ExpectedToken[] {
  const pinnedTimes = new Map(overrides.map(({ index, time }) => [index, time]));
  const pronunciations = lexicon.pronounce(tokens);
  return tokens.map((token, index) => ({
    token,
    pronunciations: pronunciations[index],
    pinned: pinnedTimes.get(index),
  }));
}

async function loadEnglish(appFolder: string): Promise<Lexicon> {
  const { dictionary: entries } = await import('cmu-pronouncing-dictionary');
  const rules = JSON.parse(readFileSync(join(appFolder, 'models', 'letter-to-sound.json'), 'utf8'));
  const english = { entries, rules };
  const pronounce = englishPronouncer(english);
  const isListed = (word: string): boolean => dictionaryPronunciations(english, word).length > 0;
  return {
    pronounce: (tokens) => readingsInContext(tokens.map(({ form }) => form)).map(pronounce),
    knows: (form) => /\d/.test(form) || form.split('-').every(isListed),
    standardize: (text) => text,
  };
}

async function loadMandarin(): Promise<Lexicon> {
  const { pinyin } = await import('pinyin-pro');

  function syllablesOf(text: string): Syllable[] {
    const readings = pinyin(text, { type: 'all', toneType: 'none' });
    const syllables = readings.map(({ origin, initial, final, num, isZh }) => ({
      character: origin,
      initial,
      // A syllabic nasal, such as 嗯, comes with no final.
      final: isZh ? final || 'en' : '',
      tone: num,
    }));
    return withSandhi(syllables);
  }

  function pronounce(tokens: readonly Token[]): string[][] {
    // A character's reading depends on its neighbours. Any other token becomes a stop, which ends the context
    // and keeps the syllables in step with the tokens.
    const characters = tokens.map(({ form }) =>
      ONE_CHINESE_CHARACTER.test(form) ? toSimplified(form) : '.',
    );
    const syllables = syllablesOf(characters.join(''));
    return tokens.map(({ form }, index) => {
      if (syllables[index]?.final) return [syllablePhones(syllables[index])];
      return mandarinNumberReadings(form).map((reading) => joinSyllables(syllablesOf(reading)));
    });
  }

  return { pronounce, knows: (form) => CHINESE_OR_NUMBER.test(form), standardize: toSimplified };
}
