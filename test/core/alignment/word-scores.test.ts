import { expect, test } from 'vitest';
import { align } from '../../../src/core/alignment/align';
import { wordEvidenceOf } from '../../../src/core/alignment/word-evidence';
import { evidenceVectors, withWordScores } from '../../../src/core/alignment/word-scores';
import { trainPerceptron } from '../../../src/core/learning/perceptron';
import { acousticsOf, expectedTokens, LETTER_MODEL, slowly } from '../../support/acoustics';

// The first word is right, the second has a wrong phone, and the third is skipped.
const timeline = align(acousticsOf(slowly('ab_cg_')), expectedTokens('ab cd efef'), 'reference');
const decoded = timeline.words.map(() => ({ logProbability: -1, rivalLead: 0 }));
const evidence = wordEvidenceOf(LETTER_MODEL, timeline, decoded, { words: [] });
const vectors = evidenceVectors(evidence);

/** Trained to give these values for the two spoken words. */
function networkGiving(first, second) {
  const rows = Array(20).fill(vectors.slice(0, 2)).flat();
  return trainPerceptron(rows, Array(20).fill([first, second]).flat());
}

const confidence = networkGiving(0.9, 0.1);

test("a vector starts with all of the word's evidence, in the order that the built-in models were trained on", () => {
  const keys = Object.keys(evidence[0]).sort();
  const numbered = Object.fromEntries(keys.map((key, index) => [key, index]));
  const [vector] = evidenceVectors([numbered]);
  expect(vector.slice(0, keys.length)).toEqual([...keys.keys()]);
  expect(vector).toHaveLength(33);
});

test('without a score of its own, a word scores as its phones do', () => {
  const [right, wrong, skipped] = withWordScores(timeline, evidence, confidence).words;
  expect(right).toMatchObject({ label: 'read', score: 0.993 });
  expect(wrong).toMatchObject({ label: 'mispronounced', score: 0.5 });
  expect(skipped).toMatchObject({ label: 'omitted', score: 0, confidence: 0 });
  expect(right.confidence).toBeGreaterThan(wrong.confidence);
});

test("the pronunciation network's scores decide the labels", () => {
  const rated = timeline.words.map((word, index) => ({ ...word, score: index === 0 ? 0.1 : 0.9 }));
  const { words } = withWordScores({ ...timeline, words: rated }, evidence, confidence);
  expect(words.map(({ label }) => label)).toEqual(['mispronounced', 'read', 'omitted']);
});

test("an annotator's label wins, and leaves the score as it is", () => {
  const { words } = withWordScores(timeline, evidence, confidence, [{ index: 1, label: 'read' }]);
  expect(words[1]).toMatchObject({ label: 'read', score: 0.5 });
});
