import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { dateColumn } from '../../../../../src/main/files/tables/dates';
import { numberColumn } from '../../../../../src/main/files/tables/numbers';
import { readTable, readTables } from '../../../../../src/main/files/tables/read';
import { exported, fileWith, newProject } from '../../../../support/earmark';
import { expectToSurviveDamage } from '../../../../support/fuzz';
import { notesIn, projectOfThree, workbookParts, workbookWith, zipOf } from '../../../../support/tables';

const HEADER = ['response_id', 'rater_id', 'score'];
const ANN = { name: 'Ann', rows: [HEADER, ['r1', 'Ann', 4], ['r2', 'Ann', 2]] };
const BEN = {
  name: 'Ben',
  rows: [
    ['Score', 'Rater ID', 'Response ID'],
    [1, 'Ben', 'r1'],
    [5, 'Ben', 'r2'],
  ],
};

/** A table with one column besides its ids. */
function columnOf(cells, options?) {
  const rows = [['response_id', 'value'], ...cells.map((cell) => ['r', cell])];
  return readTable(workbookWith([{ rows }], options));
}

function shownIn({ rows }) {
  return rows.map(({ cells }) => cells[1]);
}

test('every sheet of ratings is imported, and one of instructions is named as left out', async () => {
  const { importFile, ratings } = await projectOfThree();
  await importFile(workbookWith([ANN]));
  const { plans } = await importFile(
    workbookWith([{ name: 'Read me', rows: [['Score each clip.']] }, ANN, BEN]),
  );

  expect(await ratings()).toEqual(['r1 Ann 4', 'r1 Ben 1', 'r2 Ann 2', 'r2 Ben 5']);
  expect(plans[0].sheets[0]).toMatchObject({
    isRead: false,
    notes: ['It has no column such as response_id.'],
  });
});

test('a workbook may hold responses on one sheet and their ratings on another', async () => {
  const { api } = await newProject();
  const responses = {
    name: 'Responses',
    rows: [
      ['response_id', 'transcript'],
      ['r1', 'one'],
      ['r2', 'two'],
    ],
  };
  const summary = await api.call('import.run', { paths: [workbookWith([ANN, responses])] });
  expect(summary).toMatchObject({ added: 2, ratings: 2 });
});

test('a hidden sheet is read only if it is chosen', async () => {
  const path = workbookWith([{ ...ANN, state: 'hidden' }, BEN]);
  const sheetsRead = async (options?) => (await readTables(path, options)).map(({ plan }) => plan.name);

  expect(await sheetsRead()).toEqual(['Ben']);
  expect(await sheetsRead({ sheets: ['ann'] })).toEqual(['Ann']);
});

test('a sheet that the workbook lacks is refused', async () => {
  const { importFile } = await projectOfThree();
  await expect(importFile(workbookWith([ANN]), { sheets: ['Anne'] })).rejects.toThrow(/no sheet named Anne/);
});

test('for a command that takes one table, sheets are joined by the names of their columns', async () => {
  const { rows } = await readTable(workbookWith([ANN, BEN]));
  expect(rows.map(({ cells }) => cells.join(' '))).toEqual(['r1 Ann 4', 'r2 Ann 2', 'r1 Ben 1', 'r2 Ben 5']);

  const other = {
    name: 'Means',
    rows: [
      ['response_id', 'mean'],
      ['r1', 2.5],
    ],
  };
  await expect(readTable(workbookWith([ANN, other]))).rejects.toThrow(
    /"Ann" and "Means" have different columns/,
  );
});

test('cells read as Excel shows them', async () => {
  const table = await columnOf([
    { value: 7, format: '0000' },
    { value: 46447, format: 16 },
    { value: 1.1, format: 2 },
    { value: 12, format: '&quot;S&quot;000' },
    123456789012345,
    0.1 + 0.2,
    { xml: ' t="b"><v>1</v>' },
    { xml: ' t="str"><f>A1</f><v>a &amp; b &#128512;</v>' },
  ]);
  expect(shownIn(table)).toEqual([
    '0007',
    '1-Mar',
    '1.10',
    'S012',
    '123456789012345',
    '0.3',
    'TRUE',
    'a & b 😀',
  ]);
});

test('a shared string is its runs, without its guide to pronunciation', async () => {
  const sharedStrings = '<si><r><t>東</t></r><r><t>京_x000D_\nb</t></r><rPh><t>トウキョウ</t></rPh></si>';
  const table = await columnOf([{ xml: ' t="s"><v>0</v>' }], { sharedStrings });
  expect(shownIn(table)).toEqual(['東京\nb']);
});

