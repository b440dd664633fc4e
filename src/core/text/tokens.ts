/**
 * Transcript conventions:
 *
 *   uh, um, ah                 a filler
 *   wh-                        a cut-off word
 *   I [/] I think              the word before `[/]` is said again
 *   [unintelligible]           the candidate's speech that cannot be made out
 *   [foreign], [foreign: …]    the candidate's speech in another language
 *   [other], [other: …]        another speaker
 *   [noise], [laugh], […]      any other event
 *   |                          an utterance break
 *
 * Only a `word` is vocabulary. A `mark` is anything with no sound: `[/]`, `|` or lone punctuation.
 */
export type TokenKind =
  | 'word'
  | 'repetition'
  | 'filler'
  | 'cutoff'
  | 'unintelligible'
  | 'foreign'
  | 'other-speaker'
  | 'event'
  | 'mark';

/** One word of a text, or one Chinese character, with its punctuation. */
export interface Token {
  /** As written. */
  readonly text: string;
  /** Where it starts in the text, in UTF-16 units. */
  readonly offset: number;
  readonly kind: TokenKind;
  /** Lower case, without surrounding punctuation or brackets. Empty where no words are written. */
  readonly form: string;
}

export const UTTERANCE_BREAK = '|';
export const REPETITION_MARK = '[/]';

const BRACKET_KINDS = new Map<string, TokenKind>([
  ['/', 'mark'],
  ['unintelligible', 'unintelligible'],
  ['foreign', 'foreign'],
  ['other', 'other-speaker'],
]);
const BRACKETED_KINDS: readonly TokenKind[] = ['unintelligible', 'foreign', 'other-speaker', 'event'];
const FILLER = /^(u+h+|u+h*m+|e+r+m+|er|a+h+|e+h+|hm+|m{2,}|呃|嗯)$/;

