import { expect, test } from 'vitest';
import { reportableGroups } from '../../../src/core/agreement/groups';

/** `sizes` gives each group's number of speakers. */
function members(sizes, responsesEach = 1) {
  return Object.entries(sizes).flatMap(([group, size]) =>
    Array.from({ length: size * responsesEach }, (_, index) => ({
      group,
      speaker: `${group}${index % size}`,
    })),
  );
}

test('a group needs five speakers, however many responses they gave, and those left out are not named', () => {
  const { names, leftOut } = reportableGroups('language', members({ Thai: 5, Manx: 4, '': 2 }, 6));
  expect([...names]).toEqual(['Thai']);
  expect(leftOut).toBe('Not reported: 1 group of "language" with fewer than 5 speakers.');
});

test('a name that several people share is no group', () => {
  const others = Object.fromEntries([...'abcdefghij'].map((name) => [name, 1]));
  const { names, leftOut } = reportableGroups('Vorname', members({ Maria: 6, ...others }));
  expect(names.size).toBe(0);
  expect(leftOut).toMatch(/names people/);
});

test.each([
  ['Full name', 0],
  ['student_id', 0],
  ['E-mail', 0],
  ['姓名', 0],
  ['School name', 2],
  ['first language', 2],
])('where responses name no speaker, a column headed %s gives %i groups', (heading, count) => {
  expect(reportableGroups(heading, members({ x: 6, y: 6 })).names.size).toBe(count);
});
