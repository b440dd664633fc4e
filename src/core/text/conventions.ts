import { REPETITION_MARK, tokenize } from './tokens';

export interface ConventionFault {
  readonly from: number;
  readonly to: number;
  readonly message: string;
}

const KNOWN_EVENTS = /^\[(noise|laugh|cough|breath|unintelligible|foreign|other|\/)[\]:]/i;

/** Slips against the transcript conventions that would change how the words are counted. */
export function conventionFaults(text: string): ConventionFault[] {
  let isInside = false;
  return tokenize(text).flatMap(({ text: piece, offset, kind, form }, index, tokens) => {
    const opens = !isInside && piece.startsWith('[') && (form === '' || kind !== 'word');
    const wasInside = isInside || opens;
    isInside = wasInside && !piece.includes(']');
    const message =
      !wasInside && /[[\]]/.test(piece)
        ? 'This bracket has no partner, so it is read as part of a word.'
        : opens && !KNOWN_EVENTS.test(piece)
          ? 'This is read as a noise. The usual marks are [noise], [laugh], [unintelligible], [foreign] and [other].'
          : piece === REPETITION_MARK && tokens[index - 1]?.kind !== 'repetition'
            ? `${REPETITION_MARK} must follow the word that is said again.`
            : !wasInside && /^[(<{]/.test(piece)
              ? 'Only square brackets mark an event. This counts as a spoken word.'
              : null;
    return message ? [{ from: offset, to: offset + piece.length, message }] : [];
  });
}

const LONGEST_UNBROKEN = 2000;

/** A long text with a line break after every few sentences, which is easier to read, and quicker to lay out at each key. */
export function inParagraphs(text: string): string {
  return text.length > LONGEST_UNBROKEN
    ? text.replace(/(.{300,700}?(?:[.?!](?= )|[。？！])|.{700}\S*?(?= |\p{Script=Han})) ?/gu, '$1\n')
    : text;
}
