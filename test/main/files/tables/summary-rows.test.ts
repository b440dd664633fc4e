import { expect, test } from 'vitest';
import { readTable } from '../../../../src/main/files/tables/read';
import { csv } from '../../../support/tables';

test.each([
  [
    ['Ann', 'SD'],
    ['Ann', 'SD'],
  ],
  [['Points possible', 'Ann', 'Class average', 'SD'], ['Ann']],
  [['Ann', 'Mean score', 'Std. dev.', 'Min', 'Max', 'N'], ['Ann']],
  [['Ann', 'Min', 'Max', 'Mean'], ['Ann']],
  [
    ['Ann', 'Max', 'Mean'],
    ['Ann', 'Max'],
  ],
  [
    ['Ann', 'Min', 'Max'],
    ['Ann', 'Min', 'Max'],
  ],
])('of the rows %j, %j are data', async (labels, data) => {
  const { rows } = await readTable(
    csv('response_id,rater1,rater2', ...labels.map((label) => `${label},3,4`)),
  );
  expect(rows.map(({ cells }) => cells[0])).toEqual(data);
});
