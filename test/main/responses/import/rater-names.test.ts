import { expect, test } from 'vitest';
import { newApi } from '../../../support/earmark';
import { csv, projectOfThree } from '../../../support/tables';

const HEADER = 'response_id,Rater 1,Score 1,Rater 2,Score 2';
const ROWS = ['r1,Ann,4,Bo,3', 'r2,Cy,2,ann,1', 'r3,Bo,5,,'];

test.each([
  HEADER,
  'response_id,rater1_id,rater1_score,rater2_id,rater2_score',
  'ID,Marker A,Mark A,Marker B,Mark B',
])('%s gives each score to the rater beside it', async (header) => {
  const { importFile, ratings } = await projectOfThree();
  await importFile(csv(header, ...ROWS));
  expect((await ratings()).sort()).toEqual(['r1 Ann 4', 'r1 Bo 3', 'r2 Ann 1', 'r2 Cy 2', 'r3 Bo 5']);
});

test('agreement is that of a row for each rating', async () => {
  const evaluate = (table) => newApi().call('agreement.evaluate', { table });
  const paired = await evaluate(csv(HEADER, ...ROWS));
  const long = await evaluate(
    csv('response_id,rater_id,score', 'r1,Ann,4', 'r1,Bo,3', 'r2,Cy,2', 'r2,Ann,1', 'r3,Bo,5'),
  );
  expect(paired.agreement).toEqual(long.agreement);
});

test('names are read beside a column for each rater and trait', async () => {
  const { importFile, ratings } = await projectOfThree();
  const header = 'response_id,rater1,rater1_score,rater1_fluency,rater2,rater2_score,rater2_fluency';
  await importFile(csv(header, 'r1,Ann,4,3,Bo,2,1'));
  expect(await ratings()).toEqual(['r1 Ann 4 3', 'r1 Bo 2 1']);
});

test('raters may go by numbers, once the user says so', async () => {
  const { importFile, ratings } = await projectOfThree();
  const table = csv(HEADER, 'r1,101,4,102,3');
  await expect(importFile(table)).rejects.toThrow();
  await importFile(table, { columns: [['Rater 1', 'rater_name']] });
  expect(await ratings()).toEqual(['r1 101 4', 'r1 102 3']);
});

test.each([
  ['r2,Ann,4,,3', 'line 3: Score 2 is filled in, but Rater 2 names nobody'],
  ['r2,Ann,4,ANN,3', "line 3: Ann is named as two of this response's raters"],
])('the row %s is refused', async (row, cause) => {
  const { importFile } = await projectOfThree();
  await expect(importFile(csv(HEADER, ROWS[0], row))).rejects.toThrow(cause);
});
