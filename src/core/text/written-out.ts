/** For the formats that allow only words as they are said: no punctuation, digits or signs. */
import { mandarinNumberReadings } from './mandarin-numbers';
import { readingsInContext } from './readings-in-context';
import type { Token } from './tokens';

const PLAIN_FORM = /^[\p{L}\p{M}'-]+$/u;

/** For each token, its words. A plain word keeps its case, and anything else is given its usual reading. */
export function writtenOut(tokens: readonly Token[]): Map<Token, string[]> {
  const forms = tokens.map(({ form }) => form);
  const isChinese = forms.some((form) => /\p{Script=Han}/u.test(form));
  const readings = readingsInContext(forms);
  const words = tokens.map(({ text, form }, index) => {
    const [usual = ''] = readings[index];
    // The "million" of "$2 million" is plain, but takes the currency's name after it.
    if (PLAIN_FORM.test(form) && !usual.startsWith(`${form} `)) return [plainWord(text, form)];
    const inMandarin = isChinese ? mandarinNumberReadings(form)[0] : undefined;
    return inMandarin ? [...inMandarin] : usual.split(' ').filter(Boolean);
  });
  return new Map(tokens.map((token, index) => [token, words[index]]));
}

function plainWord(text: string, form: string): string {
  const plain = text.normalize('NFKC').replace(/[‘’ʼ`]/g, "'");
  const start = plain.toLowerCase().indexOf(form);
  return start < 0 ? form : plain.slice(start, start + form.length);
}
