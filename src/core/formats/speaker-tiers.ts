/** In Praat and ELAN, the tiers of a file may be layers of one person's speech, or the speech of several people. */
import { groupBy } from '../collections';
import { sum } from '../summary';
import { duration } from '../time';
import { likeliestTier, speechTiers, wordLabels, type Annotation, type Tier } from './annotation';
import { roleOf, speakerOf } from './speakers';

const LAYER_WORDS =
  'transcript|transcription|text|ort|utterances?|sentences?|phrases?|words?|phones?|phonemes?|segments?|syllables?';
/** `Kim - words` or `Kim words`, as aligners write, and ELAN's `words@Kim`. */
const SPEAKER_AND_LAYER = new RegExp(`^(?<before>.+?)[ _-]+(?:${LAYER_WORDS})$|^.+@(?<after>.+)$`, 'i');
/** A tier that is named for what it holds, and not for who speaks. */
const LAYER = new RegExp(
  String.raw`\b(${LAYER_WORDS}|phon\w*|kan|mau|pos|tones?|gloss\w*|translation|notes?|comments?|errors?|` +
    String.raw`events?|noises?|pauses?|silences?|gestures?)\b`,
  'i',
);
/** A judgement: people who take turns overlap for less than this share of the time that the quieter one speaks. */
const MOST_OVERLAP_SHARE = 0.5;

/** The transcript's tier for each speaker, by name. Empty unless the tiers are those of several. */
export function tiersBySpeaker(annotation: Annotation): Map<string, Tier> {
  const tiers = speechTiers(annotation);
  const named = tiers.filter((tier) => statedSpeaker(tier) !== undefined);
  const plain = tiers.filter((tier) => statedSpeaker(tier) === undefined);
  // Earmark's own export adds such a tier, which already holds every speaker.
  if (plain.some(({ name }) => /^transcript$/i.test(name))) return new Map();

  const byStatedName = groupBy(named, (tier) => statedSpeaker(tier) ?? '');
  const mayBePeople = plain.filter(({ name }) => roleOf(name) || !LAYER.test(name));
  const hasOwnTranscript = plain.some((tier) => tier === likeliestTier(tiers) && !mayBePeople.includes(tier));
  const byTierName = groupBy(mayBePeople, ({ name }) => name);
  const hasRoles = mayBePeople.some(({ name }) => roleOf(name));

  const groups = byStatedName.size > 1 || (hasOwnTranscript && !hasRoles) ? byStatedName : byTierName;
  const speakers = new Map([...groups].map(([name, own]) => [name, likeliestTier(own) ?? own[0]]));
  const arePeople =
    [...speakers].some(([name, tier]) => roleOf(name) ?? tier.speaker) || takeTurns([...speakers.values()]);
  return speakers.size > 1 && arePeople ? speakers : new Map();
}

/** A tier whose labels name several speakers becomes a tier for each. */
export function withTierForEachSpeaker(tiers: readonly Tier[]): Tier[] {
  return tiers.flatMap((tier) => {
    const bySpeaker = groupBy(tier.labels, speakerOf);
    if (bySpeaker.size < 2) return [tier];
    return [...bySpeaker].map(([speaker, labels]) => ({ ...tier, name: speaker, speaker, labels }));
  });
}

function statedSpeaker({ name, speaker }: Tier): string | undefined {
  const { before, after } = SPEAKER_AND_LAYER.exec(name)?.groups ?? {};
  return speaker ?? before ?? after;
}

/** Layers cover the same stretches of time, and speakers mostly do not. */
function takeTurns([first, ...others]: readonly Tier[]): boolean {
  return others.some((other) => {
    const shorter = Math.min(labelledSeconds(first), labelledSeconds(other));
    return overlapSeconds(first, other) < MOST_OVERLAP_SHARE * shorter;
  });
}

function labelledSeconds(tier: Tier): number {
  return sum(wordLabels(tier).map(duration));
}

function overlapSeconds(first: Tier, second: Tier): number {
  const these = wordLabels(first);
  const those = wordLabels(second);
  let seconds = 0;
  let here = 0;
  let there = 0;
  while (here < these.length && there < those.length) {
    const one = these[here];
    const other = those[there];
    seconds += Math.max(0, Math.min(one.end, other.end) - Math.max(one.start, other.start));
    if (one.end < other.end) here++;
    else there++;
  }
  return seconds;
}
