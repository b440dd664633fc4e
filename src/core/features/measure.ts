import { ENGLISH_FEATURES } from './english';
import { computeFeatures, type FeatureValues } from './feature';
import { IMPRESSION_FEATURES } from './impressions';
import type { FeatureInput } from './input';
import { LEXICAL_FEATURES } from './lexical';
import { lexicalCountsOf } from './lexical-counts';
import { PROMPT_FEATURES } from './prompt-overlap';
import { PRONUNCIATION_FEATURES, pronunciationEvidenceOf } from './pronunciation';
import { prosodicEvidenceOf, PROSODY_FEATURES } from './prosody';
import { speechTimingOf } from './speech-timing';
import { TIMING_FEATURES } from './timing';
import { SPOKEN_PROFILE, vocabularySampleOf, WRITTEN_PROFILE } from './vocabulary';

/** The features of one aligned text. A table whose source the response lacks gives no values. */
export function measureFeatures({
  timeline,
  language,
  pauses,
  prompt,
  lists,
  sound,
}: FeatureInput): FeatureValues {
  const counts = lexicalCountsOf(timeline);
  const isEnglish = lists !== null;
  const spokenVocabulary = lists && vocabularySampleOf(lists.spoken, counts.types, prompt);
  const writtenVocabulary = lists && vocabularySampleOf(lists.written, counts.types, prompt);
  const responseToPrompt = prompt.length > 0 ? { words: counts.words, prompt } : null;
  const timing = speechTimingOf(timeline, counts, pauses);
  const pronunciation = sound && pronunciationEvidenceOf(timeline, sound);
  const ratedPhones = timeline.words.flatMap(({ kind }, index) =>
    kind === 'word' ? (sound?.ratings?.[index] ?? []) : [],
  );
  const prosody = sound && prosodicEvidenceOf(timeline, sound, language);

  return {
    ...computeFeatures(LEXICAL_FEATURES, counts),
    ...computeFeatures(ENGLISH_FEATURES, isEnglish ? counts : null),
    ...computeFeatures(SPOKEN_PROFILE, spokenVocabulary),
    ...computeFeatures(WRITTEN_PROFILE, writtenVocabulary),
    ...computeFeatures(PROMPT_FEATURES, responseToPrompt),
    ...computeFeatures(TIMING_FEATURES, timing),
    ...computeFeatures(PRONUNCIATION_FEATURES, pronunciation),
    ...computeFeatures(PROSODY_FEATURES, prosody),
    ...computeFeatures(IMPRESSION_FEATURES, ratedPhones),
  };
}
