/** From the marks that other tools and transcribers write for pauses and noises to Earmark's conventions. */
import { fromChatMarks, hasChatMarks } from './chat-marks';

const UNINTELLIGIBLE = '[unintelligible]';

/** What aligners call a pause. These are also words or signs, so they count only as a whole label. */
const PAUSE_LABEL = /^(sil\d?|sp\d?|pau|h#|[#_+]|<p:?>)$/i;
/** Those that no transcript has for a word, wherever they stand. The last is whisper.cpp's `[_BEG_]` and its like. */
const PAUSE_WORD = /(?<=^|\s)(?:!?sil|!?SIL|sp|\[_[A-Z]+_\d*\])(?=\s|$)/g;
const UNKNOWN_WORD = /(?<=^|\s)(?:spn|SPN|xxx|XXX)(?=[\s.,?!]|$)/g;
/** As the transcription program f4 ends each turn. */
const TIME_MARK = /#\d\d:\d\d:\d\d-\d#/g;
const HESITATION = /\(%hesitation\)|%hesitation/gi;

/** The names of marks, in any kind of bracket. */
const PAUSE_NAME =
  /^(\/?s|sil|sl|sp|eps|p:?|blank audio|silence|((long|short) )?pause|no speech|(pause,? )?[\d:.,]+ ?(s|secs?\.?)?( pause)?)$/;
const UNKNOWN_NAME = /^(unk|oov|spn|spoken noise|\?+|x+|(inaudible|unintelligible|indistinct|unclear)\b.*)$/;
const FOREIGN_NAME = /^((speaks|speaking) (in )?(a )?)?(foreign|another) language$/;
const EVENT_NAMES: readonly (readonly [pattern: RegExp, mark: string])[] = [
  [/^(lg|laugh(s|ter|ing)?)$/, '[laugh]'],
  [/^(cg|cough(s|ing)?)$/, '[cough]'],
  [/^(br|breath(s|es|ing)?)$/, '[breath]'],
  [/^(ns|nsn|nib|ls|usb|(voc)?noise)$/, '[noise]'],
];

/** Round brackets and stars also hold words that were said. They hold an event if they have one of these. */
const SOUND_WORD = new RegExp(
  String.raw`\b(applau|bark|beep|breath|buzz|cheer|chirp|chuckl|clap|click|cough|crosstalk|exhal|gasp|giggl|groan|hum|` +
    String.raw`inhal|knock|laugh|mumbl|murmur|music|noise|paus|ring|rustl|sigh|slam|smack|sneez|sniff|static|throat|` +
    String.raw`whisper|whistl|yawn)(e|e?s|se|[mp]?ing|ed|ter)?\b|^(笑声?|咳嗽|掌声|音乐|噪音|叹气)$`,
);
/** In words. A judgement: a longer aside is speech, though it names a sound. */
const LONGEST_EVENT = 4;

/** The double brackets of `((perhaps this))`, which hold what the transcriber was not sure of. */
const UNSURE_WORDS = /\(\(([^()]*)\)\)/g;
/** What is left of styling in a text that was copied from a page. */
const HTML_STYLING = /<\/?(?:[biu]|em|strong|span|font|div)(?: [^<>]*=[^<>]*)?>/gi;
/** These never hold words that were said. */
const TAG = /\{([^{}\n]+)\}|<(\/?[\p{L}?][^<>\n]*)>|\+\+(\w+)\+\+/gu;
const SQUARE_BRACKET = /\[([^[\]]+)\]/g;
const ASIDE = /\(([^()\n]+)\)|（([^（）\n]+)）|\*([^*\n]+)\*/g;
/** Where a square bracket touches a word. */
const MISSING_SPACE = /(?<=[\p{L}\p{N}.,?!\]])(?=\[[^[\]]+\])|(?<=\[[^[\]]+\])(?=[\p{L}\p{N}])/gu;

/** Pauses go, and noises become events in square brackets. A text with no such marks stays exactly as it is. */
export function inEarmarkMarks(text: string): string {
  if (PAUSE_LABEL.test(text.trim())) return '';
  const withoutChat = hasChatMarks(text) ? fromChatMarks(text) : text;
  const converted = withoutChat
    .replace(HTML_STYLING, '')
    .replaceAll('&nbsp;', ' ')
    .replace(PAUSE_WORD, '')
    .replace(TIME_MARK, '')
    .replace(UNKNOWN_WORD, UNINTELLIGIBLE)
    .replace(HESITATION, 'uh')
    .replace(UNSURE_WORDS, (_whole, words: string) => unsureWords(words.trim()))
    .replace(SQUARE_BRACKET, (whole, name: string) => markNamed(name) ?? whole)
    .replace(TAG, (_whole, braced?: string, angled?: string, plussed = '') => {
      const name = braced ?? angled ?? plussed;
      return markNamed(name) ?? eventNamed(name);
    })
    .replace(ASIDE, (whole, round?: string, wide?: string, starred = '') => {
      return asideAsMark(round ?? wide ?? starred) ?? whole;
    })
    .replace(MISSING_SPACE, ' ');
  return converted === text ? text : converted.replace(/ {2,}/g, ' ').trim();
}

function unsureWords(words: string): string {
  return words === '' ? UNINTELLIGIBLE : (asideAsMark(words) ?? words);
}

/** Undefined where the aside is words that were said. */
function asideAsMark(aside: string): string | undefined {
  const name = plainName(aside);
  // A year or a letter in brackets is read out, but "(0.5)" is the length of a pause.
  if (/^(\d+|\p{L}{1,2})$/u.test(name) && !SOUND_WORD.test(name)) return undefined;
  const isSound = SOUND_WORD.test(name) && name.split(' ').length <= LONGEST_EVENT;
  return markNamed(aside) ?? (isSound ? eventNamed(aside) : undefined);
}

/** Empty for a pause, and undefined for a name that has no mark of its own. */
function markNamed(written: string): string | undefined {
  const name = plainName(written);
  if (PAUSE_NAME.test(name)) return '';
  if (UNKNOWN_NAME.test(name)) return UNINTELLIGIBLE;
  if (FOREIGN_NAME.test(name)) return '[foreign]';
  return EVENT_NAMES.find(([pattern]) => pattern.test(name))?.[1];
}

function eventNamed(written: string): string {
  return `[${plainName(written).replace(/[[\]]/g, '')}]`;
}

function plainName(written: string): string {
  return written
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .trim();
}
