/**
 * The corpus has few plain misreadings in otherwise good speech, such as "box" for "fox". So some are made up: a word
 * that was said right has one of its expected phones swapped. The constants are judgements, not fitted values.
 */
import type { PhoneModel } from '../../src/core/alignment/phone-model';
import type { AlignedWord } from '../../src/core/alignment/timeline';
import { phoneEvidence, type WordEvidence } from '../../src/core/alignment/word-evidence';
import type { PhoneSound } from '../../src/core/pronunciation/phone-sounds';
import type { Random } from '../../src/core/random';
import { basePhone, isEnglishVowel, isNucleus } from '../../src/core/text/phones';
import type { AlignedText } from '../../src/main/speech/pipeline/recognized-audio';

export interface SwappedText {
  readonly aligned: AlignedText;
  /** By the place of each word that was changed, the place of its swapped phone. */
  readonly swaps: ReadonlyMap<number, number>;
}

const SWAPPED_WORD_SHARE = 0.15;
/** The new phone is one of this many that fit best, so that it is one that a learner might confuse. */
const NEAREST_PHONES = 12;
/** In nats. The decoder is not run again, so its cost for the word that was not said is drawn from this range. */
const DECODER_COSTS = { least: 3, range: 12 };

export function withSwappedPhones(
  aligned: AlignedText,
  model: PhoneModel,
  isSaidRight: (word: number) => boolean,
  random: Random,
): SwappedText {
  const words = [...aligned.timeline.words];
  const evidence = [...aligned.evidence];
  const swaps = new Map<number, number>();
  for (const [index, word] of words.entries()) {
    const original = evidence[index];
    if (!original || !isSaidRight(index) || random() > SWAPPED_WORD_SHARE) continue;

    const place = Math.floor(random() * word.phones.length);
    const rival = rivalOf(model, word.phones[place].phone, aligned.sounds[index][place], random);
    words[index] = { ...word, phones: word.phones.with(place, { ...word.phones[place], ...rival }) };
    evidence[index] = evidenceOfUnsaidWord(model, words[index], original, random);
    swaps.set(index, place);
  }
  return { aligned: { ...aligned, timeline: { ...aligned.timeline, words }, evidence }, swaps };
}

/** Another vowel with the same stress, or another consonant. */
function rivalOf(
  { units }: PhoneModel,
  said: string,
  { unitCosts }: PhoneSound,
  random: Random,
): { phone: string; cost: number } {
  const stress = isNucleus(said) ? said.slice(-1) : '';
  const rivals = units
    .map((unit, index) => ({ unit, cost: unitCosts[index] }))
    .filter(
      ({ unit }) => !isNucleus(unit) && unit !== basePhone(said) && isEnglishVowel(unit) === isNucleus(said),
    )
    .sort((a, b) => a.cost - b.cost);
  const { unit, cost } = rivals[Math.floor(random() * NEAREST_PHONES)];
  return { phone: unit + stress, cost };
}

function evidenceOfUnsaidWord(
  model: PhoneModel,
  { phones }: AlignedWord,
  original: WordEvidence,
  random: Random,
): WordEvidence {
  const cost = DECODER_COSTS.least + DECODER_COSTS.range * random();
  return {
    ...original,
    ...phoneEvidence(model, phones),
    logProbability: -cost,
    recognizerLogProbability: -cost,
    rivalLead: Math.max(0, cost + original.logProbability + original.rivalLead),
    heardExactly: 0,
    heardPhones: Math.max(0, original.heardPhones - 1 / phones.length),
  };
}