/** `[noise]`, or the `[other:` that opens a longer bracket, with any punctuation after it. */
const BRACKET_PIECE = /\[[^\s\]]*\]?[\p{Po}]*(?=\s|$)/u;
/** One character, with any opening punctuation before it and any other punctuation after it. */
const CHINESE_PIECE = /[\p{Ps}\p{Pi}]*\p{Script=Han}[\p{Po}\p{Pe}\p{Pf}\p{Pd}]*/u;
const OTHER_PIECE = /[^\s\p{Script=Han}]+/u;
const PIECE = new RegExp(`${BRACKET_PIECE.source}|${CHINESE_PIECE.source}|${OTHER_PIECE.source}`, 'gu');
/** The places inside a piece where punctuation joins two words that a space should have parted. */
const WORD_JOINT = new RegExp(
  [
    // A dash or an ellipsis, but not the dash of a range of numbers.
    /(?<=[\p{L}\p{N}]\p{P}{0,3}(?:—|―|--|…|\.\.))(?=["“‘(]?[\p{L}\p{N}$€£¥])/u,
    /(?<=\p{L}–)(?=[\p{L}\p{N}])|(?<=\p{N}–)(?=\p{L})/u,
    // A comma or the like, but not within a number or a time.
    /(?<=\p{L}[,;:!?，；：！？。、])(?=[\p{L}\p{N}$€£¥])|(?<=\p{N}[,;!?])(?=\p{L})/u,
    // A full stop or a slash between words, but not that of "U.S.A.", "Ph.D" or "km/h".
    /(?<=[\p{L}\p{N}']{2}\.)(?=\p{L}{2}|[IA](?![.\p{L}]))|(?<=\p{L}{2}\/)(?=\p{L}{2})/u,
  ]
    .map(({ source }) => source)
    .join('|'),
  'u',
);
/** An address is one word, whatever its punctuation. */
const ADDRESS = /@|:\/\/|^www\.|\.(com|org|net|edu|gov|co\.\p{L}{2})\b/u;
/** From the first letter, digit or spoken sign to the last. */
const FORM = /(?:[$€£¥&]|[-.](?=\d)|[\p{L}\p{N}])(?:.*[\p{L}\p{M}\p{N}%$€£¥°])?/u;

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let bracketKind: TokenKind | undefined;
  for (const { piece, offset } of piecesOf(text)) {
    // A bracket that is never closed is ordinary text, so that a slip cannot hide the rest of a transcript.
    const opens = !bracketKind && piece.startsWith('[') && isClosed(text, offset);
    if (opens) bracketKind = kindOpenedBy(piece);
    const form = opens || bracketKind === 'event' ? '' : formOf(piece);
    if (piece === REPETITION_MARK) markRepeated(tokens);
    tokens.push({ text: piece, offset, kind: bracketKind ?? plainKind(piece, form), form });
    if (piece.includes(']')) bracketKind = undefined;
  }
  return tokens;
}

function* piecesOf(text: string): Generator<{ piece: string; offset: number }> {
  for (const { 0: run, index } of text.matchAll(PIECE)) {
    const isWhole = run.startsWith('[') || ADDRESS.test(run);
    let offset = index;
    for (const piece of isWhole ? [run] : run.split(WORD_JOINT)) {
      yield { piece, offset };
      offset += piece.length;
    }
  }
}

/** The tokens of each square bracket as one group, and every other token as a group of its own. */
export function groupBrackets<Item extends Pick<Token, 'text' | 'kind'>>(tokens: readonly Item[]): Item[][] {
  const groups: Item[][] = [];
  let isOpen = false;
  for (const token of tokens) {
    if (isOpen) groups[groups.length - 1].push(token);
    else groups.push([token]);
    isOpen = BRACKETED_KINDS.includes(token.kind) && !token.text.includes(']');
  }
  return groups;
}

/** The text of some tokens, with a space between them except in Chinese. */
export function joinTokens(tokens: readonly Pick<Token, 'text'>[]): string {
  const spaced = tokens.map(({ text }) => text).join(' ');
  return spaced.replace(/(?<=\p{Script=Han}\p{P}?) (?=\p{Script=Han})/gu, '');
}

/** The forms of a text's words, without fillers, events and the like. */
export function wordForms(text: string): string[] {
  return tokenize(text).flatMap(({ kind, form }) => (kind === 'word' ? [form] : []));
}

/** Keeps signs that are spoken, as in `$15`, `20%` and `-3`. */
export function formOf(text: string): string {
  const plain = text
    // Without the hyphen, 2½ would become 21/2.
    .replace(/(?<=\d)(?=[¼-¾⅐-⅞])/, '-')
    .normalize('NFKC')
    .replaceAll('⁄', '/')
    .toLowerCase()
    .replace(/[‘’ʼ`]/g, "'");
  return FORM.exec(plain)?.[0] ?? '';
}

function kindOpenedBy(piece: string): TokenKind {
  const [, name] = piece.toLowerCase().split(/[[\]:]/);
  return BRACKET_KINDS.get(name) ?? 'event';
}

function plainKind(piece: string, form: string): TokenKind {
  if (form === '') return 'mark';
  if (FILLER.test(form)) return 'filler';
  return /\p{L}-[,.]*$/u.test(piece) ? 'cutoff' : 'word';
}

function isClosed(text: string, offset: number): boolean {
  const bracket = /[[\]]/g;
  bracket.lastIndex = offset + 1;
  return bracket.exec(text)?.[0] === ']';
}

function markRepeated(tokens: Token[]): void {
  const last = tokens.at(-1);
  if (last?.kind === 'word') tokens[tokens.length - 1] = { ...last, kind: 'repetition' };
}

export function capitalized(form: string): string {
  return form.charAt(0).toUpperCase() + form.slice(1);
}

/** Whether a word is written with a capital even if it is not a name. */
export function takesCapital(form: string, isFirst: boolean): boolean {
  return isFirst || /^i('|$)/.test(form);
}
