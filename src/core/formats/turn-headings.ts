/** Meeting and dictation software saves text with a time and a name above each turn. Neither was said. */

const CLOCK = String.raw`\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?`;
/** Otter's and Teams's `Kim Lee  0:03`, Rev's `Kim Lee (00:03):` and Zoom's `[Kim Lee] 10:01:05`. */
const NAME_AND_TIME = new RegExp(
  String.raw`^(?:(\p{L}[^:\n]{0,63}?)(?:(?: {2,}|\t)${CLOCK}| \(${CLOCK}\):?)|\[([^:\n]{1,64})\] \d\d:\d\d:\d\d) *$`,
  'gmu',
);
/** Word's `00:00:03 Speaker 2`, with the speech on the next line. */
const TIME_AND_NAME = /^\d\d:\d\d:\d\d (\p{Lu}[^:\n]{0,38}[\p{L}\d]) *\n(?=\n*\D)/gmu;
/** A time that starts a line in brackets, or with its seconds. */
const TIME_STAMP = new RegExp(String.raw`^ *(?:[[(]${CLOCK}[\])]|\d\d:\d\d:\d\d(?:[.,]\d+)?)`, 'gm');
const LINE_OF_TIME = new RegExp(String.raw`^ *${CLOCK} *(?=\n.)`, 'gm');
/** What Word writes before a transcript, and Otter after one. */
const FRAME = /^\s*Audio file\n+.+\n+Transcript\n|\nTranscribed by https?:\S+\s*$/g;

/** The text without its times. A name that heads a turn stands before a colon. */
export function withoutHeadings(text: string): string {
  const named = text.replace(FRAME, '').replace(NAME_AND_TIME, '$1$2:');
  const stamps = count(named, TIME_STAMP);
  // A short sentence after a time looks like a name, so every time must head a turn.
  const hasHeadings = stamps > 0 && count(named, TIME_AND_NAME) === stamps;
  const unstamped = (hasHeadings ? named.replace(TIME_AND_NAME, '$1:\n') : named).replace(TIME_STAMP, '');

  // One time in the middle of a text is a time of day, which has fallen on a line of its own.
  const areTimesHeadings = count(unstamped, LINE_OF_TIME) > 1 || unstamped.trim().search(LINE_OF_TIME) === 0;
  return areTimesHeadings ? unstamped.replace(LINE_OF_TIME, '') : unstamped;
}

function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}
