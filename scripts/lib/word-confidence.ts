/** Trains the network that gives each word the chance that it is what was said. */
import { evidenceVectors } from '../../src/core/alignment/word-scores';
import { trainPerceptron, type MultilayerPerceptron } from '../../src/core/learning/perceptron';
import { compareTranscripts } from '../../src/core/text/transcript-comparison';
import type { TrainingReading } from './training-readings';

interface WordExample {
  readonly vector: number[];
  readonly target: number;
}

export function trainConfidenceModel(readings: readonly TrainingReading[]): MultilayerPerceptron {
  const examples = readings.flatMap(confidenceExamples);
  const vectors = examples.map(({ vector }) => vector);
  const targets = examples.map(({ target }) => target);
  return trainPerceptron(vectors, targets);
}

/** The recognised words that have evidence, and can be told right or wrong. */
function confidenceExamples({ observed, text }: TrainingReading): WordExample[] {
  const { evidence, timeline } = observed.recognized;
  const correctness = wordCorrectness(text, timeline.words);
  return evidenceVectors(evidence).flatMap((vector, index) => {
    const isCorrect = correctness[index];
    return vector && isCorrect !== null ? [{ vector, target: Number(isCorrect) }] : [];
  });
}

/** For each word of a recognised text, whether the reference has it there. Null for a filler or a cut-off. */
export function wordCorrectness(
  reference: string,
  tokens: readonly { readonly text: string; readonly kind: string }[],
): (boolean | null)[] {
  const words = tokens.filter(({ kind }) => kind === 'word');
  const recognizedText = words.map(({ text }) => text).join(' ');
  const pairings = compareTranscripts(reference, recognizedText).filter(
    ({ hypothesis }) => hypothesis !== null,
  );
  // A number that is read as several words puts the two out of step, and then no word can be judged.
  if (pairings.length !== words.length) return tokens.map(() => null);

  const correctness = new Map(words.map((word, index) => [word, pairings[index].kind === 'correct']));
  return tokens.map((token) => correctness.get(token) ?? null);
}
