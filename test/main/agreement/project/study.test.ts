import { expect, test } from 'vitest';
import { ratedReadings } from '../../../support/analysis';
import { projectWith } from '../../../support/earmark';

const RESPONSE_COUNT = 12;

/** Ann and Bo rate every response, on a day of January each. Cy rates the first six, on no known day. */
function ratedProject() {
  const responses = [];
  const ratings = [];
  for (let index = 0; index < RESPONSE_COUNT; index++) {
    const response_id = `r${index}`;
    const overall = 1 + (index % 4);
    const rated_at = `2026-01-${String(index + 1).padStart(2, '0')}`;
    const prompt_id = index < 8 ? 'place' : 'study';
    responses.push({ response_id, prompt_id, site: index % 2 ? 'north' : 'south', transcript: 'words' });
    ratings.push({ response_id, rater_id: 'ann', rated_at, overall });
    ratings.push({ response_id, rater_id: 'bo', rated_at, overall });
    if (index < 6) ratings.push({ response_id, rater_id: 'cy', overall: 2 });
  }
  return projectWith(responses, ratings);
}

test('the filters on offer are those of the project', async () => {
  const { api } = await ratedProject();
  expect(await api.call('agreement.filters', {})).toEqual({
    traits: ['overall'],
    prompts: ['place', 'study'],
    raters: ['ann', 'bo', 'cy'],
    groups: [{ column: 'site', values: ['north', 'south'] }],
    models: [],
  });
});

test.each([
  { filter: {}, responses: RESPONSE_COUNT },
  { filter: { prompt: 'study' }, responses: 4 },
  { filter: { within: ['site', 'north'] }, responses: 6 },
  { filter: { from: '2026-01-03', to: '2026-01-07' }, responses: 5 },
])('the filter $filter leaves $responses responses', async ({ filter, responses }) => {
  const { api } = await ratedProject();
  const { agreement } = await api.call('agreement.evaluate', { raters: ['ann', 'bo'], ...filter });
  expect(agreement.pairs).toMatchObject([{ a: 'ann', b: 'bo', n: responses, exact: { value: 1 } }]);
});

test('a rating without a date lies in no period', async () => {
  const { api } = await ratedProject();
  const allTime = await api.call('agreement.evaluate', {});
  expect(allTime.agreement.pairs).toHaveLength(3);

  const january = await api.call('agreement.evaluate', { to: '2026-01-31' });
  expect(january.agreement.pairs).toHaveLength(1);
  expect(january.leftOut).toEqual(['Left out: 6 ratings with no date.']);
  expect(allTime.agreement.raters.raters.map(({ isDated }) => isDated)).toEqual([true, true, false]);
});

test('the factor analysis has only the ratings that pass the filters', async () => {
  const scoresOf = (index) => ({ ann: 1 + (index % 4), bo: 1 + (index % 4), cy: 4 - (index % 4) });
  const ids = Array.from({ length: 40 }, (_, index) => `r${index}`);
  const ratings = ids.flatMap((response_id, index) =>
    Object.entries(scoresOf(index)).map(([rater_id, fluency]) => ({
      response_id,
      rater_id,
      fluency,
      grammar: 1 + (index % 3),
    })),
  );
  const { api } = await projectWith(
    ids.map((response_id) => ({ response_id, transcript: 'words' })),
    ratings,
  );
  const { agreement } = await api.call('agreement.evaluate', { trait: 'fluency', raters: ['bo', 'cy'] });
  const { variables, correlations } = agreement.structure;
  const [first, second] = ['fluency, rating 1', 'fluency, rating 2'].map((name) => variables.indexOf(name));
  expect(correlations[first][second]).toBeCloseTo(-1);
});

test.each([
  { options: { trait: 'grammar' }, message: /Name one of the project's traits \(--trait\): overall/ },
  { options: { raters: ['ann', 'di'] }, message: /no ratings by "di". Its raters are ann, bo, cy\./ },
  { options: { raters: ['ann', 'ann'] }, message: /named twice/ },
  { options: { raters: ['ann', 'cy'], prompt: 'study' }, message: /No ratings by cy are left to compare/ },
  {
    options: { raters: ['cy'], from: '2026-01-01' },
    message: /No ratings are left to compare. Left out: 6 ratings with no date/,
  },
  { options: { groups: ['age'] }, message: /no group column "age". They have site/ },
  { options: { machine: 'oracle' }, message: /No model named "oracle"/ },
  { options: { prompt: 'passage' }, message: /No ratings are left to compare/ },
])('$options is refused', async ({ options, message }) => {
  const { api } = await ratedProject();
  await expect(api.call('agreement.evaluate', options)).rejects.toThrow(message);
});

test('machine scores are set against the ratings, and only the workbook lists every fair score', async () => {
  const { api } = await ratedReadings();
  const { agreement, report, workbook } = await api.call('agreement.evaluate', { trait: 'fluency' });

  expect(agreement.machine.n).toBe(10);
  expect(agreement.machine.r.value).toBeGreaterThan(0.5);
  expect(workbook.sections.slice(0, -1)).toEqual(report.sections);
  expect(workbook.sections.at(-1).title).toBe('Fair scores');
});
