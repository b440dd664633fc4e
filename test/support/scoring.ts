import { FEATURE_STAMP } from '../../src/core/features/stamp';
import { normal, seededRandom } from '../../src/core/random';
import { buildModel } from '../../src/core/scoring/build';
import { clamp } from '../../src/core/summary';
import { PRODUCTS } from '../../src/main/speech/onnx/products';

export const TRAINING_PLAN = {
  name: 'n',
  description: 'd',
  language: 'en',
  learner: 'ridge',
  featureSet: 'standard',
  scope: 'all',
  source: 'best',
  scales: { overall: { min: 1, max: 5, step: 1 } },
};

/**
 * Four responses from each simulated speaker. Each speaker has a voice and a pet word that tell them apart and say
 * nothing of their level. `wpsec` and `gop` follow the level, and `npvi` is noise.
 */
export function simulatedExamples(speakerCount, seed = 1) {
  const random = seededRandom(seed);
  return Array.from({ length: speakerCount }, (_, speaker) => {
    const level = normal(random);
    const voice = Array.from({ length: 60 }, () => normal(random));
    return Array.from({ length: 4 }, (_, task) => ({
      id: `${speaker}-${task}`,
      fingerprint: `${seed}-${speaker}-${task}`,
      speaker: `s${speaker}`,
      taskType: 'independent',
      promptId: `p${task % 2}`,
      prompt: [],
      sentences: [],
      words: ['so', `word${speaker}`, `word${speaker}`],
      features: {
        wpsec: 2 + 0.4 * level + 0.15 * normal(random),
        gop: level + 0.5 * normal(random),
        npvi: normal(random),
      },
      measuredWith: FEATURE_STAMP,
      vectors: {
        soundProfile: Float32Array.from(voice, (value) => value + 0.1 * normal(random)),
        wordProfile: null,
      },
      scores: { overall: clamp(Math.round(3 + level + 0.3 * normal(random)), 1, 5) },
    }));
  }).flat();
}

export async function trainedModel(examples, planChanges = {}) {
  const { model } = await buildModel(examples, { ...TRAINING_PLAN, ...planChanges }, PRODUCTS);
  return model;
}
