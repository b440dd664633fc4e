/** speechocean762's ratings of single phones, and how they fall on the phones of Earmark's own dictionary. */
import { mean } from '../../src/core/summary';
import { basePhone } from '../../src/core/text/phones';
import { alignWords } from '../../src/core/text/word-alignment';

/** What one expert expected, and how well it was said: 1 if right, ½ if heavily accented, 0 if wrong or missing. */
export interface RatedPhone {
  readonly phone: string;
  readonly score: number;
}

/** The corpus's own symbols, in the CMU dictionary's. Some stand for two of those. */
const CMU_PHONES: Readonly<Record<string, readonly string[]>> = {
  AX: ['AH'],
  AXR: ['ER'],
  EE: ['ER'],
  OO: ['AA'],
  AR: ['EH', 'R'],
  IR: ['IH', 'R'],
  UR: ['UH', 'R'],
  TS: ['T', 'S'],
  DZ: ['D', 'Z'],
  TR: ['T', 'R'],
  DR: ['D', 'R'],
};
const SCORE_AFTER_BRACKET: Readonly<Record<string, number>> = { '{': 0.5, '}': 1, '(': 0, ')': 1 };
const INSERTED_PHONES = /\[[^\]]*\]/g;

/** Reads such a cell as `K {AO} (L) [AX]`. Inserted phones are left out, since nothing was expected there. */
export function parseRatedPhones(cell: string): RatedPhone[] {
  const rated: RatedPhone[] = [];
  let score = 1;
  for (const [symbol] of cell.replace(INSERTED_PHONES, '').matchAll(/[A-Z]+|[(){}]/g)) {
    if (symbol in SCORE_AFTER_BRACKET) score = SCORE_AFTER_BRACKET[symbol];
    else for (const phone of CMU_PHONES[symbol] ?? [symbol]) rated.push({ phone, score });
  }
  return rated;
}

/** For each of a word's phones, the mean of the experts who expected a phone there. Null if none did. */
export function expertPhoneScores(
  phones: readonly string[],
  experts: readonly (readonly RatedPhone[])[],
): (number | null)[] {
  const byExpert = experts.map((rated) => pairedScores(phones, rated));
  return phones.map((_, index) => {
    const scores = byExpert.flatMap((paired) => paired[index] ?? []);
    return scores.length > 0 ? mean(scores) : null;
  });
}

function pairedScores(phones: readonly string[], rated: readonly RatedPhone[]): (number | null)[] {
  const expected = rated.map(({ phone }) => phone);
  const scores: (number | null)[] = [];
  let position = 0;
  for (const { reference, hypothesis } of alignWords(phones.map(basePhone), expected)) {
    if (reference !== null) scores.push(hypothesis === null ? null : rated[position].score);
    if (hypothesis !== null) position++;
  }
  return scores;
}
