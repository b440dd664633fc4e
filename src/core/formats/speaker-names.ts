/** Finds the speakers in lines such as `Kim Lee: My town is small.` */
import type { Label } from './annotation';
import { roleOf } from './speakers';

/** `Name:`, `[Name]:` or `>> Name:`, or the `[SPEAKER_00]` that needs no colon, or a role before a tab. A name may start with a candidate's number. */
const PREFIX =
  /^\s*(?:>>|-)?\s*(?:[[(](?<numbered>speaker[ _]?\w{1,3})[\])]:?|\[(?<bracketed>[^[\]:]{1,40})\]:|(?<tabbed>\p{L}+ ?\d*)\t|(?<bare>(?:\p{L}|\d{4})[^:：[\]!?。，]{0,63})(?::(?!\S)|：|:(?=\p{L})))\s*/iu;
/** A few words with capitals, numbers or a remark in brackets; or a few Chinese characters. */
const NAME =
  /^(?:\p{Lu}[\p{L}\p{N}_.'’-]*,?(?: (?:\p{Lu}[\p{L}.'’-]*|\d+|van|von|de|da|al|bin)){0,3}(?: \([^()]*\))?|\p{Script=Han}{2,4}\d?)$/u;
/** Speakers start sentences with these, and a colon. */
const NOT_A_NAME =
  /^(first(ly)?|second(ly)?|third(ly)?|one|two|three|finally|also|well|so|look|listen|note|example|他说|她说|我说|比如|例如)$/i;
/** In words that have letters. */
const LONGEST_NAME = 5;
/** A judgement: meeting software names nearly every caption, and leaves out a speaker whom it does not know. */
const LEAST_NAMED_SHARE = 0.75;

interface Line extends Label {
  /** What stands before its colon, if that could be a name. */
  readonly prefix?: string;
  readonly rest: string;
}

/**
 * Where the labels name their speakers, the names leave the text. A line without a name goes on with the speaker before
 * it. Labels that name nobody come back as they are.
 */
export function withSpeakersFromText(labels: readonly Label[]): Label[] {
  const linesByLabel = labels.map(linesOf);
  const names = namesIn(linesByLabel.filter((lines) => lines.length > 0));
  if (names.size === 0) return [...labels];

  let speaker: string | undefined;
  return linesByLabel.flatMap((lines) => {
    const turns: Label[] = [];
    for (const { start, end, text, prefix = '', rest } of lines) {
      const isNamed = names.has(prefix);
      if (isNamed) speaker = prefix;
      const last = isNamed ? undefined : turns.pop();
      const words = isNamed ? rest : text;
      turns.push({ start, end, speaker, text: last ? `${last.text}\n${words}` : words });
    }
    return turns;
  });
}

function linesOf(label: Label): Line[] {
  const lines = label.text.split('\n').filter((text) => text.trim() !== '');
  return lines.map((text) => {
    const match = PREFIX.exec(text);
    const { numbered, bracketed, tabbed, bare } = match?.groups ?? {};
    const role = tabbed !== undefined && isRoleAlone(tabbed) ? tabbed : undefined;
    const prefix = (numbered ?? bracketed ?? role ?? bare)?.trim();
    const mayBeName = prefix !== undefined && !NOT_A_NAME.test(prefix) && isShortAsName(prefix);
    return { ...label, text, prefix: mayBeName ? prefix : undefined, rest: text.slice(match?.[0].length) };
  });
}

function isShortAsName(prefix: string): boolean {
  return prefix.split(' ').filter((word) => /\p{L}/u.test(word)).length <= LONGEST_NAME;
}

/** A colon is common in speech too. So a file names its speakers only if it starts with a name, or names a role. */
function namesIn(linesByLabel: readonly (readonly Line[])[]): Set<string> {
  const openings = linesByLabel.map(([first]) => first.prefix);
  const prefixes = linesByLabel.flat().flatMap(({ prefix }) => prefix ?? []);
  const regular = regularPrefixes(linesByLabel);
  const names = prefixes.filter((prefix) => NAME.test(prefix) || isRoleAlone(prefix) || regular.has(prefix));
  const startsWithName = openings[0] !== undefined && names.includes(openings[0]);
  return new Set(startsWithName || regular.size > 0 || names.some(isRoleAlone) ? names : []);
}

/**
 * Where nearly every caption has a prefix, those are names, whatever they look like. The same holds for the lines of a
 * text if some prefix recurs, as those of a list do not.
 */
function regularPrefixes(linesByLabel: readonly (readonly Line[])[]): Set<string> {
  const isOneText = linesByLabel.length === 1;
  const turns = isOneText ? linesByLabel[0] : linesByLabel.map(([first]) => first);
  const prefixes = turns.flatMap(({ prefix }) => prefix ?? []);
  const distinct = new Set(prefixes);
  const isList = isOneText && distinct.size === prefixes.length;
  return !isList && prefixes.length >= LEAST_NAMED_SHARE * turns.length ? distinct : new Set();
}

function isRoleAlone(prefix: string): boolean {
  const word = prefix.replace(/[ _]?\d+$/, '');
  return /^speaker([ _]\w)?$/i.test(word) || (!word.includes(' ') && roleOf(word) !== undefined);
}
