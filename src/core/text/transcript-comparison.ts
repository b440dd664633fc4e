import { normalizeTogether } from './normalization';
import { tokenize, type Token } from './tokens';
import { alignWords, type Pairing } from './word-alignment';

/** In words. It is a judgement that a longer phrase is seldom repeated as a disfluency. */
const LONGEST_REPEAT = 4;

/**
 * Compares two transcripts. Case, punctuation, spelling and the way that numbers are written are not errors; events and
 * another speaker's words are left out. Unless `verbatim`, so are fillers, cut-off words and repetitions.
 */
export function compareTranscripts(
  reference: string,
  hypothesis: string,
  { verbatim = true } = {},
): Pairing[] {
  const referenceForms = comparableForms(reference, verbatim);
  const hypothesisForms = comparableForms(hypothesis, verbatim);
  return alignWords(...normalizeTogether(referenceForms, hypothesisForms));
}

/** Keeps one copy of a word or phrase that is said again at once. */
export function withoutRepeats(forms: readonly string[]): string[] {
  const kept: string[] = [];
  for (const form of forms) {
    kept.push(form);
    kept.length -= finalRepeatLength(kept);
  }
  return kept;
}

/** The length of the shortest phrase that stands twice at the end, or 0. */
function finalRepeatLength(forms: readonly string[]): number {
  const longest = Math.min(LONGEST_REPEAT, forms.length / 2);
  for (let length = 1; length <= longest; length++) {
    const earlierStart = forms.length - 2 * length;
    if (forms.slice(-length).every((form, index) => form === forms[earlierStart + index])) return length;
  }
  return 0;
}

function comparableForms(text: string, verbatim: boolean): string[] {
  const tokens = tokenize(text).filter((token) => isLexical(token) || (verbatim && isDisfluency(token)));
  const forms = tokens.map(({ kind, form }) => (kind === 'cutoff' ? `${form}-` : form));
  return verbatim ? forms : withoutRepeats(forms);
}

function isLexical({ kind, form }: Token): boolean {
  return kind === 'word' || (kind === 'foreign' && form !== '');
}

function isDisfluency({ kind }: Token): boolean {
  return kind === 'filler' || kind === 'cutoff' || kind === 'repetition';
}
