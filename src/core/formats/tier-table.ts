/** ELAN's "tab-delimited text" and Praat's "Down to Table": a line for each label, with its tier and its times. */
import { groupBy } from '../collections';
import { latestEnd, type Annotation, type Label, type Tier } from './annotation';

const CLOCK = /^\d\d:\d\d:\d\d\.\d+$/;
const DECIMAL = /^\d+\.\d+$/;
const PRAAT_HEADER = /^(line\t)?tmin\t(tier\t)?text\ttmax$/;
/** ELAN's remarks on the file and its recording. */
const REMARK = /^"?#/;

interface TierLabel {
  readonly tier: string;
  readonly label: Label;
}

/** Null for any other text. */
export function parseTierTable(text: string): Annotation | null {
  const lines = text.split('\n').filter((line) => line.trim() !== '' && !REMARK.test(line));
  const [header = [], ...rows] = lines.map((line) => line.split('\t'));
  const read = PRAAT_HEADER.test(header.join('\t'))
    ? rows.map((cells) => praatLabel(header, cells))
    : [header, ...rows].map(elanLabel);
  const found = read.filter(isLabel);
  if (found.length === 0 || found.length < read.length) return null;

  const span = { start: 0, end: latestEnd(found.map(({ label }) => label)) };
  const tiers = [...groupBy(found, ({ tier }) => tier)].map(([name, own]): Tier => {
    return { ...span, name, kind: 'intervals', labels: own.map(({ label }) => label) };
  });
  return { ...span, isTimed: true, tiers };
}

function isLabel(line: TierLabel | null): line is TierLabel {
  return line !== null && line.label.end >= line.label.start;
}

function praatLabel(header: readonly string[], cells: readonly string[]): TierLabel {
  const cell = (name: string): string | undefined => cells[header.indexOf(name)];
  const label = { start: Number(cell('tmin')), end: Number(cell('tmax')), text: cell('text') ?? '' };
  return { tier: cell('tier') ?? 'text', label };
}

/** The tier, perhaps a participant, then the start, end and duration in one or more notations, and the text. */
function elanLabel([tier, ...cells]: readonly string[]): TierLabel | null {
  const text = cells.pop();
  const clocks = cells.filter((cell) => CLOCK.test(cell));
  const times = clocks.length > 0 ? clocks : cells.filter((cell) => DECIMAL.test(cell));
  if (text === undefined || times.length < 2 || !/\p{L}/u.test(tier)) return null;
  return { tier, label: { start: secondsOf(times[0]), end: secondsOf(times[1]), text } };
}

function secondsOf(time: string): number {
  return time.split(':').reduce((seconds, part) => 60 * seconds + Number(part), 0);
}
