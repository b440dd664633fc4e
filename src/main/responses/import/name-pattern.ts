/**
 * A pattern such as `{speaker}_{prompt}` reads fields from file names, and `*` passes over any text. Neither reaches
 * across a slash. A field that is written twice, as in `{speaker}_{speaker}_{prompt}`, takes both parts and what joins them.
 */
import { Refusal } from '../../../core/refusal';
import type { InputFile } from './input-files';

type Fields = Record<string, string>;

const FIELD = /\{[a-z]\w*\}/gi;
const WILDCARD = /(\{[a-z]\w*\}|\*)/i;
/** The time to find that a name does not fit grows as its length to the power of this. */
const MOST_WILDCARDS = 6;

/**
 * Each file's fields. A file whose name does not fit is refused.
 * Names are matched without their extensions, so an `extension` at the end of the pattern is dropped too.
 */
export function fieldsInNames(pattern: string, extension: RegExp, files: readonly InputFile[]): Fields[] {
  requireUsable(pattern);
  // Splitting at a captured group gives fixed parts and wildcards in turn.
  const parts = pattern.replace(extension, '').normalize('NFC').split(WILDCARD);
  const matchers = matchersFor(parts);

  const readings = files.map(({ path, stem }) => {
    const withoutFolders = stem.slice(stem.lastIndexOf('/') + 1);
    const name = [stem, withoutFolders].find((text) => matchers[0].test(text));
    if (name === undefined) throw new Refusal(`${path}: its name does not fit the pattern ${pattern}.`);
    const all = matchers.map((matcher) => fieldsOf(parts, matcher.exec(name)?.slice(1) ?? []));
    return [...new Map(all.map((fields) => [JSON.stringify(fields), fields])).values()];
  });

  const inAny = countValues(readings);
  const inPlain = countValues(readings.filter(({ length }) => length === 1));
  return readings.map((own, index) => {
    const chosen = chooseReading(own, inAny, inPlain);
    if (chosen) return chosen;
    const ways = own.map((fields) =>
      Object.entries(fields)
        .map((entry) => entry.join(' '))
        .join(' and '),
    );
    throw new Refusal(
      `${files[index].path}: the pattern could read its name as ${ways.join(', or as ')}. Write a field twice where it has two parts, as in {speaker}_{speaker}_{prompt}, or list the files in a table.`,
    );
  });
}

function requireUsable(pattern: string): void {
  const fields: string[] = pattern.match(FIELD) ?? [];
  const isApart = (field: string, index: number): boolean =>
    fields.indexOf(field) < index && fields[index - 1] !== field;
  const wildcards = pattern.match(/[{*]/g) ?? [];
  if (fields.length === 0 || fields.some(isApart) || wildcards.length > MOST_WILDCARDS) {
    throw new Refusal(
      `The pattern ${pattern} must name one to six different fields, as in {speaker}_{prompt}.`,
    );
  }
}

/**
 * In the first, each field is as short as it can be. In each of the others, one field is as long as it can be instead. A
 * pattern with `*` has only the first, since the `*` is there to take what is left over.
 */
function matchersFor(parts: readonly string[]): RegExp[] {
  const wildcards = [...parts.keys()].filter((index) => index % 2 === 1);
  const longFields = parts.includes('*') ? [] : wildcards.slice(0, -1);
  return [-1, ...longFields].map((longField) => {
    const sources = parts.map((part, index) => {
      if (index % 2 === 0) return part.replace(/[^\w/]/g, '\\$&');
      if (part === '*') return '([^/]*?)';
      return index === longField ? '([^/]+)' : '([^/]+?)';
    });
    return new RegExp(`^${sources.join('')}$`);
  });
}

/** `{speaker_id}` and `{prompt_id}`, as a table's columns are named, are the same as `{speaker}` and `{prompt}`. */
function fieldsOf(parts: readonly string[], values: readonly string[]): Fields {
  const fields = new Map<string, string>();
  for (const [position, value] of values.entries()) {
    const wildcard = parts[2 * position + 1];
    if (wildcard === '*') continue;
    const field = wildcard.slice(1, -1).replace(/^(speaker|prompt)_id$/, '$1');
    const earlier = fields.get(field);
    fields.set(field, earlier === undefined ? value : `${earlier}${parts[2 * position]}${value}`);
  }
  return Object.fromEntries(fields);
}

/** For each field of a reading, the number of names in which it can have that value. */
type CountValues = (fields: Fields) => number[];

function countValues(readingsByFile: readonly (readonly Fields[])[]): CountValues {
  const keysOf = (fields: Fields): string[] => Object.entries(fields).map((entry) => entry.join('/'));
  const counts = new Map<string, number>();
  for (const readings of readingsByFile) {
    for (const key of new Set(readings.flatMap(keysOf))) counts.set(key, (counts.get(key) ?? 0) + 1);
  }
  return (fields) => keysOf(fields).map((key) => counts.get(key) ?? 0);
}

/**
 * Speakers answer several prompts, and prompts have several speakers. So the right reading of `kim_lee_q1` is the one
 * whose values the other names share. Undefined if they do not tell.
 */
function chooseReading(
  readings: readonly Fields[],
  inAny: CountValues,
  inPlain: CountValues,
): Fields | undefined {
  if (readings.length === 1) return readings[0];
  const bestShared = withHighest(readings, (fields) => Math.min(...inAny(fields)));
  const best = withHighest(bestShared, (fields) => inPlain(fields).filter(Boolean).length);
  const counts = best.map(inAny);
  const isNowhereBeaten = (own: number[]): boolean =>
    counts.every((other) => own.every((count, field) => count >= other[field]));
  const unbeaten = best.filter((_, index) => isNowhereBeaten(counts[index]));

  // Readings that tie put the same files together. What they dispute goes to the last field, if other names share it.
  const isSettled = unbeaten.length === 1 || (unbeaten.length > 1 && Number(inAny(unbeaten[0]).at(-1)) > 1);
  return isSettled ? unbeaten[0] : undefined;
}

function withHighest(readings: readonly Fields[], measure: (fields: Fields) => number): Fields[] {
  const highest = Math.max(...readings.map(measure));
  return readings.filter((fields) => measure(fields) === highest);
}
