/**
 * A reading is judged against the text that was asked for. A transcript of it tells what was said instead, so spelling
 * out a misreading marks that word, and never excuses it.
 */
import type { AlignedWord, Timeline, WordOverride } from '../alignment/timeline';
import { compareTranscripts } from '../text/transcript-comparison';
import { alignWords } from '../text/word-alignment';
import { soundAlike, withSoundsSaid } from './misread-sounds';

/** The text that was asked for and a person's transcript, each aligned with the same recording and scored. */
export interface ReadingAndTranscript {
  readonly asked: Timeline;
  readonly said: Timeline;
}

/** The places of two words that stand for each other. */
interface WordPair {
  readonly asked: number;
  readonly said: number;
}

/** speechocean762's experts give at most 3 of 10 to a word that is read as another. */
const MISREAD_WORD_SCORE = 0.3;

/** Marks each misread word in both timelines. An annotator's label for a word of the transcript holds for the text's too. */
export function withMisreadings(
  timelines: ReadingAndTranscript,
  overrides: readonly WordOverride[],
): ReadingAndTranscript {
  const asked = [...timelines.asked.words];
  const said = [...timelines.said.words];
  const misread = misreadForms(timelines);
  const annotatedLabels = new Map(overrides.map(({ index, label }) => [index, label]));

  for (const pair of wordPairs(timelines)) {
    const askedWord = asked[pair.asked];
    const saidWord = said[pair.said];
    const annotated = annotatedLabels.get(pair.said);
    if (!askedWord.time || !saidWord.time) continue;

    const isRespelled = askedWord.form !== saidWord.form && misread.has(askedWord.form);
    if (isRespelled && !soundAlike(askedWord.phones, saidWord.phones)) {
      const score = Math.min(MISREAD_WORD_SCORE, askedWord.score ?? 0);
      const label = annotated ?? 'mispronounced';
      const phones = withSoundsSaid(askedWord.phones, saidWord.phones);
      asked[pair.asked] = { ...askedWord, score, label, phones, saidInstead: saidWord.form };
      said[pair.said] = { ...saidWord, score, label };
    } else if (annotated) {
      asked[pair.asked] = { ...askedWord, label: annotated };
    }
  }
  return { asked: { ...timelines.asked, words: asked }, said: { ...timelines.said, words: said } };
}

/** A number or an abbreviation that the transcript spells out is not among them. */
function misreadForms({ asked, said }: ReadingAndTranscript): Set<string | null> {
  const textOf = ({ words }: Timeline): string => formsAt(words, ownWordIndices(words)).join(' ');
  const pairings = compareTranscripts(textOf(asked), textOf(said));
  return new Set(pairings.filter(({ kind }) => kind === 'substitution').map(({ reference }) => reference));
}

function wordPairs({ asked, said }: ReadingAndTranscript): WordPair[] {
  const askedIndices = ownWordIndices(asked.words);
  const saidIndices = ownWordIndices(said.words);
  const pairings = alignWords(formsAt(asked.words, askedIndices), formsAt(said.words, saidIndices));

  const pairs: WordPair[] = [];
  let askedCount = 0;
  let saidCount = 0;
  for (const { reference, hypothesis } of pairings) {
    if (reference !== null && hypothesis !== null) {
      pairs.push({ asked: askedIndices[askedCount], said: saidIndices[saidCount] });
    }
    if (reference !== null) askedCount++;
    if (hypothesis !== null) saidCount++;
  }
  return pairs;
}

function ownWordIndices(words: readonly AlignedWord[]): number[] {
  return [...words.keys()].filter((index) => words[index].kind === 'word');
}

function formsAt(words: readonly AlignedWord[], indices: readonly number[]): string[] {
  return indices.map((index) => words[index].form);
}
