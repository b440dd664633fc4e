import { expect, test } from 'vitest';
import { evaluateAgreement } from '../../../../src/core/agreement/evaluate';
import { thresholdChecks } from '../../../../src/core/agreement/machine/thresholds';
import { studySeverity } from '../../../../src/core/agreement/raters/severity';
import { agreementFindings } from '../../../../src/core/agreement/report/findings';
import { seededRandom } from '../../../../src/core/random';
import { noisyRater, simulatedStudy } from '../../../support/simulation';

function twoRaterStudy(speakers, deviation) {
  const random = seededRandom(1);
  return simulatedStudy(random, {
    speakers,
    raters: { a: noisyRater(random, deviation), b: noisyRater(random, deviation) },
  });
}

test.each([
  [300, 0.3, /^Raters agree well/],
  [300, 2.5, /^Raters agree poorly.* A reliability of 0.8 takes \d+ ratings/],
  [6, 0.7, /^There are too few responses/],
])('the verdict on %i responses with rater noise %f', (speakers, deviation, verdict) => {
  const [finding] = agreementFindings(evaluateAgreement(twoRaterStudy(speakers, deviation)));
  expect(finding).toMatch(verdict);
});

test('a machine that scores a point too high fails on the SMD, but not on r', () => {
  const study = twoRaterStudy(300, 0.3);
  const responses = study.responses.map((response) => ({ ...response, machine: response.machine + 1 }));
  const findings = agreementFindings(evaluateAgreement({ ...study, responses }));
  expect(findings.at(-1)).toMatch(/It fails the usual thresholds for quadratic kappa, loss in kappa, SMD\.$/);
});

test('the finding on a machine says how many responses it scored, and a few get no verdict', () => {
  const study = twoRaterStudy(300, 0.3);
  const responses = study.responses.map((response, index) => ({
    ...response,
    machine: index < 4 ? response.machine + 1 : null,
  }));
  const results = evaluateAgreement({ ...study, responses });
  expect(agreementFindings(results).at(-1)).toMatch(
    /on 4 responses\. There are too few responses to judge it\.$/,
  );
  expect(thresholdChecks(results.machine).filter(({ passes }) => passes !== null)).toEqual([]);
});

test('two raters who agree do not pass for three: the finding leads with all, and names the worst pair', () => {
  const study = twoRaterStudy(200, 0.2);
  const responses = study.responses.map((response, order) => ({
    ...response,
    ratings: [...response.ratings, { rater: 'c', order, score: 1 + (order % 6) }],
  }));
  const [finding] = agreementFindings(evaluateAgreement({ ...study, responses, raters: ['a', 'b', 'c'] }));
  expect(finding).toMatch(/^Raters agree poorly: alpha 0\.\d\d \(.*\) over all 3 raters\./);
  expect(finding).toMatch(/runs from −?0\.[01]\d \([ab] and c\) to 0\.\d\d \(a and b\)/);
});

test('a Rasch model that is still moving at its limit of iterations gives a reason, and no severities', () => {
  const random = seededRandom(1);
  const raters = Object.fromEntries(
    Array.from({ length: 100 }, (_, rater) => [
      `r${rater}`,
      noisyRater(random, 0.15, () => ((rater % 5) - 2) / 5),
    ]),
  );
  const { responses } = simulatedStudy(random, { speakers: 20_000, raters });
  const { convergence, raters: measures } = studySeverity(responses, Object.keys(raters), [1, 2, 3, 4, 5, 6]);
  expect(convergence.hasConverged).toBe(false);
  expect(measures[0].severity).toEqual({ value: null, reason: expect.stringMatching(/limit of iterations/) });
});

test('without a Rasch model, a harsh rater is still named, by their difference from the others', () => {
  const random = seededRandom(1);
  const raters = {
    a: noisyRater(random, 0.1),
    b: noisyRater(random, 0.1),
    c: noisyRater(random, 0.1, () => -1),
  };
  const study = simulatedStudy(random, { speakers: 90, raters });
  const responses = study.responses.map((response, index) => ({
    ...response,
    ratings: response.ratings.map((rating) => ({ ...rating, score: 10 * rating.score + (index % 10) })),
  }));
  const results = evaluateAgreement({ ...study, responses, scale: { min: 0, max: 70, step: 1 } });
  expect(results.raters.raters[2].severity.value).toBeNull();
  expect(agreementFindings(results)[1]).toMatch(/^c scores \d+\.\d\d points below the others/);
});
