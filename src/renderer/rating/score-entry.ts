/**
 * Score entry, as a state machine. Each trait has a text, which is on screen, and its score is that text if it is a
 * point of the scale. Nothing here knows the time, so the same keys give the same scores however slowly they come.
 */
import type { Scores, Trait } from '../../core/rating/rubric';
import { describeRange, describeScale, scalePoints, type Scale } from '../../core/rating/scale';

export interface ScoreEntry {
  /** What stands in each trait's box. */
  readonly texts: readonly string[];
  /** The trait that a new score goes to. */
  readonly marked: number;
  /** The trait that the last key went to. Null once the rater has moved on, so that the next key starts afresh. */
  readonly typedInto: number | null;
}

export type EntryEvent =
  /** A digit, a decimal mark or a minus sign. */
  | { readonly kind: 'character'; readonly character: string }
  | { readonly kind: 'backspace' }
  | { readonly kind: 'clear' }
  /** Ends the score that is being typed, and marks the trait after it. */
  | { readonly kind: 'finish' }
  | { readonly kind: 'move'; readonly by: 1 | -1 }
  | { readonly kind: 'mark'; readonly trait: number }
  /** A click on a point of the scale. */
  | { readonly kind: 'choose'; readonly trait: number; readonly score: number }
  /** The box was changed in some other way, as by pasting. */
  | { readonly kind: 'replace'; readonly trait: number; readonly text: string };

const SINGLE_DIGIT = /^-?\d$/;
const DECIMAL_NUMBER = /^-?(\d+|\d*\.\d+)$/;

/** The first trait that has no score is marked. */
export function openEntry(traits: readonly Trait[], scores: Scores): ScoreEntry {
  const texts = traits.map(({ name }) => textOfScore(scores, name));
  return { texts, marked: Math.max(0, texts.indexOf('')), typedInto: null };
}

export function applyEvent(traits: readonly Trait[], entry: ScoreEntry, event: EntryEvent): ScoreEntry {
  const current = entry.typedInto ?? entry.marked;
  switch (event.kind) {
    case 'character':
      return typeCharacter(traits, entry, event.character);
    case 'backspace':
      return withText(entry, current, entry.typedInto === null ? '' : entry.texts[current].slice(0, -1));
    case 'clear':
      return mark(withText(entry, current, ''), current);
    case 'finish':
      return mark(entry, traitAfter(traits, current));
    case 'move':
      return mark(entry, (entry.marked + event.by + traits.length) % traits.length);
    case 'mark':
      return mark(entry, event.trait);
    case 'choose':
      return mark(withText(entry, event.trait, String(event.score)), traitAfter(traits, event.trait));
    case 'replace':
      return withText(entry, event.trait, event.text);
  }
}

/**
 * On a scale of single digits, a score is one key and the mark moves on. A decimal mark still belongs to the digit
 * before it, so that 3.5 is seen, and refused, as 3.5. On any other scale only the rater says where a score ends.
 */
function typeCharacter(traits: readonly Trait[], entry: ScoreEntry, character: string): ScoreEntry {
  const isDecimalMark = character === '.' || character === ',';
  const trait = isDecimalMark ? (entry.typedInto ?? entry.marked) : entry.marked;
  const text = trait === entry.typedInto ? entry.texts[trait] + character : character;
  const typed = withText(entry, trait, text);

  const { scale } = traits[trait];
  const isWholeScore = takesOneKey(scale) && SINGLE_DIGIT.test(text) && readScore(text, scale) !== null;
  return isWholeScore ? { ...typed, marked: traitAfter(traits, trait) } : typed;
}

function withText({ texts }: ScoreEntry, trait: number, text: string): ScoreEntry {
  return { texts: texts.with(trait, text), marked: trait, typedInto: trait };
}

function mark({ texts }: ScoreEntry, trait: number): ScoreEntry {
  return { texts, marked: trait, typedInto: null };
}

function traitAfter(traits: readonly Trait[], trait: number): number {
  return Math.min(traits.length - 1, trait + 1);
}

export function takesOneKey(scale: Scale): boolean {
  return scalePoints(scale).every((point) => SINGLE_DIGIT.test(String(point)));
}

/** The point of the scale that a text spells, if there is one. Nothing is rounded or clamped. */
function readScore(text: string, scale: Scale): number | null {
  const spelling = plainSpelling(text);
  if (!DECIMAL_NUMBER.test(spelling)) return null;
  return scalePoints(scale).find((point) => point === Number(spelling)) ?? null;
}

/** With a decimal point, and without the full-width digits that Chinese and Japanese keyboards type. */
function plainSpelling(text: string): string {
  return text.normalize('NFKC').trim().replace(',', '.');
}

function textOfScore(scores: Scores, trait: string): string {
  return Object.hasOwn(scores, trait) ? String(scores[trait]) : '';
}

/** A trait whose text is no point of its scale has no score. */
export function scoresOf(traits: readonly Trait[], { texts }: ScoreEntry): Scores {
  const scores = traits.map(({ name, scale }, index) => [name, readScore(texts[index], scale)] as const);
  return Object.fromEntries(scores.filter((pair): pair is [string, number] => pair[1] !== null));
}

/** Where the form's scores have changed by some other way than typing, the boxes show them. */
export function showingScores(traits: readonly Trait[], entry: ScoreEntry, scores: Scores): ScoreEntry {
  const typed = scoresOf(traits, entry);
  const isInStep = traits.every(({ name }) => textOfScore(typed, name) === textOfScore(scores, name));
  return isInStep ? entry : openEntry(traits, scores);
}

/** The first trait that still needs a score, or null if the rating is complete. */
export function firstUnscored(traits: readonly Trait[], { texts }: ScoreEntry): number | null {
  const index = traits.findIndex(({ scale }, trait) => readScore(texts[trait], scale) === null);
  return index === -1 ? null : index;
}

/** Why a trait's text is refused. The start of a score, such as the 2. of 2.5, is not refused while it is typed. */
export function refusalOf(traits: readonly Trait[], entry: ScoreEntry, trait: number): string | null {
  const text = entry.texts[trait];
  const { scale } = traits[trait];
  if (text === '' || readScore(text, scale) !== null) return null;

  const spelling = plainSpelling(text).replace(/^(-?)\./, '$10.');
  const startsPoint = scalePoints(scale).some((point) => `${point}.`.startsWith(spelling));
  if (startsPoint && trait === entry.typedInto) return null;
  return `${text} is not on this scale, which is ${describePoints(scale)}.`;
}

export function describePoints(scale: Scale): string {
  return scale.step === 1 ? describeRange(scale) : describeScale(scale);
}
