import { expect, test } from 'vitest';
import { expectNumbers, fileWith, newApi } from '../../../support/earmark';
import { workbookWith } from '../../../support/tables';

function evaluate(lines, options = {}) {
  const table = fileWith('scores.csv', lines.join('\n'));
  return newApi().call('agreement.evaluate', { table, ...options });
}

test('a row for each rating gives the same figures as a column for each rater', async () => {
  const options = { raters: ['ann', 'bo'], machine: 'engine' };
  const wide = await evaluate(
    ['response_id,ann,bo,engine', 'a,1,2,1.5', 'b,2,2,2.2', 'c,4,3,3.1', 'd,3,3,2.9'],
    options,
  );
  const long = await evaluate(
    [
      'response_id,rater_id,overall,engine',
      ...['a,ann,1,1.5', 'b,ann,2,', 'c,ann,4,3.1', 'd,ann,3,'],
      ...['a,bo,2,', 'b,bo,2,2.2', 'c,bo,3,3.1', 'd,bo,3,2.9'],
    ],
    options,
  );

  expect(long.agreement.pairs).toEqual(wide.agreement.pairs);
  expect(long.agreement.machine).toEqual(wide.agreement.machine);
});

test('a rating may be listed twice, but not with two scores', async () => {
  const lines = ['response_id,rater_id,overall', 'a,ann,1', 'a,bo,2', 'b,ann,3', 'b,bo,3'];

  const { agreement } = await evaluate([...lines, 'a,ann,1']);
  expect(agreement.pairs).toMatchObject([{ n: 2 }]);
  await expect(evaluate([...lines, 'a,ann,2'])).rejects.toThrow(
    /line 6: ann already gave "a" another overall, at line 2/,
  );
});

test('a response that nobody rated is counted', async () => {
  const { leftOut } = await evaluate(['response_id,sc1,sc2', 'a,1,2', 'b,,', 'c,3,3']);
  expect(leftOut).toEqual(['1 response with no rating left out.']);
});

test('a scale without a step takes that of the ratings', async () => {
  const { scale } = await evaluate(['sc1,sc2', '2,2.5', '3,3'], { scale: { min: 0, max: 6, step: 0 } });
  expect(scale).toEqual({ min: 0, max: 6, step: 0.5 });
});

test.each([
  { options: {}, message: /Name one trait of .* \(--trait\): accuracy, fluency/ },
  {
    options: { trait: 'fluency', raters: ['ann', 'cy'] },
    message: /no ratings by "cy". Its raters are ann, bo/,
  },
  { options: { trait: 'fluency', raters: ['ann', 'ann'] }, message: /named twice/ },
])('$options is refused for a table of two traits', async ({ options, message }) => {
  const lines = ['response_id,rater_id,accuracy,fluency', 'a,ann,1,2', 'a,bo,2,2'];
  await expect(evaluate(lines, options)).rejects.toThrow(message);
});

const RATERS = { raters: ['A', 'B'] };

test('A1 to C2 are scores from 1 to 6', async () => {
  const lines = ['A,B', 'A2,A2', 'B1,B2', 'B2,B2', 'C1,B2', 'B1,B1', 'A2,B1'];
  const { agreement, scale } = await evaluate(lines, RATERS);

  expect(scale).toEqual({ min: 1, max: 6, step: 1 });
  expectNumbers(agreement.pairs[0], { exact: 0.5, quadraticKappa: 0.7097 }, 1e-4);
});

test.each([
  [['1 - Weak,1 - Weak', '2 - Fair,3 - Good', '3 - Good,3 - Good'], {}],
  [['weak,Weak', 'fair,good', 'good,good'], { levels: ['Weak', 'Fair', 'Good'] }],
])('the labels %j give the figures of their numbers', async (rows, choices) => {
  const labelled = await evaluate(['A,B', ...rows], { ...RATERS, ...choices });
  const plain = await evaluate(['A,B', '1,1', '2,3', '3,3'], RATERS);
  expect(labelled.agreement.pairs).toEqual(plain.agreement.pairs);
});

