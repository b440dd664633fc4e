/**
 * Praat reads only the strings, flags and free-standing numbers of a TextGrid, and skips the rest. So the long form is
 * the short form with remarks, and one reader serves both.
 */
import { refusalAt, type Refusal } from '../refusal';
import type { Annotation, Label, Tier } from './annotation';

/** A quote mark within a string is doubled. */
const STRING = /"(?<string>[^"]*(?:""[^"]*)*)(?<closingQuote>"?)/;
const FLAG = /<(?<flag>exists|absent)>/;
/** A comment, or an index as in `item [1]`. Neither is a value, whatever it holds. */
const REMARK = /(?<remark>![^\n]*|\[[^\]\n]{0,20}\])/;
const NUMBER = /(?<![^\s=])(?<number>[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(?!\S)/;
const VALUE_OR_REMARK = [STRING, FLAG, REMARK, NUMBER].map(({ source }) => source).join('|');

const TEXT_FILE_START = /^\s*(File type\s*=\s*)?"ooTextFile/;
const CHRONOLOGICAL_FILE_START = /^\s*"Praat chronological TextGrid text file"/;
const NOT_A_TEXTGRID = 'this is not a TextGrid. In Praat, select one, and save it as a text file.';
/** A message quotes at most this many characters of the file. */
const LONGEST_QUOTATION = 40;

/** Takes a file's values in order. `what` names the expected value, for the refusal if another is found. */
export interface ValueScanner {
  className(what: string): string;
  string(what: string): string;
  number(what: string): number;
  count(what: string): number;
  /** Whether a list of tiers follows. */
  exists(): boolean;
  /** A refusal at the place of the last value. */
  refusal(cause: string): Refusal;
}

interface TextScanner extends ValueScanner {
  isAtEnd(): boolean;
}

export function parseTextGrid(file: string, text: string): Annotation {
  const scanner = valueScanner(file, text);
  if (CHRONOLOGICAL_FILE_START.test(text)) return readChronological(scanner);

  const hasFileType = TEXT_FILE_START.test(text) && scanner.string('the file type') !== '';
  if (!hasFileType) throw scanner.refusal(NOT_A_TEXTGRID);
  return readTextGrid(scanner);
}

/** From the name of its class on, a TextGrid has the same values in text as in binary. */
export function readTextGrid(scanner: ValueScanner): Annotation {
  if (scanner.className('the class') !== 'TextGrid') throw scanner.refusal(NOT_A_TEXTGRID);
  const start = scanner.number('the start time');
  const end = scanner.number('the end time');
  const hasTiers = scanner.exists();
  return { start, end, isTimed: true, tiers: hasTiers ? readList(scanner, 'tiers', readTier) : [] };
}

/** All the tiers' headings come first. Then come the labels in time order, each after the number of its tier. */
function readChronological(scanner: TextScanner): Annotation {
  scanner.string('the file type');
  const start = scanner.number('the start time');
  const end = scanner.number('the end time');
  const tiers = readList(scanner, 'tiers', readTierHeading).map((tier) => ({
    ...tier,
    labels: [] as Label[],
  }));
  while (!scanner.isAtEnd()) {
    const tier = tiers[scanner.count("a tier's number") - 1];
    if (!tier) throw scanner.refusal('there is no tier with this number.');
    tier.labels.push(tier.kind === 'points' ? readPoint(scanner) : readInterval(scanner));
  }
  return { start, end, isTimed: true, tiers };
}

function readList<Item>(
  scanner: ValueScanner,
  what: string,
  readItem: (scanner: ValueScanner) => Item,
): Item[] {
  const count = scanner.count(`the number of ${what}`);
  const items: Item[] = [];
  while (items.length < count) items.push(readItem(scanner));
  return items;
}

function readTier(scanner: ValueScanner): Tier {
  const heading = readTierHeading(scanner);
  const labels = readList(scanner, heading.kind, heading.kind === 'points' ? readPoint : readInterval);
  return { ...heading, labels };
}

function readTierHeading(scanner: ValueScanner): Omit<Tier, 'labels'> {
  const tierClass = scanner.className("a tier's class");
  if (tierClass !== 'IntervalTier' && tierClass !== 'TextTier') {
    throw scanner.refusal(`expected a tier, but found "${tierClass.slice(0, LONGEST_QUOTATION)}".`);
  }

  const name = scanner.string("a tier's name");
  const start = scanner.number('a start time');
  const end = scanner.number('an end time');
  return { name, start, end, kind: tierClass === 'TextTier' ? 'points' : 'intervals' };
}

function readInterval(scanner: ValueScanner): Label {
  const start = scanner.number('a start time');
  const end = scanner.number('an end time');
  if (end < start) throw scanner.refusal('an interval ends before it starts.');
  return { start, end, text: scanner.string('a label') };
}

function readPoint(scanner: ValueScanner): Label {
  const time = scanner.number('a time');
  return { start: time, end: time, text: scanner.string('a label') };
}

function valueScanner(file: string, text: string): TextScanner {
  const pattern = new RegExp(VALUE_OR_REMARK, 'gi');
  let upcoming = nextValue();
  let offset = 0;

  function nextValue(): RegExpExecArray | null {
    let match = pattern.exec(text);
    while (match?.groups?.remark !== undefined) match = pattern.exec(text);
    return match;
  }

  function refusal(cause: string): Refusal {
    const line = text.slice(0, offset).split('\n').length;
    return refusalAt(file, line, cause);
  }

  function take(kind: 'string' | 'flag' | 'number', what: string): string {
    const match = upcoming;
    offset = match?.index ?? text.length;

    if (!match?.groups) throw refusal(`the file ends where ${what} should be.`);
    if (match.groups.closingQuote === '') throw refusal('a quote mark is not closed.');
    const value = match.groups[kind];
    if (value === undefined) {
      throw refusal(`expected ${what}, but found ${match[0].slice(0, LONGEST_QUOTATION)}.`);
    }
    upcoming = nextValue();
    return value;
  }

  function number(what: string): number {
    const value = Number(take('number', what));
    if (!Number.isFinite(value)) throw refusal(`${what} is too large.`);
    // Adding 0 turns the −0 that some tools write into 0.
    return value + 0;
  }

  const string = (what: string): string => take('string', what).replaceAll('""', '"');
  return {
    refusal,
    number,
    count: number,
    string,
    className: string,
    exists: () => take('flag', '<exists>') === 'exists',
    isAtEnd: () => upcoming === null,
  };
}
