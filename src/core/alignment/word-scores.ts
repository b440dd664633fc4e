import { predictPerceptron, type MultilayerPerceptron } from '../learning/perceptron';
import { mean } from '../summary';
import type { AlignedWord, Timeline, WordOverride } from './timeline';
import type { WordEvidence } from './word-evidence';

/** A word that scores under 6.5 on the experts' scale of 10 is labelled mispronounced. The threshold is a judgement. */
export const MISPRONOUNCED_BELOW = 0.65;

// The confidence model's inputs, in order. The one in `models/` was trained on exactly these, so a change means training again.
const OWN_INPUTS: readonly (keyof WordEvidence)[] = [
  'bestCost',
  'consonantCost',
  'firstCost',
  'frameCost',
  'heardExactly',
  'heardPhones',
  'lastCost',
  'logProbability',
  'longest',
  'meanCost',
  'meanLength',
  'pauseAfter',
  'pauseBefore',
  'phoneCount',
  'recognizerLogProbability',
  'rivalLead',
  'shortest',
  'vowelCost',
  'worstCost',
];
const CONTEXT_INPUTS: readonly (keyof WordEvidence)[] = [
  'meanCost',
  'frameCost',
  'logProbability',
  'rivalLead',
  'heardPhones',
  'meanLength',
  'pauseAfter',
];
/** The wider context takes this many words on each side. It is a judgement: about a short sentence. */
const CONTEXT_WORDS = 6;

/**
 * Gives each word its confidence and label. One that the pronunciation network has not scored, as in a language that
 * it does not know, scores as its phones do. `confidenceModel` predicts the chance that a recognised word is right.
 */
export function withWordScores(
  timeline: Timeline,
  evidence: readonly (WordEvidence | null)[],
  confidenceModel: MultilayerPerceptron,
  overrides: readonly WordOverride[] = [],
): Timeline {
  const vectors = evidenceVectors(evidence);
  const annotatedLabels = new Map(overrides.map(({ index, label }) => [index, label]));

  const words = timeline.words.map((word, index): AlignedWord => {
    if (word.label === 'omitted') return { ...word, confidence: 0, score: 0 };
    const vector = vectors[index];
    if (!vector) return word;

    const confidence = predictPerceptron(confidenceModel, vector);
    const score = word.score ?? meanPhoneScore(word);
    const isMispronounced = word.kind === 'word' && score < MISPRONOUNCED_BELOW;
    const label = annotatedLabels.get(index) ?? (isMispronounced ? 'mispronounced' : 'read');
    return { ...word, confidence: toFourDecimals(confidence), score: toFourDecimals(score), label };
  });
  return { ...timeline, words };
}

/** The confidence model's inputs for each word with evidence: its own, the mean of its two neighbours', and the mean around it. */
export function evidenceVectors(evidence: readonly (WordEvidence | null)[]): (number[] | null)[] {
  const present = evidence.filter((word) => word !== null);
  let order = -1;
  return evidence.map((word) => {
    if (!word) return null;
    order++;
    const neighbours = [present[order - 1] ?? word, present[order + 1] ?? word];
    const around = present.slice(Math.max(0, order - CONTEXT_WORDS), order + CONTEXT_WORDS + 1);
    return [...OWN_INPUTS.map((key) => word[key]), ...contextMeans(neighbours), ...contextMeans(around)];
  });
}

function contextMeans(words: readonly WordEvidence[]): number[] {
  return CONTEXT_INPUTS.map((key) => mean(words.map((word) => word[key])));
}

function meanPhoneScore({ phones }: AlignedWord): number {
  return mean(phones.map(({ score }) => score));
}

function toFourDecimals(value: number): number {
  return Math.round(value * 1e4) / 1e4;
}
