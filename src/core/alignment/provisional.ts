/**
 * The timing of a text that is being edited. Words that have not changed keep the times that they had, and each change
 * is aligned within a short stretch around it, so the length of the recording does not matter.
 */
import { diffArrays } from 'diff';
import { tokenize, type Token } from '../text/tokens';
import { duration, type Interval } from '../time';
import type { AlignedWord, Gap, Timeline, WordOverride } from './timeline';

interface ProvisionalWord {
  readonly word: AlignedWord;
  /** The time that an annotator gave it. */
  readonly pinned?: Interval;
  /** It has changed, or stands beside a change, and has not been aligned since. */
  readonly isPending: boolean;
}

export interface ProvisionalTiming {
  readonly words: readonly ProvisionalWord[];
  readonly gaps: readonly Gap[];
}

/** The words from `first` up to `end`, and the part of the recording that must hold them. */
export interface Stretch {
  readonly first: number;
  readonly end: number;
  readonly span: Interval;
}

/** A stretch takes in this many timed words on each side of a change, so that its neighbours can give way. A judgement. */
const CONTEXT_WORDS = 3;
/** Texts that differ in more words than this have too little in common to be worth comparing. */
const MOST_CHANGED_WORDS = 2000;

export function timingOf({ words, gaps }: Timeline, overrides: readonly WordOverride[]): ProvisionalTiming {
  const pins = pinsOf(overrides);
  return { words: words.map((word, index) => ({ word, pinned: pins.get(index), isPending: false })), gaps };
}

export function timelineOf({ words, gaps }: ProvisionalTiming): Timeline {
  return { source: 'corrected', words: words.map(({ word }) => word), gaps };
}

/** The timing of an earlier text, carried over to this one. */
export function carryTiming(
  earlier: ProvisionalTiming,
  text: string,
  overrides: readonly WordOverride[],
): ProvisionalTiming {
  const tokens = tokenize(text);
  const origins = originsOf(
    earlier.words.map(({ word }) => word),
    tokens,
  );
  const pins = pinsOf(overrides);

  const words = tokens.map((token, index): ProvisionalWord => {
    const pinned = pins.get(index);
    const origin = origins[index];
    if (origin === undefined) return { word: untimedWord(token, pinned), pinned, isPending: true };

    const before = earlier.words[origin];
    const followsDeletion = origin - 1 !== (index === 0 ? -1 : origins[index - 1]);
    const precedesDeletedEnd = index === tokens.length - 1 && origin < earlier.words.length - 1;
    const isRepinned = pinned?.start !== before.pinned?.start || pinned?.end !== before.pinned?.end;
    return {
      word: { ...before.word, text: token.text, time: pinned ?? before.word.time },
      pinned,
      isPending: before.isPending || followsDeletion || precedesDeletedEnd || isRepinned,
    };
  });
  return { words, gaps: earlier.gaps };
}

/** For each token, the index of the same word in the earlier text. Case and punctuation are no change. */
function originsOf(earlier: readonly AlignedWord[], tokens: readonly Token[]): (number | undefined)[] {
  const soundOf = ({ kind, form }: Pick<Token, 'kind' | 'form'>): string => `${kind} ${form}`;
  const runs = diffArrays(earlier.map(soundOf), tokens.map(soundOf), { maxEditLength: MOST_CHANGED_WORDS });

  const origins: (number | undefined)[] = [];
  let origin = 0;
  for (const { added, removed, count } of runs ?? []) {
    for (let step = 0; step < count; step++) {
      if (!removed) origins.push(added ? undefined : origin);
      if (!added) origin++;
    }
  }
  return origins;
}

function untimedWord({ text, kind, form }: Token, time: Interval | undefined): AlignedWord {
  return { text, kind, form, time: time ?? null, label: 'read', confidence: null, score: null, phones: [] };
}

function pinsOf(overrides: readonly WordOverride[]): Map<number, Interval | undefined> {
  return new Map(overrides.map(({ index, time }) => [index, time]));
}

/** The stretches around the pending words, in order. Two never overlap. */
export function pendingStretches({ words }: ProvisionalTiming, recordingSeconds: number): Stretch[] {
  const isAnchor = (index: number): boolean => !words[index].isPending && words[index].word.time !== null;

  /** The furthest of the anchors in a row on one side. A pending word on the way joins the stretch. */
  function reach(from: number, step: 1 | -1): number {
    let anchors = 0;
    let index = from;
    while (anchors < CONTEXT_WORDS && words[index + step]) {
      index += step;
      if (words[index].isPending) anchors = 0;
      else if (isAnchor(index)) anchors++;
    }
    return index;
  }

  const stretches: Stretch[] = [];
  for (let index = 0; index < words.length; index++) {
    if (!words[index].isPending) continue;
    const earlier = stretches.at(-1);
    const first = Math.max(reach(index, -1), earlier?.end ?? 0);
    const last = reach(index, 1);
    const start = first === earlier?.end ? earlier.span.end : (edgeOf(words, first, 'start') ?? 0);
    const end = edgeOf(words, last, 'end') ?? recordingSeconds;
    stretches.push({ first, end: last + 1, span: { start, end } });
    index = last;
  }
  return stretches.filter(({ span }) => duration(span) > 0);
}

/** Where an anchor starts or ends. The text's first and last words reach to the ends of the recording. */
function edgeOf(words: readonly ProvisionalWord[], index: number, side: keyof Interval): number | undefined {
  const isOutermost = index === (side === 'start' ? 0 : words.length - 1);
  return isOutermost ? undefined : words[index].word.time?.[side];
}

/** What the aligner is given for a stretch, with times that count from its start. */
export function textOfStretch(
  { words }: ProvisionalTiming,
  { first, end, span }: Stretch,
): { text: string; overrides: WordOverride[] } {
  const within = words.slice(first, end);
  const overrides = within.flatMap(({ pinned }, index) =>
    pinned && pinned.start >= span.start ? [{ index, time: shifted(pinned, -span.start) }] : [],
  );
  return { text: within.map(({ word }) => word.text).join(' '), overrides };
}

/** Takes the times of a stretch from its alignment. A word that was there before keeps its judgement. */
export function withStretchAligned(
  timing: ProvisionalTiming,
  { first, end, span }: Stretch,
  aligned: Timeline,
): ProvisionalTiming {
  // Where the stretch's text is read as other tokens than it was part of, its words are left as they are.
  const isWordForWord = aligned.words.length === end - first;
  const words = timing.words.map((entry, index): ProvisionalWord => {
    if (index < first || index >= end) return entry;
    const word = isWordForWord ? retimed(entry.word, aligned.words[index - first], span.start) : entry.word;
    return { ...entry, word, isPending: false };
  });

  const gaps = [
    ...timing.gaps.filter((gap) => gap.start < span.start),
    ...aligned.gaps.map((gap) => shifted(gap, span.start)),
    ...timing.gaps.filter((gap) => gap.start >= span.end),
  ];
  return { words, gaps };
}

function retimed(before: AlignedWord, found: AlignedWord, offset: number): AlignedWord {
  const keepsJudgement = before.time !== null && found.time !== null;
  return {
    ...(keepsJudgement ? before : found),
    time: found.time && shifted(found.time, offset),
    phones: found.phones.map((phone) => shifted(phone, offset)),
  };
}

function shifted<Timed extends Interval>(timed: Timed, seconds: number): Timed {
  return { ...timed, start: timed.start + seconds, end: timed.end + seconds };
}
