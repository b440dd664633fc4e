import { capitalized, takesCapital, tokenize, type Token } from '../text/tokens';
import { alignWords } from '../text/word-alignment';

const WRITTEN: readonly Token['kind'][] = ['word', 'filler', 'repetition', 'cutoff'];

/**
 * A transcript as the recogniser would have written it, had it been right. Where the two agree, it keeps the recogniser's
 * capitals and punctuation, so that training corrects the words and leaves the style. Null if some speech has no words.
 */
export function inStyleOf(heard: string, transcript: string, separator: string): string | null {
  const tokens = tokenize(transcript).filter(({ kind }) => kind !== 'mark' && kind !== 'event');
  if (tokens.length === 0 || tokens.some(({ kind }) => !WRITTEN.includes(kind))) return null;
  const own = tokenize(heard).filter(({ kind }) => WRITTEN.includes(kind));
  const hasCase = /\p{Ll}/u.test(transcript);
  let [said, written] = [0, 0];
  const words = alignWords(
    tokens.map(({ form }) => form),
    own.map(({ form }) => form),
  ).flatMap(({ kind, reference, hypothesis }) => {
    const [right, rival] = [
      reference === null ? null : tokens[said++],
      hypothesis === null ? null : own[written++],
    ];
    if (!right) return [];
    if (kind === 'correct') return [String(rival?.text)];
    const isCapital = takesCapital(right.form, said === 1) || (hasCase && /^\p{Lu}/u.test(right.text));
    const word = isCapital ? capitalized(right.form) : right.form;
    return [right.kind === 'cutoff' ? `${word}-` : word];
  });
  const ending = /[.?!。？！]$/.exec(heard)?.[0] ?? '';
  return words
    .join(separator)
    .replace(/^\p{Ll}/u, (letter) => letter.toUpperCase())
    .replace(/\p{Po}*$/u, ending);
}
