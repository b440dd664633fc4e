import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { evaluateAgreement } from '../../../src/core/agreement/evaluate';
import { seededRandom } from '../../../src/core/random';
import { DATA, earmark, expectNumbers, reference } from '../../support/earmark';
import { noisyRater, simulatedStudy } from '../../support/simulation';

function twoRaterStudy(random, speakers) {
  return simulatedStudy(random, {
    speakers,
    each: 3,
    raters: { a: noisyRater(random), b: noisyRater(random) },
  });
}

test("a speaker's responses do not count as independent, so repeating them narrows no interval", () => {
  const study = twoRaterStudy(seededRandom(1), 30);
  const copies = study.responses.map((response) => ({ ...response, id: `copy of ${response.id}` }));
  const once = evaluateAgreement(study);
  const twice = evaluateAgreement({ ...study, responses: [...study.responses, ...copies] });
  expectNumbers(twice.pairs[0].kappa.interval, once.pairs[0].kappa.interval, 1e-9);
  expectNumbers(twice.machine.r.interval, once.machine.r.interval, 1e-9);
  expectNumbers(twice.overall.alphaInterval.interval, once.overall.alphaInterval.interval, 0.005);
  expectNumbers(twice.overall.icc2.interval, once.overall.icc2.interval, 0.005);
});

test('a study without ratings is refused', () => {
  const study = twoRaterStudy(seededRandom(1), 2);
  const responses = study.responses.map((response) => ({ ...response, ratings: [] }));
  expect(() => evaluateAgreement({ ...study, responses })).toThrow('There are no ratings to compare.');
});

test("unrounded machine scores in a rater's column are refused", () => {
  const study = twoRaterStudy(seededRandom(1), 100);
  const responses = study.responses.map((response, order) => ({
    ...response,
    ratings: [{ rater: 'a', order, score: response.machine }],
  }));
  expect(() => evaluateAgreement({ ...study, responses })).toThrow("may be a machine's");
});

/** Kappas' intervals come from the jackknife, which is near the analytic interval only with this many responses. */
const MANY_RESPONSES = 200;

function pairIn(results, { a, b }) {
  return results.pairs.find((pair) => pair.a === a && pair.b === b);
}

function expectFigures(actual, expected) {
  const pairs = expected.pairs.map((pair) => pairIn(actual, pair));
  const groups = expected.machine?.groups?.map(({ group }) =>
    actual.machine.groups.find((other) => other.group === group),
  );
  expectNumbers({ ...actual, pairs, machine: { ...actual.machine, groups } }, expected, 1e-6);
}

function expectIntervals(actual, expected) {
  for (const [name, interval] of Object.entries(expected?.overall ?? {})) {
    expectNumbers(actual.overall[name].interval, interval, 1e-4, name);
  }
  for (const { a, b, ...kappas } of expected?.pairs ?? []) {
    const pair = pairIn(actual, { a, b });
    if (pair.n < MANY_RESPONSES) continue;
    for (const name in kappas) expectNumbers(pair[name].interval, kappas[name], 0.02, name);
  }
}

describe.skipIf(!DATA)('against R, scikit-learn and RSMTool', () => {
  test.each(reference('agreement') ?? [])('$name', ({ table, args, expected, intervals }) => {
    const { status, stdout, stderr } = earmark('agreement', join(DATA, table), ...args, '--json');
    expect(status, stderr).toBe(0);
    const actual = JSON.parse(stdout);
    expectFigures(actual, expected);
    expectIntervals(actual, intervals);
  });
});
