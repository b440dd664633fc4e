/** Between Earmark's timelines and the tiers of transcript files. */
import type { AlignedWord, Timeline, WordOverride } from '../alignment/timeline';
import { groupBrackets, joinTokens, tokenize, UTTERANCE_BREAK } from '../text/tokens';
import type { Interval } from '../time';
import {
  latestEnd,
  OTHER_SPEAKER_TIER,
  OWN_TIER_SUFFIX,
  PHONE_TIER,
  TRANSCRIPT_TIER,
  WORD_TIER,
  type Annotation,
  type Label,
  type Tier,
} from './annotation';
import { withTierForEachSpeaker } from './speaker-tiers';

// An utterance ends at a pause this long, or before it would last this long. Both are judgements of what suits a caption.
const BREAK_SECONDS = 1;
const LONGEST_UTTERANCE_SECONDS = 12;
const SENTENCE_FINAL = /[.?!。？！]$/;
/** Labels that overlap by less than this many seconds adjoin, but for rounding. */
const ROUNDING_SECONDS = 1e-6;

/**
 * Earmark's own tiers, then any that came with an imported transcript.
 * `offset` is where the response starts in its recording.
 */
export function timelineAnnotation(
  { words }: Timeline,
  duration: number | null,
  offset: number,
  imported: Annotation | null,
): Annotation {
  const units = groupBrackets(words).map(asOneWord);
  const utterances = utteranceLabels(units, offset);
  const whole = {
    start: Math.min(0, imported?.start ?? 0),
    end: Math.max(offset + (duration ?? 0), latestEnd(utterances), imported?.end ?? 0),
  };

  const tierOf = (name: string, labels: readonly Label[]): Tier => ({
    ...whole,
    name,
    kind: 'intervals',
    labels,
  });
  const transcript = utterances.length > 0 ? utterances : [{ ...whole, text: joinWords(words) }];
  const ownUnits = units.filter((unit) => !isOthers(unit));
  const ownTiers = [
    tierOf(TRANSCRIPT_TIER, transcript),
    tierOf(WORD_TIER, timedLabels(ownUnits, offset)),
    tierOf(PHONE_TIER, phoneLabels(ownUnits, offset)),
    tierOf(OTHER_SPEAKER_TIER, timedLabels(units.filter(isOthers), offset)),
  ].filter(({ labels }) => labels.length > 0);

  const tiers = imported ? withImportedTiers(ownTiers, imported) : ownTiers;
  return { ...whole, isTimed: whole.end > 0, eaf: imported?.eaf, tiers, transcriptTier: tiers[0].name };
}

/** An imported file's tiers, after one that holds a text whose words have no times. */
export function withTranscriptTier(imported: Annotation, text: string): Annotation {
  const { start, end } = imported;
  const transcript: Tier = {
    start,
    end,
    name: TRANSCRIPT_TIER,
    kind: 'intervals',
    labels: [{ start, end, text }],
  };
  const tiers = withImportedTiers([transcript], imported);
  return { ...imported, tiers, transcriptTier: tiers[0].name };
}

/** Where a file times each of the candidate's words by itself, those times are kept as if they had been set by hand. */
export function overridesFromLabels(labels: readonly Label[]): WordOverride[] {
  const overrides: WordOverride[] = [];
  let index = 0;
  let previousEnd = 0;
  for (const { text, start, end } of labels) {
    const tokens = tokenize(text);
    // A bracket of several words, or a label such as "and/or", is left to the aligner.
    const isLeftToAligner = groupBrackets(tokens).length === 1 || /^[^\s\p{Script=Han}]+$/u.test(text);
    if (tokens.length > 1 && !isLeftToAligner) return [];
    if (tokens.length === 1) {
      if (end <= start || start < previousEnd - ROUNDING_SECONDS) return [];
      overrides.push({ index, time: { start, end } });
      previousEnd = end;
    }
    index += tokens.length;
  }
  return overrides;
}

/** A square bracket is never cut in two, since its parts would be read as the candidate's words. */
function asOneWord(group: readonly AlignedWord[]): AlignedWord {
  if (group.length === 1) return group[0];
  const times = group.flatMap(({ time }) => time ?? []);
  const time = times.length > 0 ? { start: times[0].start, end: latestEnd(times) } : null;
  return { ...group[0], text: joinTokens(group), time, phones: group.flatMap(({ phones }) => phones) };
}

function isOthers({ kind }: AlignedWord): boolean {
  return kind === 'other-speaker';
}

/** A word with no time joins the utterance before it or, at the start, the first one. */
function utteranceLabels(words: readonly AlignedWord[], offset: number): Label[] {
  const utterances: Label[] = [];
  words.forEach((word, index) => {
    const { text, time } = word;
    const last = utterances.at(-1);
    if (!last) {
      if (time) utterances.push(labelAt(time, offset, joinWords(words.slice(0, index + 1))));
      return;
    }

    const label = time && labelAt(time, offset, text);
    if (label && (isOthers(word) || startsUtterance(label, words[index - 1], last))) {
      utterances.push(label);
    } else {
      const end = label?.end ?? last.end;
      utterances[utterances.length - 1] = { start: last.start, end, text: `${last.text} ${text}` };
    }
  });
  return utterances;
}

function startsUtterance(word: Interval, previousWord: AlignedWord, utterance: Interval): boolean {
  return (
    isOthers(previousWord) ||
    SENTENCE_FINAL.test(previousWord.text) ||
    previousWord.text === UTTERANCE_BREAK ||
    word.start - utterance.end >= BREAK_SECONDS ||
    word.end - utterance.start >= LONGEST_UTTERANCE_SECONDS
  );
}

function timedLabels(words: readonly AlignedWord[], offset: number): Label[] {
  return words.flatMap(({ time, text }) => (time ? [labelAt(time, offset, text)] : []));
}

function phoneLabels(words: readonly AlignedWord[], offset: number): Label[] {
  return words.flatMap(({ phones }) => phones.map((timed) => labelAt(timed, offset, timed.phone)));
}

/** In the recording's time, to the millisecond. */
function labelAt({ start, end }: Interval, offset: number, text: string): Label {
  return {
    start: Math.round(1000 * (start + offset)) / 1000,
    end: Math.round(1000 * (end + offset)) / 1000,
    text,
  };
}

function joinWords(words: readonly AlignedWord[]): string {
  return words.map(({ text }) => text).join(' ');
}

/**
 * Earmark's tiers replace imported ones of the same names. But an ELAN file keeps all of its own, so there Earmark's
 * take other names.
 */
function withImportedTiers(ownTiers: readonly Tier[], imported: Annotation): Tier[] {
  const reservedNames = new Set(imported.eaf ? imported.tiers.map(({ name }) => name) : []);
  const renamed = ownTiers.map((tier) =>
    reservedNames.has(tier.name) ? { ...tier, name: tier.name + OWN_TIER_SUFFIX } : tier,
  );
  const ownNames = new Set(renamed.map(({ name }) => name));
  return [...renamed, ...withTierForEachSpeaker(imported.tiers).filter(({ name }) => !ownNames.has(name))];
}
