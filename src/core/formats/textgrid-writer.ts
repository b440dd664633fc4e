import type { Interval } from '../time';
import type { Annotation, Label, Tier } from './annotation';
import { withTierForEachSpeaker } from './speaker-tiers';

/** Praat needs a time domain, even for a transcript with no times. */
const UNTIMED_SECONDS = 1;
/** What a label with no duration is given, where there is none before it to join. */
const SHORTEST_INTERVAL_SECONDS = 0.001;
const INDENT = '    ';

/** The long form names each value and has headings. The short form has only the values. */
interface TextGridLines {
  heading(depth: number, text: string): void;
  value(depth: number, name: string, value: string | number): void;
}

export function writeTextGrid(annotation: Annotation, form: 'long' | 'short'): string {
  const lines = ['File type = "ooTextFile"', 'Object class = "TextGrid"', ''];
  const output = form === 'long' ? longForm(lines) : shortForm(lines);

  const tiers = withTierForEachSpeaker(annotation.tiers);

  output.value(0, 'xmin', annotation.start);
  output.value(0, 'xmax', domainEnd(annotation));
  lines.push(form === 'long' ? 'tiers? <exists>' : '<exists>');
  output.value(0, 'size', tiers.length);
  output.heading(0, 'item []:');
  tiers.forEach((tier, index) => {
    output.heading(1, `item [${index + 1}]:`);
    writeTier(output, asPraatTier(tier, annotation.isTimed));
  });
  return `${lines.join('\n')}\n`;
}

function longForm(lines: string[]): TextGridLines {
  return {
    heading: (depth, text) => lines.push(INDENT.repeat(depth) + text),
    value: (depth, name, value) => lines.push(`${INDENT.repeat(depth)}${name} = ${literal(value)}`),
  };
}

function shortForm(lines: string[]): TextGridLines {
  return {
    heading: () => undefined,
    value: (_depth, _name, value) => lines.push(literal(value)),
  };
}

function literal(value: string | number): string {
  return typeof value === 'string' ? `"${value.replaceAll('"', '""')}"` : String(value);
}

function writeTier(output: TextGridLines, { kind, name, start, end, labels }: Tier): void {
  output.value(2, 'class', kind === 'points' ? 'TextTier' : 'IntervalTier');
  output.value(2, 'name', name);
  output.value(2, 'xmin', Math.min(start, labels[0]?.start ?? Infinity));
  output.value(2, 'xmax', Math.max(end, labels.at(-1)?.end ?? -Infinity));
  output.value(2, `${kind}: size`, labels.length);

  labels.forEach((label, index) => {
    output.heading(2, `${kind} [${index + 1}]:`);
    if (kind === 'points') {
      output.value(3, 'number', label.start);
      output.value(3, 'mark', label.text);
    } else {
      output.value(3, 'xmin', label.start);
      output.value(3, 'xmax', label.end);
      output.value(3, 'text', label.text);
    }
  });
}

function domainEnd({ start, end }: Interval): number {
  return end > start ? end : start + UNTIMED_SECONDS;
}

/** In Praat a tier has a duration, and the labels of an interval tier cover it exactly once. */
function asPraatTier(tier: Tier, isTimed: boolean): Tier {
  const end = domainEnd(tier);
  if (tier.kind === 'points') return { ...tier, end };
  const labels = isTimed ? tier.labels : tier.labels.map((label) => ({ ...label, end }));
  return { ...tier, end, labels: adjoiningLabels(labels, { start: tier.start, end }) };
}

/** Gaps are filled with empty labels and overlaps are cut. A label that is left with no time joins the one before. */
function adjoiningLabels(labels: readonly Label[], domain: Interval): Label[] {
  const result: Label[] = [];
  let time = Math.min(domain.start, labels[0]?.start ?? Infinity);
  const extendTo = (end: number, text: string): void => {
    result.push({ start: time, end, text });
    time = end;
  };

  for (const { start, end, text } of labels.toSorted((a, b) => a.start - b.start)) {
    if (start > time) extendTo(start, '');
    const last = result.at(-1);
    if (end > time) extendTo(end, text);
    else if (last) result[result.length - 1] = { ...last, text: `${last.text} ${text}`.trim() };
    else if (text) extendTo(time + SHORTEST_INTERVAL_SECONDS, text);
  }
  if (time < domain.end) extendTo(domain.end, '');
  return result;
}
