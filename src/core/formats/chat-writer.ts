/** CHAT allows only words, its own marks and a terminator on a main line, so numbers are written out. */
import { groupBrackets, REPETITION_MARK, tokenize, UTTERANCE_BREAK, type Token } from '../text/tokens';
import { writtenOut } from '../text/written-out';
import type { Annotation, Label } from './annotation';
import { BULLET } from './chat-reader';
import { roleOf } from './speakers';
import { transcriptLabels } from './transcript';

interface Participant {
  readonly code: string;
  readonly name?: string;
  readonly role: string;
}

interface Utterance {
  readonly participant: Participant;
  readonly words: string[];
  terminator?: string;
}

const CANDIDATE: Participant = { code: 'PAR', role: 'Participant' };
const OTHER: Participant = { code: 'INV', role: 'Investigator' };
const CHAT_EVENTS: Readonly<Record<string, string>> = {
  laugh: 'laughs',
  cough: 'coughs',
  breath: 'breathes',
};
const TERMINATORS = new Map(
  Object.entries({ '.': '.', '。': '.', '?': '?', '？': '?', '!': '!', '！': '!' }),
);

export function writeChat(annotation: Annotation): string {
  const labels = transcriptLabels(annotation);
  const named = namedParticipants(labels);
  const participants = new Set(named.size > 0 ? named.values() : [CANDIDATE]);

  const mainLines = labels.flatMap((label) => {
    const utterances = utterancesOf(label.text, named.get(label.speaker) ?? CANDIDATE, annotation.isTimed);
    return utterances.map((utterance, index) => {
      participants.add(utterance.participant);
      const times = annotation.isTimed ? bullet(label, index, utterances.length) : '';
      return `*${utterance.participant.code}:\t${utterance.words.join(' ')} ${utterance.terminator ?? '.'}${times}`;
    });
  });

  const language = labels.some(({ text }) => /\p{Script=Han}/u.test(text)) ? 'zho' : 'eng';
  const lines = [
    '@UTF8',
    '@Begin',
    ...headers(annotation, language, [...participants]),
    ...mainLines,
    '@End',
  ];
  return `${lines.join('\n')}\n`;
}

function headers(
  { recording, isTimed }: Annotation,
  language: string,
  participants: readonly Participant[],
): string[] {
  const entries = participants.map(({ code, name, role }) => [code, name, role].filter(Boolean).join(' '));
  const lines = [
    `@Languages:\t${language}`,
    `@Participants:\t${entries.join(', ')}`,
    ...participants.map(({ code, role }) => `@ID:\t${language}|earmark|${code}|||||${role}|||`),
  ];
  if (!recording) return lines;
  // CLAN looks for this name beside the transcript, and in a folder named media.
  const name = recording.relativeUrl.replace(/^.*\/|\.[^.]*$/g, '');
  return [...lines, `@Media:\t${name}, audio${isTimed ? '' : ', unlinked'}`];
}

/** By speaker. Empty where the labels name nobody. */
function namedParticipants(labels: readonly Label[]): Map<string | undefined, Participant> {
  const speakers = [...new Set(labels.map(({ speaker }) => speaker))];
  if (speakers.length < 2) return new Map();
  const roles = { candidate: CANDIDATE.role, examiner: OTHER.role };
  return new Map(
    speakers.map((speaker, index) => {
      const role = roleOf(speaker ?? '');
      const name = speaker?.replace(/[^\p{L}\p{N}]+/gu, '_');
      return [speaker, { code: `SP${index + 1}`, name, role: role ? roles[role] : 'Speaker' }];
    }),
  );
}

/** Another speaker's turn is an utterance of its own. A timed label is not cut at its sentences, whose times are unknown. */
function utterancesOf(text: string, speaker: Participant, isTimed: boolean): Utterance[] {
  const tokens = tokenize(text);
  const wordsOf = writtenOut(tokens);

  const utterances: Utterance[] = [];
  for (const group of groupBrackets(tokens)) {
    const participant = group[0].kind === 'other-speaker' ? OTHER : speaker;
    const words = chatWords(
      group,
      group.flatMap((token) => wordsOf.get(token) ?? []),
    );
    const last = utterances.at(-1);
    const continues = last?.participant === participant && (isTimed || !last.terminator);
    if (continues) last.words.push(...words);
    else if (words.length > 0 && words[0] !== REPETITION_MARK) utterances.push({ participant, words });

    const current = utterances.at(-1);
    const terminator = terminatorOf(group[group.length - 1]);
    if (current && (terminator || words.length > 0)) current.terminator = terminator;
  }
  return utterances;
}

/** For one token, or all those of a bracket. `words` are what they say. */
function chatWords(group: readonly Token[], words: readonly string[]): string[] {
  const [{ kind, text }] = group;
  if (kind === 'mark') return text === REPETITION_MARK ? [text] : [];
  if (kind === 'event') return [`&=${eventName(group)}`];
  if (words.length === 0) return ['xxx'];
  if (kind === 'filler') return words.map((word) => `&-${word.toLowerCase()}`);
  if (kind === 'cutoff') return words.map((word) => `&+${word}`);
  return words.map((word) => (kind === 'foreign' ? `${word}@s` : word));
}

function eventName(group: readonly Token[]): string {
  const name = group.flatMap(({ text }) => text.toLowerCase().match(/\p{L}+/gu) ?? []).join(':');
  return Object.hasOwn(CHAT_EVENTS, name) ? CHAT_EVENTS[name] : name || 'noise';
}

function terminatorOf({ text }: Token): string | undefined {
  if (text === UTTERANCE_BREAK) return '.';
  return TERMINATORS.get(text.replace(/["'”’)\]]+$/, '').slice(-1));
}

/** The utterances of one label share its time evenly. */
function bullet({ start, end }: Label, index: number, count: number): string {
  const millisecondsAt = (part: number): number =>
    Math.round(1000 * (start + ((end - start) * part) / count));
  return end > start ? ` ${BULLET}${millisecondsAt(index)}_${millisecondsAt(index + 1)}${BULLET}` : '';
}
