/** From the marks on a main line of CHAT, TalkBank's format, to Earmark's conventions. */
import { REPETITION_MARK } from './tokens';

/** Marks that only CHAT has: `&-um`, `[//]`, `<a b> [/]`, `(.)` and `+...`. */
const CHAT_SIGN = /(?:^|\s)(?:&[-+=~]\p{L}|\[\/[/-]\/?\]|\(\.{1,3}\)|\+(?:\.\.\.|\/\.))|> ?\[\/\]/u;

/** A word, or some words in angle brackets, and then any codes that apply to them. */
const SCOPE =
  /(?:<(?<group>(?:[^<>[\]]|\[[^[\]]*\]|<[^<>[\]]*>)*)>|(?<word>[^\s<>[\]]+))?(?<codes>(?:\s*\[[^[\]]*\])*)/gu;
const CODE = /\[[^[\]]*\]/g;
/** What came before was taken back: corrected, reworded or given up. */
const RETRACING = /^\[\/(?:\/\/?|-|\?)?\]$/;
/** Earmark's own marks pass through. */
const EARMARK_MARK = /^\[[a-z][^=]/i;
/** A greater count in `[x 3]` is a slip. */
const MOST_REPEATS = 50;

/** The first that matches a whole word gives its replacement. */
const WORD_RULES: readonly (readonly [pattern: RegExp, replacement: string])[] = [
  // Pauses, words that were not said, and the linkers between utterances
  [/^(\([\d:.]*\.\d*\)|0\p{L}*|\+[<^,+"≈≋]|[‡„]|&[{}].*)$/u, ''],
  [/^(xxx|yyy|www)$/, '[unintelligible]'],
  [/^&=(\p{L}+):(\p{L}+).*$/u, '[$1 $2]'],
  [/^&=(\p{L}+).*$/u, '[$1]'],
  [/^&\*\w+:(.+)$/, '[other: $1]'],
  // A filler, with or without its hyphen, and a fragment
  [/^&(?:-|(?=(?:u[hm]|erm?|[ae]h|mm)$))(.+)$/, '$1'],
  [/^&[+~]?(\p{L}.*)$/u, '$1-'],
  [/^(.+)@s(?:[:$].*)?$/, '[foreign: $1]'],
  // Other special forms, such as a letter's name
  [/^(.+)@[a-z]+(?:[:$].*)?$/, '$1'],
  // Terminators, as in `+...` and `+/?`
  [/^\+[/."!]*([.?])$/, '$1'],
];

export function hasChatMarks(text: string): boolean {
  return CHAT_SIGN.test(text);
}

/**
 * A word that is said again keeps its `[/]`. Any other words that the speaker took back become cut-off words: they are
 * timed and counted as disfluencies but, as in TalkBank's own counts, not as words.
 */
export function fromChatMarks(text: string): string {
  const parts = [...text.matchAll(SCOPE)].map(({ groups }) => {
    const { group, word = '', codes = '' } = groups ?? {};
    const words = group === undefined ? fromChatWord(word) : fromChatMarks(group);
    return [...(codes.match(CODE) ?? [])].reduce(withCode, words);
  });
  return parts
    .filter(Boolean)
    .join(' ')
    .replace(/ (?=[.?!,](?: |$))/g, '');
}

function withCode(words: string, code: string): string {
  const isOneWord = !words.includes(' ');
  if (code === REPETITION_MARK && isOneWord) return `${words} ${code}`;
  if (RETRACING.test(code)) return words.replace(/\[[^\]]*\]|\S+/g, asCutOff);

  const times = Math.min(Number(/^\[x (\d+)\]$/.exec(code)?.[1]), MOST_REPEATS);
  if (times > 1 && !words.includes('[')) {
    return `${withCode(words, REPETITION_MARK)} `.repeat(times - 1) + words;
  }
  return EARMARK_MARK.test(code) && !code.startsWith('[x ') ? `${words} ${code}`.trim() : words;
}

function asCutOff(word: string): string {
  return word.replace(/(?<=\p{L})(?=[,.]*$)/u, '-');
}

function fromChatWord(word: string): string {
  const rule = WORD_RULES.find(([pattern]) => pattern.test(word));
  const replaced = rule ? word.replace(...rule) : word;
  return (
    replaced
      // Sounds that were dropped, as in (be)cause, and the signs for pitch, length, stress and overlap
      .replace(/[()^↑↓⌈⌉⌊⌋ˈˌ≠∆∇°]|(?<=\p{L}):(?=\p{L}|$)/gu, '')
      // Compounds
      .replace(/(?<=\p{L})[+_](?=\p{L})/gu, ' ')
  );
}
