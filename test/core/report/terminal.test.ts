import { expect, test } from 'vitest';
import { note, tableOf } from '../../../src/core/report/report';
import { reportText } from '../../../src/core/report/terminal';

function linesOf(block) {
  return reportText({
    title: 'Report',
    date: '2026-03-02',
    scope: [],
    findings: [],
    sections: [{ title: 'Section', blocks: [block] }],
  }).split('\n');
}

test('a table shows intervals in its cells, and each reason for an undefined figure once below', () => {
  const unknown = { value: null, reason: 'Too few.' };
  const table = tableOf(
    'Kappas',
    [{ value: 0.5, interval: [0.4, 0.6] }, unknown, unknown],
    [['Kappa', (kappa) => kappa]],
  );
  const lines = linesOf(table);
  expect(lines).toContain('  0.50 [0.40 to 0.60]');
  expect(lines.filter((line) => line === '(1) Too few.')).toHaveLength(1);
});

test('a wide table goes on below, with its first column repeated', () => {
  const wideColumns = ['a', 'b', 'c'].map((letter) => [letter, () => letter.repeat(50)]);
  const lines = linesOf(tableOf('Wide', ['Ana'], [['Rater', (name) => name], ...wideColumns]));
  expect(lines.filter((line) => line.startsWith('  Ana'))).toHaveLength(2);
  for (const line of lines) expect(line.length).toBeLessThanOrEqual(130);
});

test("control characters in users' text do not reach the terminal", () => {
  expect(linesOf(note('one\x1b[1m\rtwo'))).toContain('one [1m two');
});
