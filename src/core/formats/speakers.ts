/** Who speaks in a transcript, and which of them is the candidate. */
import { groupBy } from '../collections';
import { Refusal } from '../refusal';
import { sum } from '../summary';
import { wordForms } from '../text/tokens';
import { joinLabels, type Label } from './annotation';

/** What the user has said about who is who. A name may be whole, or some of its words. */
export interface SpeakerChoice {
  readonly candidate?: readonly string[];
  readonly examiner?: readonly string[];
}

export interface Speaker {
  readonly name: string;
  readonly text: string;
}

/** The words for each side of a test, with CHAT's codes. */
const ROLE_WORDS = {
  candidate:
    /^(candidate|student|learner|participant|examinee|interviewee|respondent|testee|taker|pupil|subject|par|chi|stu|target|考生|学生|學生)$/,
  examiner:
    /^(examiner|interviewer|interlocutor|investigator|teacher|tutor|instructor|assessor|rater|tester|proctor|researcher|inv|exa|考官|老师|老師)$/,
};

/** For turns that come before the first name. */
const UNNAMED = 'Unnamed';

// Judgements. An examiner asks in most turns, and a candidate in few.
const LEAST_EXAMINER_QUESTION_SHARE = 2 / 3;
const MOST_CANDIDATE_QUESTION_SHARE = 1 / 3;

export function roleOf(name: string): keyof typeof ROLE_WORDS | undefined {
  const words = wordsOfName(name).map((word) => word.replace(/\d+$/, ''));
  if (words.some((word) => ROLE_WORDS.examiner.test(word))) return 'examiner';
  return words.some((word) => ROLE_WORDS.candidate.test(word)) ? 'candidate' : undefined;
}

export function speakerOf({ speaker }: Label): string {
  return speaker ?? UNNAMED;
}

/** In the order in which they first speak. */
export function speakersOf(turns: readonly Label[]): Speaker[] {
  return [...groupBy(turns, speakerOf)].map(([name, own]) => ({ name, text: joinLabels(own) }));
}

/** Undefined where it is not plain. `id` is the response's, which may be the candidate's name. */
export function findCandidate(
  turns: readonly Label[],
  id: string,
  choice: SpeakerChoice,
): string | undefined {
  const everyone = speakersOf(turns).map(({ name }) => name);
  // The user's word is final. If it fits nobody here, no guess stands in for it.
  if (choice.candidate?.length) return onlyOne(namedAmong(everyone, choice.candidate));
  if (choice.examiner?.length) {
    const examiners = namedAmong(everyone, choice.examiner);
    return onlyOne(everyone.filter((name) => !examiners.includes(name)));
  }

  const possible = everyone.filter((name) => roleOf(name) !== 'examiner');
  const byRole = possible.filter((name) => roleOf(name) === 'candidate');
  if (byRole.length > 0) return onlyOne(byRole);
  const inId = possible.filter((name) => name.length > 2 && holdsWords(id, name));
  return onlyOne(possible) ?? onlyOne(inId) ?? onlyOne(possible.filter((name) => onlyAnswers(name, turns)));
}

export function unknownCandidate(place: string, speakers: readonly Speaker[]): Refusal {
  const names = speakers.map(({ name }) => `"${name}"`).join(', ');
  return new Refusal(
    `${place} has several speakers: ${names}. Say which is the candidate (--candidate "${speakers[1].name}").`,
  );
}

/** Whole names come before parts, so that "Kim" is not also "Kim Lee". */
function namedAmong(names: readonly string[], given: readonly string[]): string[] {
  const exact = names.filter((name) => given.includes(name));
  return exact.length > 0 ? exact : names.filter((name) => given.some((part) => holdsWords(name, part)));
}

/** Whether the others ask the questions, and this speaker says at least as much as they do in answering them. */
function onlyAnswers(name: string, labels: readonly Label[]): boolean {
  const turns = joinedTurns(labels);
  const own = turns.filter((turn) => turn.name === name);
  const others = turns.filter((turn) => turn.name !== name);
  return (
    questionShare(own) <= MOST_CANDIDATE_QUESTION_SHARE &&
    questionShare(others) >= LEAST_EXAMINER_QUESTION_SHARE &&
    wordCount(own) >= wordCount(others)
  );
}

/** Each is all that one speaker says before another speaks. */
function joinedTurns(labels: readonly Label[]): Speaker[] {
  const turns: Speaker[] = [];
  for (const label of labels) {
    const name = speakerOf(label);
    const earlier = turns.at(-1)?.name === name ? turns.pop() : undefined;
    turns.push({ name, text: `${earlier?.text ?? ''} ${label.text}` });
  }
  return turns;
}

function questionShare(turns: readonly Speaker[]): number {
  return turns.filter(({ text }) => /[?？]/.test(text)).length / turns.length;
}

function wordCount(turns: readonly Speaker[]): number {
  return sum(turns.map(({ text }) => wordForms(text).length));
}

function holdsWords(whole: string, part: string): boolean {
  return ` ${wordsOfName(whole).join(' ')} `.includes(` ${wordsOfName(part).join(' ')} `);
}

function wordsOfName(name: string): string[] {
  return name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function onlyOne(names: readonly string[]): string | undefined {
  return names.length === 1 ? names[0] : undefined;
}
