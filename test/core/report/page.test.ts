import { expect, test } from 'vitest';
import { reportPage } from '../../../src/core/report/page';
import { note, tableOf } from '../../../src/core/report/report';

const NAME = '<i title="R&D">';

/** One block of every kind, with the name wherever users' text can stand. */
const BLOCKS = [
  note(NAME),
  tableOf(NAME, [NAME], [[{ name: NAME, hint: NAME }, (name) => name]], { note: NAME }),
  {
    kind: 'heat',
    title: NAME,
    rowTitle: NAME,
    columnTitle: NAME,
    rows: [NAME],
    columns: [NAME],
    cells: [[{ value: 0 }]],
    values: 'counts',
  },
  {
    kind: 'intervals',
    title: NAME,
    reference: 0,
    items: [
      { label: NAME, figure: { value: 0 } },
      { label: NAME, figure: { value: null, reason: NAME } },
    ],
  },
  {
    kind: 'lines',
    title: NAME,
    xTitle: NAME,
    yTitle: NAME,
    series: [
      { label: NAME, points: [[1, 1]] },
      { label: NAME, points: [] },
    ],
  },
  {
    kind: 'strips',
    title: NAME,
    strips: [
      {
        name: NAME,
        marks: [
          { value: 0, label: NAME },
          { value: 0, count: 1 },
        ],
      },
    ],
  },
  { kind: 'tree', title: NAME, root: { label: NAME, detail: NAME, children: [] } },
];

function pageWith(block) {
  return reportPage(NAME, [
    {
      title: NAME,
      date: '2026-03-02',
      scope: [NAME],
      findings: [NAME],
      sections: [{ title: NAME, blocks: [block] }],
    },
  ]);
}

test.each(BLOCKS)("users' text stays text in a block of kind $kind", (block) => {
  const page = pageWith(block);
  expect(page).toContain('&#60;i title=&#34;R&#38;D&#34;&#62;');
  expect(page).not.toContain('<i ');
  expect(page).not.toContain('R&D');
});

test.each(BLOCKS)('a block of kind $kind can be drawn from a single value', (block) => {
  expect(pageWith(block)).not.toMatch(/NaN|Infinity/);
});
