import { expect, test } from 'vitest';
import { tableOf } from '../../../src/core/report/report';
import { reportSheets } from '../../../src/core/report/workbook';

function sheetOf(title, blocks) {
  const [, sheet] = reportSheets({ title: 'Report', scope: [], findings: [], sections: [{ title, blocks }] });
  return sheet;
}

test('figures are unrounded, and intervals have columns of their own', () => {
  const kappas = [
    { value: 1 / 3, interval: [0.1, 0.6] },
    { value: null, reason: 'Too few.' },
  ];
  const { rows } = sheetOf('Section', [
    tableOf('Kappas', kappas, [
      ['Kappa', (kappa) => kappa],
      ['n', () => 7],
    ]),
  ]);
  expect(rows.slice(-3)).toEqual([
    ['Kappa', 'low', 'high', 'n'],
    [1 / 3, 0.1, 0.6, 7],
    ['Too few.', null, null, 7],
  ]);
});

test('a cross-table has its margins', () => {
  const cells = [
    [1, 2],
    [3, 4],
  ].map((row) => row.map((value) => ({ value })));
  const labels = { rowTitle: 'Ana', columnTitle: 'Ben', rows: ['x', 'y'], columns: ['x', 'y'] };
  const { rows } = sheetOf('Section', [
    { kind: 'heat', title: 'Counts', ...labels, cells, values: 'counts' },
  ]);
  expect(rows.slice(-4)).toEqual([
    ['Ana \\ Ben', 'x', 'y', 'Total'],
    ['x', 1, 2, 3],
    ['y', 3, 4, 7],
    ['Total', 4, 6, 10],
  ]);
});

test("a sheet's name keeps to Excel's rules", () => {
  expect(sheetOf('The tree for fluency/pace: read aloud', []).name).toBe('1 The tree for fluency pace  re');
});
