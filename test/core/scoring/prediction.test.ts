import { expect, test } from 'vitest';
import { FIRST_FEATURE_STAMP } from '../../../src/core/features/stamp';
import { predictScores } from '../../../src/core/scoring/prediction';
import { mean } from '../../../src/core/summary';
import { simulatedExamples, trainedModel } from '../../support/scoring';

test('90% intervals hold about 90% of new ratings', async () => {
  const model = await trainedModel(simulatedExamples(200, 1));
  const isCovered = simulatedExamples(500, 2).map((example) => {
    const [{ low, high }] = predictScores(model, example).scores;
    return low <= example.scores.overall && example.scores.overall <= high;
  });
  expect(Math.abs(mean(isCovered.map(Number)) - 0.9)).toBeLessThan(0.03);
});

test('a model gives a reason, and no score, for what it was not trained on', async () => {
  const examples = simulatedExamples(40);
  const model = await trainedModel(examples, { scope: 'prompt' });

  expect(predictScores(model, { ...examples[0], promptId: 'new' })).toEqual({
    isScored: false,
    reason: expect.stringMatching(/not trained on their prompt/),
  });
  expect(predictScores(model, { ...examples[0], features: { numwds: 5 } })).toEqual({
    isScored: false,
    reason: expect.stringMatching(/lack features/),
  });
});

test('a model scores only where its features mean what they meant in training', async () => {
  const examples = simulatedExamples(20);
  const earlier = examples.map((example) => ({ ...example, measuredWith: FIRST_FEATURE_STAMP }));
  const earlierModel = await trainedModel(earlier);

  expect(predictScores(earlierModel, earlier[0]).isScored).toBe(true);
  expect(predictScores(earlierModel, examples[0]).reason).toMatch(/Train it again/);
  expect(predictScores(await trainedModel(examples), earlier[0]).reason).toMatch(/Analyse the project again/);

  const ofUnchangedFeatures = await trainedModel(earlier, { features: ['wpsec'] });
  expect(predictScores(ofUnchangedFeatures, examples[0]).isScored).toBe(true);

  const fromOtherEncoder = { ...examples[0], measuredWith: { ...FIRST_FEATURE_STAMP, encoder: 'other' } };
  expect(predictScores(earlierModel, fromOtherEncoder).isScored).toBe(false);
});
