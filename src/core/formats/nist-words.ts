/** The words of stm and ctm files, as NIST's validators allow them: only letters, hyphens and apostrophes. */
import { withoutAccents } from '../text/spelling';
import { tokenize, type Token } from '../text/tokens';
import { writtenOut } from '../text/written-out';

/** NIST's own ways to write an optional word, a fragment, a backchannel and a letter. */
const NIST_TOKEN = /^(\([a-z'%.-]+\)|-[a-z]+|%bcn?ack|[b-hj-z]\.('?s)?)$/i;

/** The candidate's words in each of some texts that follow one another. Events and marks are left out. */
export function nistWordsOfEach(texts: readonly string[]): string[][] {
  const tokensByText = texts.map(tokenize);
  const wordsOf = writtenOut(tokensByText.flat());
  return tokensByText.map((tokens) => tokens.flatMap((token) => nistWords(token, wordsOf.get(token) ?? [])));
}

function nistWords({ text, kind }: Token, words: readonly string[]): string[] {
  if (kind === 'other-speaker') return [];
  if (NIST_TOKEN.test(text)) return [text];
  return words.map((word) => withoutAccents(kind === 'cutoff' ? `${word}-` : word));
}
