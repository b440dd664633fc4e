import { expect, test } from 'vitest';
import { evaluateAgreement } from '../../../../src/core/agreement/evaluate';
import { seededRandom } from '../../../../src/core/random';
import { noisyRater, simulatedStudy } from '../../../support/simulation';

const SOUND = ['a', 'b', 'c', 'd', 'e'];

/** Each rater's concerns in one string, among five sound raters and the given ones. */
function concernsAmong(random, speakers, faultyRaters) {
  const soundRaters = Object.fromEntries(SOUND.map((name) => [name, noisyRater(random, 0.4)]));
  const study = simulatedStudy(random, { speakers, raters: { ...soundRaters, ...faultyRaters } });
  const profiles = evaluateAgreement(study).raters.raters;
  return Object.fromEntries(profiles.map(({ rater, concerns }) => [rater, concerns.join()]));
}

test.each([1, 2, 3])(
  'a planted harsh, erratic and drifting rater is named, and no sound one (seed %i)',
  (seed) => {
    const random = seededRandom(seed);
    const concerns = concernsAmong(random, 1200, {
      harsh: noisyRater(random, 0.4, () => -0.6),
      erratic: noisyRater(random, 1.4),
      drifting: noisyRater(random, 0.4, (time) => 1.4 * (time - 0.5)),
    });
    expect(concerns.harsh).toMatch(/harsher/);
    expect(concerns.erratic).toMatch(/erratic/);
    expect(concerns.drifting).toMatch(/drifted up/);
    for (const name of SOUND) expect(concerns[name], name).toBe('');
  },
);

test('a rater who keeps to the middle of the scale is named', () => {
  const concerns = concernsAmong(seededRandom(1), 300, { timid: (trueScore) => (trueScore < 3.5 ? 3 : 4) });
  expect(concerns.timid).toMatch(/uses little of the scale/);
});

test('nobody is named on fewer than 20 ratings', () => {
  const concerns = concernsAmong(seededRandom(1), 48, { stuck: () => 1 });
  expect(concerns.stuck).toBe('');
});

test('drift is not stated as a fact where the ratings have no dates', () => {
  const random = seededRandom(1);
  const raters = {
    a: noisyRater(random, 0.4),
    b: noisyRater(random, 0.4),
    c: noisyRater(random, 0.4, (time) => 2 * (time - 0.5)),
  };
  const study = simulatedStudy(random, { speakers: 300, raters });
  const undated = study.responses.map((response) => ({
    ...response,
    ratings: response.ratings.map((rating) => ({ ...rating, isUndated: true })),
  }));
  const concernsOfC = (responses) => evaluateAgreement({ ...study, responses }).raters.raters[2].concerns;
  expect(concernsOfC(study.responses)).toContainEqual(expect.stringMatching(/^drifted up by .* points$/));
  expect(concernsOfC(undated)).toContainEqual(
    expect.stringMatching(/^drifted up .* if their undated ratings/),
  );
});
