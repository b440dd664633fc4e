/**
 * CHAT, the format of TalkBank and CLAN. A line starts with `@` for a header, `*` for an utterance, or `%` for a remark
 * on the utterance before. A line that starts with a tab continues the last.
 */
import { refusalAt } from '../refusal';
import { fromChatMarks } from '../text/chat-marks';
import { oneLine, singleTierAnnotation, TRANSCRIPT_TIER, type Annotation, type Label } from './annotation';

/** CLAN shows this control character as a bullet. Two of them enclose an utterance's times, in milliseconds. */
export const BULLET = '\u0015';
const TIMES = new RegExp(`[${BULLET}•][^${BULLET}•]*?(\\d+)_(\\d+)-?[${BULLET}•]`, 'g');
const UTTERANCE = /^\*([^:\s]+):(.*)$/;

interface ChatLine {
  readonly number: number;
  readonly content: string;
}

/** Each speaker is named as `@Participants` lists them: by code, any name, and role. */
export function parseChat(file: string, text: string): Annotation {
  const lines = joinedLines(text);
  const participants = participantsOf(lines);
  const labels: Label[] = [];
  for (const { number, content } of lines.filter((line) => !/^[@%]/.test(line.content))) {
    const [, code, words] = UTTERANCE.exec(content) ?? [];
    if (!code) {
      throw refusalAt(file, number, 'a line of CHAT must start with @, %, or a speaker such as *PAR:.');
    }

    // An utterance with no bullet keeps its place, at the start of the one before.
    const previous = labels.at(-1)?.start ?? 0;
    const bullets = [...words.matchAll(TIMES)];
    const start = bullets.length > 0 ? Number(bullets[0][1]) / 1000 : previous;
    const end = bullets.length > 0 ? Number(bullets[bullets.length - 1][2]) / 1000 : previous;
    if (!(end >= start && Number.isFinite(end))) {
      throw refusalAt(file, number, 'the utterance ends before it starts.');
    }
    labels.push({ start, end, speaker: participants.get(code) ?? code, text: spokenText(words) });
  }
  const isTimed = labels.some(({ end }) => end > 0);
  return singleTierAnnotation(TRANSCRIPT_TIER, labels, isTimed);
}

/** An utterance in which nothing is said, as in `0 .`, has no text. */
function spokenText(mainLine: string): string {
  return fromChatMarks(mainLine.replace(TIMES, ' ')).replace(/^[.?!]$/, '');
}

function joinedLines(text: string): ChatLine[] {
  const lines: ChatLine[] = [];
  text.split('\n').forEach((content, index) => {
    if (content.trim() === '') return;
    const continued = /^\s+[^\s*@%]/.test(content) ? lines.pop() : undefined;
    lines.push({
      number: continued?.number ?? index + 1,
      content: oneLine(`${continued?.content ?? ''} ${content}`),
    });
  });
  return lines;
}

/** By code. */
function participantsOf(lines: readonly ChatLine[]): Map<string, string> {
  const header = lines.find(({ content }) => content.startsWith('@Participants:'))?.content ?? '';
  const entries = header.replace('@Participants:', '').split(',').map(oneLine);
  return new Map(entries.map((entry) => [entry.split(' ')[0], entry]));
}
