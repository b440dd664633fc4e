/** The ways in which people write a score as a level, or say that there is none. */
import { lazy } from '../lazy';
import type { ScoreRange } from './scale';

/** The levels of the Common European Framework of Reference count from 1. */
const CEFR_LEVELS = ['A1', 'A2', 'B1', 'B2', 'C1', 'C2'];
export const CEFR_RANGE: ScoreRange = { min: 1, max: CEFR_LEVELS.length };
/** A form may add the level's name, as in `B1 - Intermediate`. */
const CEFR_LEVEL = /^(?<level>[ABC][12]) ?(?<plus>\+)?(?: ?[-–—:(] ?(?!plus|minus)\p{L}{3}\D*)?$/iu;
const BELOW_A1 = /^(A0|(pre|below)[- ]?A1|< ?A1)$/i;

const NUMBER = /(?<score>\d+(?:[.,]\d+)?)/.source;
const WORDS = /(?<words>\p{L}\D*)/u.source;
const NUMBERED_LABELS = [
  `${NUMBER} ?[-–—:.=)] ?${WORDS}`,
  `${NUMBER} ?[(（]${WORDS}[)）]`,
  `${WORDS}[(（]${NUMBER}[)）]`,
  `${NUMBER}(?:st|nd|rd|th) ${WORDS}`,
  `(?:level|band|grade) ?${NUMBER}`,
].map((form) => new RegExp(`^${form}$`, 'iu'));
/** A spreadsheet turns `1/3` into the date `1-Mar`, and in Germany `3.5` into `03. Mai`. */
const DATE_LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt', 'pl', 'sv'];
const monthNames = lazy(() => {
  const firstDays = Array.from({ length: 12 }, (_, month) => new Date(2000, month));
  const formats = DATE_LANGUAGES.flatMap((language) => [
    new Intl.DateTimeFormat(language, { month: 'short' }),
    new Intl.DateTimeFormat(language, { month: 'long' }),
  ]);
  const names = formats.flatMap((format) => firstDays.map((day) => bareWord(format.format(day))));
  // Excel's own short name for March in German.
  return new Set([...names, 'mrz']);
});

const LETTER_CODE = /^([A-Z]{1,4}|[A-Za-z]{1,3}|[A-Za-z][/.][A-Za-z]\.?)$/;
/** These look like letter codes, but may well be scores: numbers in words, and letters typed for 0 and 1. */
const SCORE_IN_LETTERS = /^(inf|zero|one|two|four|five|six|nine|ten|o|l|i{1,3}|iv|vi?)$/i;
const NOT_SCORED_PHRASE =
  /^(absent|missing|blank|silent|silence|inaudible|no (show|speech|response|audio|answer)|off[- ]?(topic|task)|(not|un|non)[- ]?(scored|scorable|scoreable|rated|ratable|rateable)|technical (fault|difficulty|problem)|another language|缺考)$/i;

/** A1 to C2 are 1 to 6. A plus level lies half-way to the next, and Pre-A1 is 0. */
export function parseCefrLevel(text: string): number | undefined {
  if (BELOW_A1.test(text)) return 0;
  const { level, plus } = CEFR_LEVEL.exec(text)?.groups ?? {};
  if (level === undefined) return undefined;
  return CEFR_LEVELS.indexOf(level.toUpperCase()) + 1 + (plus ? 0.5 : 0);
}

/** A label that holds its own score, as forms write them: `2 - Fair`, `Fair (2)`, `Band 6`. */
export function parseNumberedLabel(text: string): number | undefined {
  for (const form of NUMBERED_LABELS) {
    const { score, words = '' } = form.exec(text)?.groups ?? {};
    if (score !== undefined && !monthNames().has(bareWord(words))) return Number(score.replace(',', '.'));
  }
  return undefined;
}

function bareWord(word: string): string {
  return word.toLowerCase().replace(/\.$/, '');
}

/** Such as `TD` for a technical difficulty, or `absent`. */
export function isNotScoredCode(text: string): boolean {
  return (LETTER_CODE.test(text) && !SCORE_IN_LETTERS.test(text)) || NOT_SCORED_PHRASE.test(text);
}
