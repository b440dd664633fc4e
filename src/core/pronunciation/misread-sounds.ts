/** What a transcript's word tells of the sounds of the word that was to be read. */
import type { TimedPhone } from '../alignment/timeline';
import { basePhone, isEnglishVowel, isNucleus } from '../text/phones';
import { alignWords } from '../text/word-alignment';

/** The experts give 0 to a phone that is wrong or missing. */
const WRONG_PHONE_SCORE = 0;
/** A judgement: a word that shares fewer of its sounds is another word, and no attempt at this one. */
const LEAST_SHARED_SOUNDS = 0.5;

/** As "their" and "there" do. */
export function soundAlike(first: readonly TimedPhone[], second: readonly TimedPhone[]): boolean {
  return first.length > 0 && soundsOf(first).join(' ') === soundsOf(second).join(' ');
}

/** The expected phones, with those that were not said marked. A person's ear overrules the machine on what was heard. */
export function withSoundsSaid(
  expected: readonly TimedPhone[],
  said: readonly TimedPhone[],
): readonly TimedPhone[] {
  const pairings = alignWords(soundsOf(expected), soundsOf(said));
  const sharedCount = pairings.filter(({ kind }) => kind === 'correct').length;
  if (sharedCount < LEAST_SHARED_SOUNDS * expected.length) return expected;

  const saidPhones = said.values();
  const marked: TimedPhone[] = [];
  for (const { kind, hypothesis } of pairings) {
    const heard = hypothesis === null ? undefined : saidPhones.next().value?.phone;
    if (kind === 'insertion') continue;

    const timed = expected[marked.length];
    const isReplaced = kind === 'substitution' && isNucleus(heard ?? '') === isNucleus(timed.phone);
    const score = kind === 'correct' ? timed.score : WRONG_PHONE_SCORE;
    marked.push({ ...timed, score, heard: isReplaced ? heard : undefined });
  }
  return marked;
}

/** Spelling cannot show English stress, but it does show a Mandarin tone. */
function soundsOf(phones: readonly TimedPhone[]): string[] {
  return phones.map(({ phone }) => (isEnglishVowel(phone) ? basePhone(phone) : phone));
}
