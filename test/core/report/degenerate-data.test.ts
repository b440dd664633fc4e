/** Every report, from seeded data that is tiny, constant, perfect, reversed or full of holes. */
import { expect, test } from 'vitest';
import { evaluateAgreement } from '../../../src/core/agreement/evaluate';
import { agreementReport } from '../../../src/core/agreement/report';
import { studySelection } from '../../../src/core/passages/study';
import { seededRandom } from '../../../src/core/random';
import { studyErrors } from '../../../src/core/text/error-study';
import { PRODUCTS } from '../../../src/main/speech/onnx/products';
import { expectSoundReport, impossibleFigures } from '../../support/reports';

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed + 1);
const picker = (random) => (choices) => choices[Math.floor(random() * choices.length)];

/** Ways to get a score from 1 to 5 out of a true one. */
function scorers(random) {
  const anyScore = () => 1 + Math.floor(5 * random());
  return [
    (truth) => truth,
    (truth) => 6 - truth,
    (truth) => Math.min(5, truth + 1),
    () => 3,
    anyScore,
    (truth) => (random() < 0.8 ? truth : anyScore()),
    (truth) => (random() < 0.7 ? null : truth),
  ];
}

function degenerateStudy(random) {
  const pick = picker(random);
  const scorer = () => pick(scorers(random));
  const raters = ['A', 'B', 'C'].slice(0, pick([1, 2, 2, 3])).map((name) => [name, scorer()]);
  const [machine, rival, ...variables] = Array.from({ length: 6 }, scorer);
  const hasMachine = random() < 0.7;
  const speakers = pick([1, 2, 3, 100]);
  const responses = Array.from({ length: pick([1, 2, 3, 4, 6, 12, 25]) }, (_, order) => {
    const truth = 1 + Math.floor(5 * random());
    const ratings = raters.map(([rater, score]) => ({ rater, order, score: score(truth) }));
    return {
      id: `r${order}`,
      speaker: `s${order % speakers}`,
      prompt: pick(['p', 'q']),
      groups: { site: pick(['x', 'y']) },
      ratings: order === 0 ? [{ ...ratings[0], score: 3 }] : ratings.filter(({ score }) => score !== null),
      machine: hasMachine ? machine(truth) : null,
      rival: rival(truth),
      variables: Object.fromEntries(variables.map((score, index) => [`v${index}`, score(truth) ?? 1])),
    };
  });
  return {
    title: 'Simulated',
    responses:
      random() < 0.5 && responses.slice(1).some(({ ratings }) => ratings.length)
        ? responses.slice(1)
        : responses,
    raters: raters.map(([name]) => name),
    hasFixedRaters: random() < 0.5,
    scale: { min: 1, max: 5, step: 1 },
    groupColumns: ['site'],
    leftOut: [],
  };
}

test.each(seeds(80))('agreement, seed %i', (seed) => {
  const study = degenerateStudy(seededRandom(seed));
  const results = evaluateAgreement(study);
  expect(impossibleFigures(results)).toEqual([]);
  expect(results.structure?.communalities?.filter((share) => share > 1) ?? []).toEqual([]);
  expectSoundReport(agreementReport(study, results));
});

test.each(seeds(60))('word errors, seed %i', (seed) => {
  const pick = picker(seededRandom(seed));
  const text = () => pick(['', 'yes', 'no', 'we like tea', 'we like tea', 'we all like a cup of hot tea']);
  const items = Array.from({ length: pick([1, 2, 2, 3, 8]) }, (_, index) => ({
    id: `r${index}`,
    speaker: pick(['a', 'b', null]),
    groups: { prompt: pick(['p', 'q']) },
    score: pick([null, 3, 3, 4]),
    reference: text(),
    hypothesis: text(),
    rival: text(),
  }));
  const { summary, report } = studyErrors({ title: 'Errors', scope: [], items, verbatim: true, leftOut: [] });
  expect(impossibleFigures(summary)).toEqual([]);
  expect(summary.wer.interval?.[1] ?? 0).toBeLessThanOrEqual(Math.max(1, 2 * summary.wer.value));
  expectSoundReport(report);
});

test.each(seeds(10))('sentence selection, seed %i', async (seed) => {
  const random = seededRandom(seed);
  const pick = picker(random);
  const [scoreOf, ...distanceOf] = Array.from({ length: 4 }, () => pick(scorers(random)));
  const sentenceCount = pick([1, 2, 3]);
  const readers = Array.from({ length: pick([10, 14]) }, (_, reader) => {
    const truth = 1 + (reader % 5);
    const sentences = distanceOf.slice(0, sentenceCount).map((distance, index) => ({
      passage: 'p',
      index,
      distances: {
        'duration syllable norm1.2': distance(truth) ?? 0,
        'f0 norm2.1': random(),
        'spectrum plp': random(),
        pauses: random(),
      },
    }));
    return { speaker: `s${reader}`, score: scoreOf(truth) ?? 2, sentences, fingerprints: [] };
  });
  const texts = { 'p:0': 'One.', 'p:1': 'Two,', 'p:2': 'three.' };
  const scale = { min: 1, max: 5, step: 1 };
  const input = { readers, texts, trait: 'total', scale, language: 'en', formShare: 0.5 };
  const { table, form, report } = await studySelection(input, PRODUCTS);
  expect(impossibleFigures({ table, form })).toEqual([]);
  expectSoundReport(report);
});
