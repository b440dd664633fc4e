/** Text and label files: either the transcript itself, or a start, an end and a label on every line. */
import { refusalAt } from '../refusal';
import { inEarmarkMarks } from '../text/foreign-marks';
import {
  joinLabels,
  oneLine,
  singleTierAnnotation,
  TRANSCRIPT_TIER,
  untimedAnnotation,
  type Annotation,
  type Label,
} from './annotation';
import { parseCaptionLine, parseCaptionText } from './captions';
import { withSpeakersFromText } from './speaker-names';
import { parseTierTable } from './tier-table';
import { namedText, transcriptLabels } from './transcript';
import { withoutHeadings } from './turn-headings';
import { turnsByMarks, withSpeakersOfCaptions } from './turn-marks';

const TIME = String.raw`\d+(?:[.,]\d+)?(?:e[-+]?\d+)?`;
/** A start, an end and a label. Commas part them only where the times cannot be one number with a comma in it. */
const LABEL_LINES = [
  new RegExp(String.raw`^\s*"?(${TIME})"?[\s;]+"?(${TIME})"?(?:[\s;]+(.*))?$`, 'i'),
  /^\s*"?(\d+\.\d+|\d+(?="?, *"?\d+(?:\.\d+)?"?,\D))"?, *"?(\d+(?:\.\d+)?)"?(?:,(.*))?$/,
];
/** Blank lines, the frequencies that Audacity writes under a label, a heading, and the frame of HTK's master files. */
const LINE_WITHOUT_LABEL =
  /^\s*(|\\\s.*|(start|begin|tmin|onset)\w*[\s,;]+(end|stop|tmax|offset).*|#!MLF!#|".*\.(lab|rec)"|\.)\s*$/i;
/** A label, the aligner's score for it and, in HTK's files, perhaps the word that starts at this phone. */
const SCORED_LABEL = /^(?:(.*?)\s+)?(?:-\d+(?:\.\d+)?|\d+\.\d+)(?:e[-+]?\d+)?(?:\s+(\S+)(?:\s+[-\d.e]+)?)?$/;

/** HTK counts time in units of 100 ns. Other tools write seconds. */
const HTK_UNITS_PER_SECOND = 1e7;
/** A greater time is in HTK's units: this is 28 hours in seconds, but only 10 ms in those. */
const LATEST_TIME_IN_SECONDS = 1e5;

export function parsePlainText(file: string, text: string): Annotation {
  const labels = parseLabelLines(file, text);
  if (labels) return singleTierAnnotation(TRANSCRIPT_TIER, withSpeakersOfCaptions(file, labels));
  return parseCaptionText(file, text) ?? parseTierTable(text) ?? turnsOfText(text);
}

/** A text without times, in which each turn may start with a name. */
export function turnsOfText(text: string): Annotation {
  const withoutTimes = withoutHeadings(text);
  const whole = { start: 0, end: 0, text: withoutTimes };
  const named = withSpeakersFromText([whole]);
  const turns = named.some(({ speaker }) => speaker !== undefined) ? named : turnsByMarks(whole);
  if (turns.every(({ speaker }) => speaker === undefined)) return untimedAnnotation(oneLine(withoutTimes));
  return singleTierAnnotation(TRANSCRIPT_TIER, turns, false);
}

export function writePlainText(annotation: Annotation): string {
  const labels = transcriptLabels(annotation);
  const isConversation = labels.some(({ speaker }) => speaker !== undefined);
  const lines = isConversation ? labels.map((label) => oneLine(namedText(label))) : [joinLabels(labels)];
  return `${lines.join('\n')}\n`;
}

/** Null unless most lines are labels. Then any other line is refused, or else the times would be read as words. */
function parseLabelLines(file: string, text: string): Label[] | null {
  const lines = text
    .split('\n')
    .map((content, index) => ({ content, number: index + 1, label: parseLabelLine(content) }))
    .filter(({ content }) => !LINE_WITHOUT_LABEL.test(content));
  const labels = lines.flatMap(({ label }) => label ?? []);
  // A single line in whole numbers and without a tab is more likely a sentence that starts with two numbers.
  const isSentence = labels.length === 1 && !/\t|-->|^\s*\d+\.\d+\s+\d+\.\d|^\s*0 \d{6}/m.test(text);
  if (labels.length === 0 || isSentence || 2 * labels.length < lines.length) return null;

  const odd = lines.find(({ label }) => !label || label.end < label.start);
  if (odd) {
    throw refusalAt(file, odd.number, 'expected a start, a later end and a label, as on the other lines.');
  }

  const isHtk = labels.some(({ end }) => end > LATEST_TIME_IN_SECONDS);
  return withoutScores(isHtk ? labels.map(fromHtkUnits) : labels, isHtk);
}

function parseLabelLine(line: string): Label | null {
  const match = LABEL_LINES.map((pattern) => pattern.exec(line)).find(Boolean);
  if (!match) return parseCaptionLine(line);
  const [start, end] = [match[1], match[2]].map((time) => Number(time.replace(',', '.')));
  return { start, end, text: (match[3] ?? '').trim().replace(/^"(.*)"$/, '$1') };
}

/** Where every label has a score. If HTK has labelled phones and named the words among them, the words are taken. */
function withoutScores(labels: readonly Label[], isHtk: boolean): Label[] {
  const matches = labels.map(({ text }) => SCORED_LABEL.exec(text));
  const hasWords = matches.some((match) => match?.[2] !== undefined);
  const isScored = matches.every(Boolean) && (isHtk || (labels.length > 1 && !hasWords));
  if (!isScored) return [...labels];

  const words: Label[] = [];
  labels.forEach((label, index) => {
    const [, name = '', word] = matches[index] ?? [];
    const unfinished =
      hasWords && word === undefined && inEarmarkMarks(name) !== '' ? words.pop() : undefined;
    words.push(unfinished ? { ...unfinished, end: label.end } : { ...label, text: word ?? name });
  });
  return words;
}

function fromHtkUnits({ start, end, text }: Label): Label {
  return { start: start / HTK_UNITS_PER_SECOND, end: end / HTK_UNITS_PER_SECOND, text };
}
