/** Puts the experts' ratings on the rows that the pronunciation network learns from. */
import type { PhoneModel } from '../../src/core/alignment/phone-model';
import type { TimedPhone, Timeline } from '../../src/core/alignment/timeline';
import { groupBy, mapValues } from '../../src/core/collections';
import type { PronunciationNetworks } from '../../src/core/pronunciation/network';
import type { PhoneRatings } from '../../src/core/pronunciation/ratings';
import { phoneTableOf, type PhoneRow } from '../../src/core/pronunciation/phone-table';
import type { Random } from '../../src/core/random';
import { mean } from '../../src/core/summary';
import { isNucleus } from '../../src/core/text/phones';
import type { AlignedText } from '../../src/main/speech/pipeline/recognized-audio';
import type { RatedUtterance } from './corpora';
import { withSwappedPhones } from './made-up-errors';
import type { RatedRow, RatedText } from './network-training';
import { expertPhoneScores } from './phone-ratings';
import type { ObservedReading } from './recognition';

/** One for each network. */
export type TextsOfReading = Readonly<Record<keyof PronunciationNetworks, RatedText>>;

/** The top of the experts' scale for words and sentences. The network learns scores from 0 to 1. */
export const BEST_SCORE = 10;

/** A judgement: about what the experts give a word with one wrong phone. */
const MISREAD_WORD_RATING = 0.45;

const FAULTLESS: PhoneRatings = { phone: 1, word: 1, wrongStress: 0, accuracy: 1, fluency: 1, prosody: 1 };

/**
 * The text that was asked for, and the recognised text. A recognised word takes the ratings of what was to be read at
 * its time, so the network learns to mark a mispronounced word even where the recogniser has written another for it.
 */
export function learnerTexts(
  observed: ObservedReading,
  model: PhoneModel,
  sentences: readonly RatedUtterance[],
): TextsOfReading {
  const { reference, recognized } = observed;
  const asked = withExpertRatings(rowsOf(observed, reference, model), reference.timeline, sentences);
  if (asked.length === 0) return { given: [], recognized: [] };

  const askedTimes = asked.map((row) => middleOf(phoneOf(reference.timeline, row)));
  const heard = rowsOf(observed, recognized, model).map((row) => {
    const distances = askedTimes.map((time) => Math.abs(time - middleOf(phoneOf(recognized.timeline, row))));
    const { sentence, targets } = asked[distances.indexOf(Math.min(...distances))];
    return { ...row, sentence, targets: { ...targets, wrongStress: undefined } };
  });
  return { given: asked, recognized: withWordMeans(heard) };
}

/** Nobody rated the native readings. They are taken to be faultless, which shows the network the top of the scale. */
export function nativeTexts(observed: ObservedReading, model: PhoneModel): TextsOfReading {
  return mapValues({ given: observed.reference, recognized: observed.recognized }, (aligned) =>
    rowsOf(observed, aligned, model).map((row) => ({ ...row, sentence: 0, targets: FAULTLESS })),
  );
}

/** A copy of a given text with some made-up errors. Nobody has rated such a sentence as a whole. */
export function withMadeUpErrors(
  given: RatedText,
  observed: ObservedReading,
  model: PhoneModel,
  random: Random,
): RatedText {
  const faulty = new Set(given.filter(({ targets }) => targets.phone !== 1).map(({ word }) => word));
  const { aligned, swaps } = withSwappedPhones(
    observed.reference,
    model,
    (word) => !faulty.has(word),
    random,
  );
  if (swaps.size === 0) return [];

  return rowsOf(observed, aligned, model).map((row, index) => {
    const { sentence, targets } = given[index];
    const phone = swaps.get(row.word) === row.phone ? 0 : targets.phone;
    return {
      ...row,
      sentence,
      targets: { phone, word: swaps.has(row.word) ? MISREAD_WORD_RATING : targets.word },
    };
  });
}

function rowsOf({ pitch, levels }: ObservedReading, aligned: AlignedText, model: PhoneModel): PhoneRow[] {
  return phoneTableOf({ ...aligned, model, pitch, levels });
}

function withExpertRatings(
  rows: readonly PhoneRow[],
  timeline: Timeline,
  sentences: readonly RatedUtterance[],
): RatedRow[] {
  const ratedWords = sentences.flatMap(({ words, scores }, sentence) =>
    words.map((word) => ({ ...word, sentence, scores })),
  );
  return [...groupBy(rows, ({ word }) => word)].flatMap(([word, ownRows]) => {
    const { score, phones, hasWrongStress, sentence, scores } = ratedWords[word];
    const expected = timeline.words[word].phones.map(({ phone }) => phone);
    const phoneScores = expertPhoneScores(expected, phones);
    const isStressRated = hasWrongStress !== null && expected.filter(isNucleus).length > 1;
    const shared = {
      word: score / BEST_SCORE,
      wrongStress: isStressRated ? Number(hasWrongStress) : undefined,
      accuracy: scores.accuracy / BEST_SCORE,
      fluency: scores.fluency / BEST_SCORE,
      prosody: scores.prosodic / BEST_SCORE,
    };
    return ownRows.map((row) => ({
      ...row,
      sentence,
      targets: { ...shared, phone: phoneScores[row.phone] ?? undefined },
    }));
  });
}

/** A recognised word may lie across two that were to be read. */
function withWordMeans(rows: readonly RatedRow[]): RatedRow[] {
  return [...groupBy(rows, ({ word }) => word).values()].flatMap((ownRows) => {
    const word = mean(ownRows.flatMap(({ targets }) => targets.word ?? []));
    return ownRows.map((row) => ({ ...row, targets: { ...row.targets, word } }));
  });
}

function phoneOf({ words }: Timeline, { word, phone }: PhoneRow): TimedPhone {
  return words[word].phones[phone];
}

function middleOf({ start, end }: TimedPhone): number {
  return (start + end) / 2;
}
