/** Puts the pronunciation network's ratings on a timeline: scores, the sounds that were heard, and wrong stress. */
import type { AlignedWord, TimedPhone, Timeline } from '../alignment/timeline';
import { groupBy } from '../collections';
import { basePhone, isEnglishVowel, isNucleus } from '../text/phones';
import type { PhoneRatings, WordRatings } from './ratings';
import type { PhoneSound } from './phone-sounds';
import type { MeasuredAlignment, PhoneRow } from './phone-table';

/** The experts give 1 to a phone that is right, ½ to a heavy accent, and 0 to a wrong one. This lies between the first two. */
const WEAK_PHONE_BELOW = 0.7;
/** In nats a frame. Another sound was heard if it fits this much better than the expected one. */
const LEAST_RIVAL_LEAD = 0.5;
/** Wrong stress is rare, so the chance of it is seldom high. Above this, a third more words are marked than the experts mark. */
const WRONG_STRESS_CHANCE = 0.15;

/** `ratings` has an entry for each of `rows`. */
export function ratingsByWord(
  { words }: Timeline,
  rows: readonly PhoneRow[],
  ratings: readonly PhoneRatings[],
): WordRatings {
  const indicesByWord = groupBy(rows.keys(), (index) => rows[index].word);
  return words.map((_, word) => (indicesByWord.get(word) ?? []).map((index) => ratings[index]));
}

export function withRatings({ timeline, sounds, model }: MeasuredAlignment, ratings: WordRatings): Timeline {
  const words = timeline.words.map((word, index): AlignedWord => {
    const ofPhones = ratings[index];
    if (ofPhones.length === 0) return word;

    const phones = word.phones.map((timed, phone): TimedPhone => {
      const scored = { ...timed, score: Math.round(1000 * ofPhones[phone].phone) / 1000 };
      const heard = isWeakPhone(scored) ? soundHeard(model.units, timed.phone, sounds[index][phone]) : null;
      return heard ? { ...scored, heard } : scored;
    });
    const [{ word: score, wrongStress }] = ofPhones;
    const hasWrongStress = hasSeveralSyllables(word) && wrongStress > WRONG_STRESS_CHANCE;
    return { ...word, score, phones, ...(hasWrongStress && { hasWrongStress }) };
  });
  return { ...timeline, words };
}

export function isWeakPhone({ score }: Pick<TimedPhone, 'score'>): boolean {
  return score < WEAK_PHONE_BELOW;
}

export function hasSeveralSyllables({ phones }: AlignedWord): boolean {
  return phones.filter(({ phone }) => isNucleus(phone)).length > 1;
}

/**
 * Null where no other sound fits clearly better: the expected one was then said, but not well. Null too for a vowel in
 * place of a consonant, or the reverse, which is the neighbouring sound where the expected one was left out.
 */
export function soundHeard(
  units: readonly string[],
  expected: string,
  { unitCosts }: Pick<PhoneSound, 'unitCosts'>,
): string | null {
  const leastCost = Math.min(...unitCosts);
  const expectedCost = Math.min(
    ...unitCosts.filter((_, unit) => basePhone(units[unit]) === basePhone(expected)),
  );
  const best = units[unitCosts.indexOf(leastCost)];
  const isOfSameClass = isEnglishVowel(best) === isEnglishVowel(expected);
  return isOfSameClass && expectedCost - leastCost > LEAST_RIVAL_LEAD ? best : null;
}
