/** Finds the speakers in lines such as `Kim Lee: My town is small.` */
import type { Label } from './annotation';
import { roleOf } from './speakers';

/** `Name:`, `[Name]:` or `>> Name:`, or the `[SPEAKER_00]` that needs no colon. */
const PREFIX =
  /^\s*(?:>>|-)?\s*(?:[[(](?<numbered>speaker[ _]?\w{1,3})[\])]:?|\[(?<bracketed>[^[\]:]{1,40})\]:|(?<bare>\p{L}[^:：[\]!?。，]{0,39})(?::(?!\S)|：|:(?=\p{L})))\s*/iu;
/** A few words with capitals, numbers or a remark in brackets; or a few Chinese characters. */
const NAME =
  /^(?:\p{Lu}[\p{L}\p{N}_.'’-]*,?(?: (?:\p{Lu}[\p{L}.'’-]*|\d+|van|von|de|da|al|bin)){0,3}(?: \([^()]*\))?|\p{Script=Han}{2,4}\d?)$/u;
/** Speakers start sentences with these, and a colon. */
const NOT_A_NAME =
  /^(first(ly)?|second(ly)?|third(ly)?|one|two|three|finally|also|well|so|look|listen|note|example|他说|她说|我说|比如|例如)$/i;
/** In words. */
const LONGEST_NAME = 5;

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
    const { numbered, bracketed, bare } = match?.groups ?? {};
    const prefix = (numbered ?? bracketed ?? bare)?.trim();
    const mayBeName =
      prefix !== undefined && !NOT_A_NAME.test(prefix) && prefix.split(' ').length <= LONGEST_NAME;
    return { ...label, text, prefix: mayBeName ? prefix : undefined, rest: text.slice(match?.[0].length) };
  });
}

/** A colon is common in speech too. So a file names its speakers only if it starts with a name, or names a role. */
function namesIn(linesByLabel: readonly (readonly Line[])[]): Set<string> {
  const openings = linesByLabel.map(([first]) => first.prefix);
  const prefixes = linesByLabel.flat().flatMap(({ prefix }) => prefix ?? []);
  // Meeting software writes a name on every caption, and the name may be anything.
  const isAlwaysNamed = openings.length > 1 && openings.every(Boolean);
  const names = prefixes.filter(
    (prefix) => NAME.test(prefix) || isRoleAlone(prefix) || (isAlwaysNamed && openings.includes(prefix)),
  );
  const startsWithName = openings[0] !== undefined && names.includes(openings[0]);
  return new Set(startsWithName || names.some(isRoleAlone) ? names : []);
}

function isRoleAlone(prefix: string): boolean {
  const word = prefix.replace(/[ _]?\d+$/, '');
  return /^speaker([ _]\w)?$/i.test(word) || (!word.includes(' ') && roleOf(word) !== undefined);
}
