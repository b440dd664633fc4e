import { expect, test } from 'vitest';
import { explainScore } from '../../../src/core/scoring/explain';
import { simulatedExamples, trainedModel } from '../../support/scoring';

test('the feature that moves the score most comes first', async () => {
  const model = await trainedModel(simulatedExamples(60));
  const [reason] = explainScore(model.parts[0], { wpsec: 2, gop: -2, npvi: 0 });
  expect(reason.feature).toBe('gop');
  expect(reason.points).toBeLessThan(0);
});

test('a feature that the learner weighs against its direction is never given as a reason', async () => {
  // Here the better speakers pause more, which the catalogue calls worse.
  const examples = simulatedExamples(60).map((example) => ({
    ...example,
    features: { ...example.features, pauseShare: example.scores.overall / 10 },
  }));
  const model = await trainedModel(examples);
  const reasons = explainScore(model.parts[0], { wpsec: 2.5, gop: 1, pauseShare: 0.5, soundProfile: 9 });
  expect(reasons.map(({ feature }) => feature).sort()).toEqual(['gop', 'wpsec']);
});

test("a tree gives the conditions that were met, in the features' own units", () => {
  const inputs = [{ name: 'wpsec', isLogged: false, centre: 2, spread: 0.5, least: 0, most: 4 }];
  const split = { feature: 0, threshold: 1, below: { counts: [9, 0] }, above: { counts: [0, 9] }, worth: 9 };
  const scorer = { inputs, fitted: { kind: 'tree', points: [1, 2], tree: { counts: [9, 9], split } } };

  expect(explainScore(scorer, { wpsec: 2 })).toEqual([
    { feature: 'wpsec', label: 'wpsec < 2.50', value: 2, points: null },
  ]);
  expect(explainScore(scorer, { wpsec: 3 })[0].label).toBe('wpsec ≥ 2.50');
});
