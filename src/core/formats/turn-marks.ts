/** Captions may mark a change of speaker with `>>` or a dash, and name nobody. Two voices are then taken to alternate. */
import { Refusal } from '../refusal';
import { oneLine, type Label } from './annotation';
import { withSpeakersFromText } from './speaker-names';

const CHEVRONS = />>+\s*/;
/** It starts a line, or a sentence after another. A minus sign does not count. */
const DASH = /^ *[-‐–—](?![-\d]) *|(?<=[.?!。？！]) +[-‐–—] ?(?=[\p{Lu}\p{Lo}])/mu;
const ENDS_SENTENCE = /[.?!。？！]\s*$/;
const QUESTION = /[?？]/;
const VOICES = ['First voice', 'Second voice'];
const QUOTED_CHARACTERS = 40;

interface Piece extends Label {
  readonly isMarked: boolean;
}

/** Each caption's speaker, by the names in the text or else by the marks. Refuses marks that do not tell who speaks. */
export function withSpeakersOfCaptions(file: string, captions: readonly Label[]): Label[] {
  const labels = withSpeakersFromText(captions);
  const mark = [CHEVRONS, DASH].find((candidate) => marksTurns(labels, candidate));
  if (!mark) return labels;

  const piecesByCaption = labels.map((label) => piecesOf(label, mark));
  const pieces = piecesByCaption.flat();
  if (labels.some(({ speaker }) => speaker !== undefined)) {
    throw unclearTurns(file, pieces, 'names some speakers, but only marks other changes of speaker');
  }

  const turns = alternating(pieces);
  if (mark === DASH && !dashesMarkEveryChange(piecesByCaption, turns)) {
    throw unclearTurns(file, pieces, 'has dashes for several speakers, which do not show who says what');
  }
  return turns;
}

/** For a text without times. Dashes there may be a list, so they count only if they start the text and it asks something. */
export function turnsByMarks(whole: Label): Label[] {
  const isDialogue = whole.text.trim().search(DASH) === 0 && QUESTION.test(whole.text);
  const marks = isDialogue ? [CHEVRONS, DASH] : [CHEVRONS];
  const mark = marks.find((candidate) => marksTurns([whole], candidate));
  return mark ? alternating(piecesOf(whole, mark)) : [whole];
}

/** One mark at the very start changes nothing, and one dash within a sentence is punctuation that fell at a line's start. */
function marksTurns(labels: readonly Label[], mark: RegExp): boolean {
  // These close a quotation, or a stretch of fast speech.
  if (mark === CHEVRONS && labels.some(({ text }) => text.includes('<<'))) return false;
  const pieces = labels.flatMap((label) => piecesOf(label, mark));
  return pieces.some(({ isMarked }, index) => {
    if (index === 0 || !isMarked) return false;
    return mark === CHEVRONS || pieces[0].isMarked || startsSentence(pieces[index - 1], pieces[index]);
  });
}

function startsSentence(before: Piece, piece: Piece): boolean {
  return ENDS_SENTENCE.test(before.text) || /^(?!I\b)\p{Lu}/u.test(piece.text);
}

function piecesOf(label: Label, mark: RegExp): Piece[] {
  const pieces = label.text
    .split(mark)
    .map((text, index) => ({ ...label, text: text.trim(), isMarked: index > 0 }));
  // Where each word has a caption, a mark has one of its own.
  return pieces.filter(({ text, isMarked }) => isMarked || text !== '');
}

function alternating(pieces: readonly Piece[]): Label[] {
  let voice = 0;
  const turns: Label[] = [];
  for (const { start, end, text, isMarked } of pieces) {
    if (isMarked && turns.length > 0) voice = 1 - voice;
    if (text !== '') turns.push({ start, end, text, speaker: VOICES[voice] });
  }
  return turns;
}

/**
 * Subtitlers put dashes only in a caption that two people share, and leave the changes between captions unmarked. So
 * in such a file every caption needs a dash, and the questions must all fall to one voice.
 */
function dashesMarkEveryChange(piecesByCaption: readonly Piece[][], turns: readonly Label[]): boolean {
  if (piecesByCaption.every((pieces) => pieces.length <= 1)) return true;
  const askers = new Set(turns.filter(({ text }) => QUESTION.test(text)).map(({ speaker }) => speaker));
  return askers.size <= 1 && piecesByCaption.slice(1).every((pieces) => pieces[0]?.isMarked ?? true);
}

function unclearTurns(file: string, pieces: readonly Piece[], cause: string): Refusal {
  const marked = pieces.find(({ isMarked, text }) => isMarked && text !== '');
  const example = oneLine(marked?.text ?? '').slice(0, QUOTED_CHARACTERS);
  return new Refusal(
    `${file} ${cause}, as before "${example}". Start each turn with a name, such as "Examiner:" or "Candidate:", in place of the mark.`,
  );
}
