/** Captions are cut up for a screen: they show lines again as they roll, or show a word piece by piece. This undoes both. */
import { oneLine, type Label } from './annotation';

export interface Cue extends Label {
  /** Its text with the tags. */
  readonly markup: string;
}

/** In seconds. A cue that starts this soon after another ends replaces it on the screen. */
const ADJOINING_SECONDS = 0.1;
const SEVERAL_WORDS = / |\p{Script=Han}{3}/u;
/** Punctuation, and the endings that a recogniser's vocabulary keeps apart. */
const WORD_ENDING = /^(?:[.,?!;:。，？！]+|['’](?:s|re|ve|ll|d|m|t)|n['’]t)$/i;

/** People repeat themselves too, so text is dropped only from a file in which most cues show earlier text again. */
export function withoutRepeatedLines(cues: readonly Cue[]): Label[] {
  const repeats = cues.map((cue, index) => (index > 0 ? repeatedText(cues[index - 1], cue) : ''));
  const showsAgain = cues.filter(
    (cue, index) => SEVERAL_WORDS.test(repeats[index]) && cue.markup !== cues[index - 1].markup,
  );
  const isTelling = showsAgain.length > 1 || showsAgain.some(({ text }) => text.includes('\n'));
  const isRolling = isTelling && 2 * repeats.filter(Boolean).length >= cues.length - 1;

  const labels: Label[] = [];
  cues.forEach(({ start, end, text, speaker }, index) => {
    const repeat = isRolling ? repeats[index] : '';
    const newText = repeat ? oneLine(text).slice(repeat.length).trim() : text;
    const last = repeat && !newText ? labels.pop() : undefined;
    labels.push(last ? { ...last, end } : { start, end, text: newText, speaker });
  });
  return labels;
}

/**
 * Where each cue holds one token of a recogniser, a token that starts a word has a space before it, and the rest are
 * joined to it. If those spaces were lost, only endings can be told.
 */
export function withWholeWords(labels: readonly Label[]): Label[] {
  const pieces = labels.filter(({ text }) => text.trim() !== '');
  const isTokenByToken = pieces.every(({ text }) => !/\s/.test(text.trim()));
  const hasSpaces = pieces.slice(1).some(({ text }) => text.startsWith(' '));
  const continuesWord = ({ text }: Label): boolean =>
    isTokenByToken && (WORD_ENDING.test(text) || (hasSpaces && /^[^ [\p{Script=Han}]/u.test(text)));

  const words: Label[] = [];
  for (const piece of pieces) {
    const start = continuesWord(piece) ? words.pop() : undefined;
    words.push(start ? { ...start, end: piece.end, text: start.text + piece.text } : piece);
  }
  return words.map((word) => ({ ...word, text: word.text.replace(/^ +/gm, '').trim() }));
}

/** The last lines of the cue before, as one line, if this cue starts with them. */
function repeatedText(previous: Label, cue: Label): string {
  if (cue.start - previous.end > ADJOINING_SECONDS || cue.speaker !== previous.speaker) return '';
  const lines = previous.text.split('\n');
  const text = `${oneLine(cue.text)} `;
  const tails = lines.map((_, index) => oneLine(lines.slice(index).join(' ')));
  return tails.find((tail) => tail !== '' && text.startsWith(`${tail} `)) ?? '';
}
