import { expect, test } from 'vitest';
import { exported, newApi } from '../../../support/earmark';
import { csv, projectOfThree } from '../../../support/tables';

const BY_RATING = [
  'response_id,rater_id,fluency,grammar',
  'r1,Ann,4,3',
  'r1,Bo,3,3',
  'r2,Ann,2,1',
  'r2,Bo,2,2',
];
const BY_TRAIT = [
  ...['r1,Ann,fluency,4', 'r1,Bo,fluency,3', 'r2,Ann,fluency,2', 'r2,Bo,Fluency,2'],
  ...['r1,Ann,grammar,3', 'r1,Bo,grammar.,3', 'r2,Ann,grammar,1', 'r2,Bo,grammar,2', 'r2,Bo,grammar,2'],
];

test.each([
  ['response_id,rater_id,trait,score', []],
  ['Clip,Rater,Criterion,Rating', []],
  ['response_id,rater_id,dimension,value', []],
  [
    'response_id,rater_id,what,given',
    [
      ['what', 'trait_name'],
      ['given', 'score'],
    ],
  ],
])('%s reads as a row for each rating does', async (header, columns) => {
  const { importFile, ratings } = await projectOfThree();
  const table = csv(header, ...BY_TRAIT);
  await importFile(table, { columns });
  await importFile(table, { columns });
  expect(await ratings()).toEqual(['r1 Ann 4 3', 'r1 Bo 3 3', 'r2 Ann 2 1', 'r2 Bo 2 2']);

  const evaluate = (options) => newApi().call('agreement.evaluate', { trait: 'grammar', ...options });
  const { agreement } = await evaluate({ table, columns });
  expect(agreement).toEqual((await evaluate({ table: csv(...BY_RATING) })).agreement);
});

test("a rating keeps all its comments and its last date, and neither a total nor a row's own number is a trait", async () => {
  const { api, importFile } = await projectOfThree();
  await importFile(
    csv(
      'response_id,rater_id,trait,score,comment,date,effort',
      'r1,Ann,fluency,4,Smooth,13/01/2026,1',
      'r1,Ann,grammar,3,Tenses,02/03/2026,2',
      'r1,Ann,total,7,,13/01/2026,3',
    ),
  );
  const [rating] = await exported(api, 'ratings');
  expect(rating).toMatchObject({
    comment: 'Smooth\nTenses',
    rated_at: expect.stringContaining('2026-03-02'),
  });
  expect(Object.keys(rating).filter((name) => /fluency|grammar|total|effort/.test(name))).toEqual([
    'fluency',
    'grammar',
  ]);
});

test('a category that does not change within a rating names no trait', async () => {
  const { api, importFile } = await projectOfThree();
  await importFile(csv('response_id,rater_id,category,score', 'r1,Ann,adult,4', 'r2,Ann,child,3'));
  expect(await exported(api, 'ratings')).toMatchObject([{ score: '4' }, { score: '3' }]);
});

test.each([
  ['r1,Ann,fluency,2,0', 'line 3: this rater already gave this response another fluency, at line 2'],
  ['r1,Ann,,2,0', 'line 3: there is a score, but trait is empty'],
  ['r1,Ann,grammar,2,1', 'saw_machine_score differs between the rows of this rating'],
])('the row %s is refused', async (row, cause) => {
  const { importFile } = await projectOfThree();
  const table = csv('response_id,rater_id,trait,score,saw_machine_score', 'r1,Ann,fluency,4,0', row);
  await expect(importFile(table)).rejects.toThrow(cause);
});