test('numbers and dates are read in full, whatever their format hides', async () => {
  const numbers = await columnOf([{ value: 2.5, format: '0' }, { value: 1234, format: '#,##0' }, 3.125]);
  expect(numberColumn(numbers, 1, 'count')).toEqual([2.5, 1234, 3.125]);

  const dates = await columnOf([{ value: 46447.5, format: 16 }]);
  expect(dateColumn(dates, 1)).toEqual(['2027-03-01T12:00:00.000Z']);
  const fromMac = await columnOf([{ value: 46447 - 1462, format: 14 }], { properties: 'date1904="1"' });
  expect(dateColumn(fromMac, 1)).toEqual(['2027-03-01T00:00:00.000Z']);
});

test('a merged cell holds for every row that it covers, and a merged title is still a title', async () => {
  const { api } = await newProject();
  const rows = [
    ['Spring'],
    ['response_id', 'speaker_id', 'transcript'],
    ['a', 'S1', 'x'],
    ['b', null, 'y'],
    ['c', null, 'z'],
  ];
  await api.call('import.run', { paths: [workbookWith([{ rows, merges: ['A1:C1', 'B3:B4'] }])] });

  const responses = await exported(api, 'responses');
  expect(responses.map(({ speaker_id }) => speaker_id)).toEqual(['S1', 'S1', '']);
});

test('a header of two rows is refused', async () => {
  const rows = [
    ['response_id', 'fluency'],
    [null, 'Ann', 'Ben'],
    ['r1', 3, 4],
  ];
  const path = workbookWith([{ rows, merges: ['A1:A2', 'B1:C1'] }]);
  await expect(readTable(path)).rejects.toThrow(/line 1: the header takes two rows/);
});

test.each([
  ['an error', { xml: ' t="e"><v>#DIV/0!</v>' }, /line 3: score is the error #DIV\/0!/],
  [
    'a formula with no value',
    { xml: '><f>2+2</f><v/>' },
    /line 3: score is a formula that has not been worked out/,
  ],
  ['a date', { value: 46447, format: 16 }, /line 3: score is "1-Mar"/],
])('%s among the scores is refused', async (_name, cell, message) => {
  const { importFile } = await projectOfThree();
  const path = workbookWith([{ rows: [HEADER, ['r1', 'Ann', 4], ['r2', 'Ann', cell]] }]);
  await expect(importFile(path)).rejects.toThrow(message);
});

test('the plan tells of hidden rows, failed look-ups and hidden decimals', async () => {
  const { importFile, ratings } = await projectOfThree();
  const rows = [
    HEADER,
    ['r1', 'Ann', { value: 2.5, format: '0' }],
    ['r2', 'Ann', { xml: ' t="e"><v>#N/A</v>' }],
  ];
  const { plans } = await importFile(workbookWith([{ rows, hiddenLines: [2] }]));

  expect(await ratings()).toEqual(['r1 Ann 2.5']);
  expect(notesIn(plans)).toMatch(/hidden or filtered out: 1 row/);
  expect(notesIn(plans)).toMatch(/1 cell of score with #N\/A/);
  expect(notesIn(plans)).toMatch(/line 2 shows 3 and holds 2.5/);
});

test.each(['XFD1048576', 'Z1048576'])('a stray cell at %s is named', async (address) => {
  const moreRows = `<row r="1048576"><c r="${address}"><v>1</v></c></row>`;
  await expect(readTable(workbookWith([{ ...ANN, moreRows }]))).rejects.toThrow(`the cell ${address} lies`);
});

test('a far cell that has a style and no value is nothing', async () => {
  const moreRows = '<row r="1048576"><c r="XFD1048576" s="1"/></row>';
  const { rows } = await readTable(workbookWith([{ ...ANN, moreRows }]));
  expect(rows).toHaveLength(2);
});

const SAMPLE_PARTS = workbookParts(
  [
    {
      rows: [
        HEADER,
        [{ value: 7, format: '0000' }, { xml: ' t="s"><v>0</v>' }, { value: 4, format: 14 }],
        ['b', null, 2],
      ],
      merges: ['B2:B3'],
    },
  ],
  { sharedStrings: '<si><t>Ann</t></si>' },
);

test.each(Object.keys(SAMPLE_PARTS))('a workbook whose %s is damaged is read or refused', async (part) => {
  const path = fileWith('book.xlsx', '');
  await expectToSurviveDamage(
    SAMPLE_PARTS[part],
    (damaged) => {
      writeFileSync(path, zipOf({ ...SAMPLE_PARTS, [part]: damaged }));
      return readTable(path);
    },
    150,
  );
});
