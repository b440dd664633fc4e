/** How the two built-in scoring models are trained, and on what. */
import { readFileSync } from 'node:fs';
import { mapValues } from '../../src/core/collections';
import { FEATURE_SETS, FEATURES, isJudgedByReference } from '../../src/core/features/catalogue';
import { FEATURE_STAMP } from '../../src/core/features/stamp';
import type { TrainingPlan } from '../../src/core/scoring/build';
import type { RatedExample } from '../../src/core/scoring/example';
import { mean } from '../../src/core/summary';
import { checksumOf } from '../../src/main/files/checksum';
import { responseFingerprint } from '../../src/main/scoring/examples';
import type { Analysis, MeasuredText } from '../../src/main/speech/pipeline/analysis';
import type { AnalyzedReading } from './analyzed-readings';
import { isCleanSentence } from './readings';

export interface BuiltInPlan extends TrainingPlan {
  readonly features: readonly string[];
  /** The texts of a response that it learns from. */
  textsOf(analysis: Analysis): (MeasuredText | null)[];
  readonly silenceLimit?: number;
}

/** The scale of speechocean762's experts. */
const SCALE = { min: 0, max: 10, step: 1 };
/** The same speech gives other values of these in a sentence than in a passage, or a better speaker no more of them. */
const UNSUITED_FEATURES = [
  'runLength',
  'longestPause',
  'stretimdev',
  'weakWordGoodness',
  'pitchRange',
  'pitchSteps',
  'loudnessSpread',
];
/** In a passage these count the breaks between sentences, which are no fault of a reader's. */
const BREAK_FEATURES = ['syllableRate', 'pauseShare', 'longPauses'];
const CREDIT =
  '2,500 sentences of speechocean762 (Zhang and others, 2021), alone and joined into passages, read by 125 Mandarin-speaking learners of English, half of them children, and scored from 0 to 10 by five experts.';

/** That of a recording which exists only in training, so that no project can hold it. */
export const NO_FINGERPRINT = '';

/** Those that a transcript of a reading cannot change. */
const SOUND_FEATURES = FEATURE_SETS.standard.filter(
  (name) => isJudgedByReference(name) && !UNSUITED_FEATURES.includes(name),
);
const READING_FEATURES = FEATURE_SETS.standard.filter((name) => FEATURES[name].construct === 'reading');

/** The learner lets no feature count against its direction. */
const COMMON = {
  language: 'en',
  learner: 'nonnegative',
  featureSet: 'standard',
  scope: 'all',
  source: 'best',
} as const;

export const READ_ALOUD_PLAN: BuiltInPlan = {
  ...COMMON,
  name: 'Built-in read-aloud model',
  description: `Trained on ${CREDIT} Its scores are on that scale, and not on your rubric until you train a model on your own ratings.`,
  features: [...SOUND_FEATURES.filter((name) => !BREAK_FEATURES.includes(name)), ...READING_FEATURES],
  scales: { accuracy: SCALE, fluency: SCALE, prosodic: SCALE, total: SCALE },
  textsOf: ({ main }) => [main],
};

export const DELIVERY_PLAN: BuiltInPlan = {
  ...COMMON,
  name: 'Built-in delivery model',
  description:
    `Trained on ${CREDIT} It scores pronunciation, fluency and prosody, not content or language, and it has never been ` +
    'checked against ratings of open responses. It is not on your rubric until you train a model on your own ratings.',
  features: SOUND_FEATURES,
  scales: { delivery: SCALE },
  // An open response is scored on its recognised text until it has a transcript, for which the true text stands in.
  textsOf: ({ recognized, main }) => [recognized, main],
  // A judgement: a response is marked down once it holds more silence than speech.
  silenceLimit: 0.5,
};

/** The example from a reading's first text has the reading's own id. A passage is rated as the mean of its sentences. */
export function ratedExamples(readings: readonly AnalyzedReading[], plan: BuiltInPlan): RatedExample[] {
  return readings.flatMap((reading) => {
    const { id, speaker, sentences, analysis } = reading;
    const scores = mapValues(sentences[0].scores, (_, trait) =>
      mean(sentences.map((one) => one.scores[trait])),
    );
    const delivery = mean([scores.accuracy, scores.fluency, scores.prosodic]);
    return plan.textsOf(analysis).map((text, index) => ({
      id: index === 0 ? id : `${id} ${index}`,
      speaker,
      taskType: '',
      promptId: '',
      prompt: [],
      words: [],
      sentences: [],
      fingerprint:
        index === 0 && isCleanSentence(reading) ? fingerprintOfFile(sentences[0].path) : NO_FINGERPRINT,
      features: text?.features ?? {},
      measuredWith: FEATURE_STAMP,
      vectors: { soundProfile: analysis.embedding, wordProfile: null },
      scores: { ...scores, delivery },
    }));
  });
}

function fingerprintOfFile(path: string): string {
  const recording = checksumOf(readFileSync(path));
  return responseFingerprint({ recording, channel: null, span_start: null, corrected: null });
}