test('a letter code is no score, and is counted', async () => {
  const lines = ['spkitemid,sc1,sc2,sys', 'a,2,2,2.1', 'b,TD,,2.5', 'c,3,4,3.2', 'd,4,4,3.9'];
  const { agreement, leftOut } = await evaluate(lines, { machine: 'sys' });

  expect(agreement.machine.n).toBe(3);
  expect(leftOut).toEqual(['Left out: 1 rating with a code.', '1 response with no rating left out.']);
});

test('a 99 among scores of 1 to 5 is refused until it is said to mean "not scored"', async () => {
  const lines = ['A,B', '1,1', '2,3', '3,99', '4,4', '5,4'];
  await expect(evaluate(lines, RATERS)).rejects.toThrow(
    /line 4: B is 99, which lies far off the other scores, 1 to 5/,
  );

  const stated = await evaluate(lines, { ...RATERS, notScored: ['99'] });
  const blank = await evaluate(lines.with(3, '3,'), RATERS);
  expect(stated.agreement.pairs).toEqual(blank.agreement.pairs);
});

test("a survey's export is read by its clips, not by its own ids", async () => {
  const answers = ['AB,c1,1', 'AB,c2,2', 'AB,c3,4', 'CD,c1,1', 'CD,c2,3', 'CD,c3,4'];
  const { agreement } = await evaluate([
    'StartDate,Finished,ResponseId,rater_id,clip,Q1',
    'Start Date,Finished,Response ID,Who are you?,Which clip?,How fluent?',
    Array(6).fill('"{""ImportId"":""x""}"').join(),
    ...answers.map((answer, index) => `2027-01-04 09:00:00,1,R_${index},${answer}`),
  ]);
  expectNumbers(agreement.pairs[0], { n: 3, quadraticKappa: 0.8966 }, 1e-4);
});

test("a candidate's id and a task together name a response", async () => {
  const { agreement } = await evaluate([
    'idstud,task,judge,TA',
    '1,s1,A,1',
    '1,s1,B,1',
    '1,s2,A,3',
    '1,s2,B,2',
  ]);
  expectNumbers(agreement.pairs[0], { n: 2, exact: 0.5 }, 1e-9);
});

test('the plan can give every role that an option can', async () => {
  const lines = ['Kim,Lee,engine,site', '1,2,1.5,x', '2,2,2.2,x', '4,3,3.1,y', '3,3,2.9,y'];
  const columns = [
    ['Kim', 'rater'],
    ['Lee', 'rater'],
    ['engine', 'machine'],
    ['site', 'group'],
  ];

  const byPlan = await evaluate(lines, { columns });
  const byOptions = await evaluate(lines, { raters: ['Kim', 'Lee'], machine: 'engine', groups: ['site'] });
  expect(byPlan.agreement).toEqual(byOptions.agreement);
});

test('sheets that rate the same responses are not taken for more responses', async () => {
  const rows = [
    ['response_id', 'rater1', 'rater2'],
    ['a', 1, 2],
    ['b', 3, 3],
  ];
  const table = workbookWith([
    { name: 'fluency', rows },
    { name: 'grammar', rows },
  ]);

  await expect(newApi().call('agreement.evaluate', { table })).rejects.toThrow(/"a" is also at .*--sheet/);
  const { agreement } = await newApi().call('agreement.evaluate', { table, sheets: ['grammar'] });
  expect(agreement.pairs[0].n).toBe(2);
});

test('a scale of 0 to 100 may have tenths, but unrounded scores are no ratings', async () => {
  const scores = Array.from({ length: 300 }, (_, index) => (index * 3) / 10);
  const { agreement, scale } = await evaluate(['A,B', ...scores.map((score) => `${score},${score}`)], RATERS);
  expect(scale.step).toBe(0.1);
  expect(agreement.overall.alphaInterval.value).toBe(1);

  const unrounded = scores.map((score) => `${score / 7},${score}`);
  await expect(evaluate(['A,B', ...unrounded], RATERS)).rejects.toThrow(/lie on no scale/);
});

test('sc1 is the first rater, wherever its column stands', async () => {
  const { agreement } = await evaluate(['sc2,sc1', '1,2', '3,3']);
  expect(agreement.firstAndSecond).toMatchObject({ a: 'sc1', b: 'sc2' });
});
