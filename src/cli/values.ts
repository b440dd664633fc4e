/** Parsers for the values of options. Each throws a message that says what to type. */
import { InvalidArgumentError } from 'commander';
import type { Scale } from '../core/rating/scale';
import { reportFormatOf } from '../core/report/file-formats';

type Parser<Value> = (text: string) => Value;
export type NamedValue = [name: string, value: string];

/** `Number` alone would read an empty text as 0. */
function toNumber(text: string): number {
  return text.trim() === '' ? NaN : Number(text);
}

function describeRange(least: number, most: number): string {
  return most < Infinity ? `from ${least} to ${most}` : `from ${least} up`;
}

export function numberBetween(least: number, most = Infinity): Parser<number> {
  return (text) => {
    const value = toNumber(text);
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a number ${describeRange(least, most)}.`);
  };
}

export function wholeNumberBetween(least: number, most = Infinity): Parser<number> {
  return (text) => {
    const value = toNumber(text);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number ${describeRange(least, most)}.`);
  };
}

export const parseCount = wholeNumberBetween(1);
export const parseShare = numberBetween(0, 1);

/** Names joined by commas. The option may also be repeated. */
export function parseNames(text: string, earlier: string[] = []): string[] {
  const names = text.split(',').map((name) => name.trim());
  return [...earlier, ...names.filter((name) => name !== '')];
}

/** `a=1,b=2`. The option may also be repeated. */
export function parseNamedValues(text: string, earlier: NamedValue[] = []): NamedValue[] {
  const given = parseNames(text).map((pair): NamedValue => {
    const match = /^(.+?)=(.*)$/.exec(pair);
    if (!match) throw new InvalidArgumentError('Write NAME=VALUE, with commas between several.');
    return [match[1], match[2]];
  });
  return [...earlier, ...given];
}

/** `fluency=3,accuracy=4`. */
export function parseScores(text: string): Record<string, number> {
  const parseScore = numberBetween(-Infinity);
  return Object.fromEntries(parseNamedValues(text).map(([trait, score]) => [trait, parseScore(score)]));
}

/** `1:6` or `0:4:0.5`. Where no step is given it is 0, which stands for the step that the ratings use. */
export function parseScale(text: string): Scale {
  const parts = text.split(':').map(toNumber);
  const [min, max, step = 0] = parts;
  const hasUsableStep = parts.length === 2 || (parts.length === 3 && step > 0);
  if (!parts.every(Number.isFinite) || !(max > min) || !hasUsableStep) {
    throw new InvalidArgumentError('Write MIN:MAX or MIN:MAX:STEP, as in 1:6 or 0:4:0.5.');
  }
  return { min, max, step };
}

/** `2/8` is the second of eight shards. */
export function parseShard(text: string): { index: number; count: number } {
  const match = /^(\d+)\/(\d+)$/.exec(text);
  const index = Number(match?.[1]);
  const count = Number(match?.[2]);
  if (!(index >= 1 && index <= count)) throw new InvalidArgumentError('Write I/N, with I from 1 to N.');
  return { index, count };
}

/** The name is checked before the work begins, which can be long. */
export function parseReportFile(name: string, earlier: string[] = []): string[] {
  const format = reportFormatOf(name);
  if (format === 'html' || format === 'xlsx') return [...earlier, name];
  throw new InvalidArgumentError(
    'It must end in .html or .xlsx. For a PDF, print the web page, or save the report from the window.',
  );
}
