/** WebVTT and SubRip captions. Each cue is a line of times and then its text. */
import { decodeHTMLStrict } from 'entities/decode';
import { chunked } from '../collections';
import { refusalAt } from '../refusal';
import type { Interval } from '../time';
import { singleTierAnnotation, TRANSCRIPT_TIER, type Annotation, type Label } from './annotation';
import { withoutRepeatedLines, withWholeWords, type Cue } from './caption-display';
import { namedText, transcriptLabels } from './transcript';
import { withSpeakersOfCaptions } from './turn-marks';

/** Hours, minutes, seconds and decimals, of which the first and last may be left out. */
const TIMESTAMP = String.raw`(?:(\d+):)?(\d\d?):(\d\d?)(?:[.,](\d{1,3}))?`;
/** Two timestamps, and perhaps the cue's position. */
const TIMING_LINE = new RegExp(String.raw`^\s*${TIMESTAMP}\s*-->\s*${TIMESTAMP}(?:\s.*)?$`);

const VTT_SIGNATURE = /^\s*WEBVTT/;
const VTT_TAG = /<[^<>]*>/g;
/** SubRip has no escapes, so only its few known tags are taken for markup. */
const SRT_TAG = /<\/?(?:[biu]|font[^<>]*|span[^<>]*)>|\{\\[^{}]*\}|\{\/?[biu]\}/gi;
/** The start of a voice, which names who speaks until the next. */
const VTT_VOICE = /<v(?:\.[^\s<>]*)?\s+([^<>]*)>/;
/** A caption that is all in round brackets or stars describes a sound. */
const SOUND_CAPTION = /^ *(?:\(([^()[\]\n]+ [^()[\]\n]+)\)|\*([^*[\]\n]+)\*) *$/gm;
/** Google Meet starts each caption with a line such as `(Kim Lee)`, and Teams with one such as `Lee, Kim`. */
const BRACKETED_NAME_LINE = /^\((?<name>(?!\p{Ll})[^\n]*)\)\n/u;
const BARE_NAME_LINE = /^(?<name>\p{Lu}[\p{L}.'’-]*,?(?: [\p{Lu}\d(][^\s?!]*){1,4})\n/u;

/** Styling, positions and comments are dropped. */
export function parseVtt(file: string, text: string): Annotation {
  if (!VTT_SIGNATURE.test(text)) throw refusalAt(file, 1, 'a WebVTT file must start with WEBVTT.');
  const cues = parseCues(file, text).flatMap(splitAtVoices);
  return annotationOfCues(file, cues, VTT_TAG);
}

/** Styling and positions are dropped. */
export function parseSrt(file: string, text: string): Annotation {
  const cues = parseCues(file, text);
  if (cues.length === 0 && text.trim()) throw refusalAt(file, 1, 'there is no caption in this file.');
  return annotationOfCues(file, cues, SRT_TAG);
}

/** Captions that were saved as a text file, or a transcript that Teams wrote in their likeness. Null for any other text. */
export function parseCaptionText(file: string, text: string): Annotation | null {
  if (!text.split('\n').some((line) => TIMING_LINE.test(line))) return null;
  if (VTT_SIGNATURE.test(text)) return parseVtt(file, text);
  return annotationOfCues(file, withNameLines(parseCues(file, text), BARE_NAME_LINE), SRT_TAG);
}

export function writeVtt(annotation: Annotation): string {
  const cues = transcriptLabels(annotation).map((label) => {
    const voice = label.speaker === undefined ? '' : `<v ${escapedForVtt(label.speaker)}>`;
    return `${timingLine(label, '.')}\n${voice}${escapedForVtt(withoutBlankLines(label.text))}\n`;
  });
  return ['WEBVTT\n', ...cues].join('\n');
}

export function writeSrt(annotation: Annotation): string {
  const cues = transcriptLabels(annotation).map((label, index) => {
    const text = withoutBlankLines(namedText(label)).replaceAll('-->', '->');
    return `${index + 1}\n${timingLine(label, ',')}\n${text}\n`;
  });
  return cues.join('\n');
}

/** Null unless the line is a caption's times in square brackets and then its text, as Whisper prints them. */
export function parseCaptionLine(line: string): Label | null {
  const [, times = '', text] = /^\s*\[([^\]]*)\](.*)$/.exec(line) ?? [];
  const time = parseTimingLine(times);
  return time && { ...time, text: text.trim() };
}

function annotationOfCues(file: string, marked: readonly Label[], tag: RegExp): Annotation {
  const cues = withNameLines(marked, BRACKETED_NAME_LINE).map((cue): Cue => {
    const text = decodeHTMLStrict(cue.text.replace(tag, ''))
      .replace(/[\u200e\u200f]/g, '')
      .replaceAll('\u00a0', ' ')
      .replace(SOUND_CAPTION, '[$1$2]');
    return { ...cue, text, markup: cue.text };
  });
  const labels = withWholeWords(withoutRepeatedLines(cues));
  const hasVoices = labels.some(({ speaker }) => speaker !== undefined);
  return singleTierAnnotation(
    TRANSCRIPT_TIER,
    hasVoices ? withVoicesContinued(labels) : withSpeakersOfCaptions(file, labels),
  );
}

/** Such a line names the speaker only if every cue has one. */
function withNameLines(cues: readonly Label[], nameLine: RegExp): readonly Label[] {
  if (cues.length < 2 || !cues.every(({ text }) => nameLine.test(text))) return cues;
  return cues.map((cue) => {
    const speaker = nameLine.exec(cue.text)?.groups?.name || undefined;
    return { ...cue, speaker, text: cue.text.replace(nameLine, '') };
  });
}

function splitAtVoices(cue: Label): Label[] {
  // Splitting at a pattern with a group gives a text, a name, a text, a name and so on.
  const [unvoiced, ...rest] = cue.text.split(VTT_VOICE);
  const voiced = chunked(rest, 2).map(([name, text]) => ({
    ...cue,
    text,
    speaker: decodeHTMLStrict(name).trim(),
  }));
  return unvoiced.trim() === '' && voiced.length > 0 ? voiced : [{ ...cue, text: unvoiced }, ...voiced];
}

/** A cue with no voice goes on with the one before. */
function withVoicesContinued(labels: readonly Label[]): Label[] {
  let current: string | undefined;
  return labels.map((label) => {
    current = label.speaker ?? current;
    return { ...label, speaker: current };
  });
}

/** The cues, with their markup. */
function parseCues(file: string, text: string): Label[] {
  const lines = text.split('\n');
  const cues: Label[] = [];
  for (let index = 0; index < lines.length; index++) {
    if (!lines[index].includes('-->')) continue;
    const time = parseTimingLine(lines[index]);
    if (!time) {
      throw refusalAt(
        file,
        index + 1,
        'expected a start and a later end, as in 00:00:01.000 --> 00:00:02.500.',
      );
    }

    // Rolling captions start with a line that holds only a space.
    if (/^ +$/.test(lines[index + 1]) && !TIMING_LINE.test(lines[index + 3] ?? '')) index++;
    const textLines: string[] = [];
    while (isCueText(lines, index + 1)) {
      index++;
      textLines.push(lines[index].trimEnd());
    }
    cues.push({ ...time, text: textLines.join('\n') });
  }
  return cues;
}

/** A cue ends at a blank line or, where that is missing, at the next cue's number or times. */
function isCueText(lines: readonly string[], index: number): boolean {
  const line = lines[index] ?? '';
  if (line.trim() === '' || TIMING_LINE.test(line)) return false;
  const isNextCueNumber = /^\d+$/.test(line.trim()) && TIMING_LINE.test(lines[index + 1] ?? '');
  return !isNextCueNumber;
}

function parseTimingLine(line: string): Interval | null {
  const match = TIMING_LINE.exec(line);
  if (!match) return null;
  const start = timestampSeconds(match.slice(1, 5));
  const end = timestampSeconds(match.slice(5, 9));
  return end >= start ? { start, end } : null;
}

function timestampSeconds([hours = '0', minutes, seconds, decimals = '0']: readonly string[]): number {
  const total = 3600 * Number(hours) + 60 * Number(minutes) + Number(`${seconds}.${decimals}`);
  return Math.round(1000 * total) / 1000;
}

function escapedForVtt(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

/** A blank line would end the cue. */
function withoutBlankLines(text: string): string {
  return text.trim().replace(/\s*\n\s*/g, '\n');
}

function timingLine({ start, end }: Interval, decimalMark: string): string {
  return `${timestamp(start, decimalMark)} --> ${timestamp(end, decimalMark)}`;
}

function timestamp(time: number, decimalMark: string): string {
  const milliseconds = Math.max(0, Math.round(1000 * time));
  const seconds = Math.floor(milliseconds / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const clock = [hours, minutes % 60, seconds % 60].map((part) => String(part).padStart(2, '0')).join(':');
  return clock + decimalMark + String(milliseconds % 1000).padStart(3, '0');
}
