/** Words, phones and stress in speechocean762's sentences, against the experts' ratings. */
import type { AnalyzedReading } from '../../scripts/lib/analyzed-readings';
import type { RatedWord } from '../../scripts/lib/corpora';
import { expertPhoneScores } from '../../scripts/lib/phone-ratings';
import { BEST_SCORE } from '../../scripts/lib/rated-texts';
import { isCleanSentence } from '../../scripts/lib/readings';
import { spokenWords, type AlignedWord, type TimedPhone } from '../../src/core/alignment/timeline';
import { MISPRONOUNCED_BELOW } from '../../src/core/alignment/word-scores';
import { shareWhere } from '../../src/core/features/feature';
import { hasSeveralSyllables, isWeakPhone, soundHeard } from '../../src/core/pronunciation/rated-timeline';
import { basePhone, isEnglishVowel } from '../../src/core/text/phones';
import { show } from './harness';
import { agreement, readings } from './held-out-scores';

interface JudgedWord {
  readonly word: AlignedWord;
  readonly rated: RatedWord;
}

/** Whether the machine marks a thing, and whether the experts do. */
interface Marks {
  readonly machine: boolean;
  readonly human: boolean;
}

export async function measurePronunciation(): Promise<void> {
  const sentences = (await readings()).filter(isCleanSentence);
  const words = sentences.flatMap(judgedWords);
  const phones = words.flatMap(judgedPhones);

  const wordPairs = words.map(({ word, rated }) => ({ human: rated.score, machine: word.score ?? 0 }));
  show('Words: r; words', agreement(wordPairs), words.length);
  const phonePairs = phones.map(({ phone, human }) => ({ human, machine: phone.score }));
  show('Phones: r; phones', agreement(phonePairs), phones.length);

  showMarks(
    'Mispronounced words',
    words.map(({ word, rated }) => ({ machine: word.label !== 'read', human: isMispronounced(rated) })),
  );
  showMarks('The same, in the recognised text', sentences.flatMap(recognizedWordMarks));
  showMarks(
    'Weak phones',
    phones.map(({ phone, human }) => ({ machine: isWeakPhone(phone), human: isWeakPhone({ score: human }) })),
  );
  const stressRated = words.filter(
    ({ word, rated }) => hasSeveralSyllables(word) && rated.hasWrongStress !== null,
  );
  showMarks(
    'Wrong stress',
    stressRated.map(({ word, rated }) => ({
      machine: word.hasWrongStress === true,
      human: rated.hasWrongStress === true,
    })),
  );
  showSoundsHeard(sentences);
}

function judgedWords({ analysis, sentences }: AnalyzedReading): JudgedWord[] {
  return analysis.main.timeline.words.map((word, index) => ({ word, rated: sentences[0].words[index] }));
}

function judgedPhones({ word, rated }: JudgedWord): { phone: TimedPhone; human: number }[] {
  const expected = word.phones.map(({ phone }) => phone);
  return expertPhoneScores(expected, rated.phones).flatMap((human, index) =>
    human === null ? [] : [{ phone: word.phones[index], human }],
  );
}

function isMispronounced({ score }: RatedWord): boolean {
  return score / BEST_SCORE < MISPRONOUNCED_BELOW;
}

/** As in an open response. Each recognised word is set against the word that was to be read at its middle. */
function recognizedWordMarks(reading: AnalyzedReading): Marks[] {
  const asked = judgedWords(reading);
  return spokenWords(reading.analysis.recognized?.timeline ?? { words: [] }).flatMap(({ time, label }) => {
    const middle = (time.start + time.end) / 2;
    const atTime = asked.find(({ word }) => word.time && word.time.start <= middle && middle < word.time.end);
    return atTime ? [{ machine: label === 'mispronounced', human: isMispronounced(atTime.rated) }] : [];
  });
}

function showMarks(name: string, marks: readonly Marks[]): void {
  const byMachine = marks.filter(({ machine }) => machine);
  const byExperts = marks.filter(({ human }) => human);
  const both = byMachine.filter(({ human }) => human).length;
  show(`${name}: marked by machine, by experts, of`, byMachine.length, byExperts.length, marks.length);
  show('  precision, recall', both / byMachine.length, both / byExperts.length);
}

/**
 * The experts do not say what they heard. So each phone that they all found right is treated as if another had been
 * expected, and the sound that is then named should be the one that was said.
 */
function showSoundsHeard(sentences: readonly AnalyzedReading[]): void {
  const trials = sentences.flatMap((reading) =>
    judgedWords(reading).flatMap((judged, index) =>
      judgedPhones(judged)
        .filter(({ human }) => human === 1)
        .map(({ phone }) => {
          const sound = reading.observed.reference.sounds[index][judged.word.phones.indexOf(phone)];
          return {
            said: basePhone(phone.phone),
            heard: basePhone(soundHeard(reading.model.units, otherThan(phone.phone), sound) ?? ''),
          };
        }),
    ),
  );
  show(
    'Phones said right that are named right',
    Number(shareWhere(trials, ({ said, heard }) => said === heard)),
  );
}

/** A name of the same class that no unit has. */
function otherThan(phone: string): string {
  return isEnglishVowel(phone) ? 'AX' : 'X';
}
