import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTable } from '../../../../src/main/files/tables/read';
import { toCsv, toXlsx } from '../../../../src/main/files/tables/write';
import { fileWith } from '../../../support/earmark';

test('formulas are disarmed, and numbers and ids are left alone', () => {
  const row = ['=1+1', '@a', '-1+2', '007', '-3.5', -2, '-', null];
  expect(toCsv([row])).toBe(`'=1+1,'@a,'-1+2,007,-3.5,-2,-,\n`);
});

test('a workbook is read from the sheet that has the table, with text as text', async () => {
  const rows = [
    ['response_id', 'score'],
    ['007', 2.5],
    ['=1+1', null],
  ];
  const workbook = await toXlsx([
    { name: 'Notes', rows: [['About']] },
    { name: 'Data', rows },
  ]);

  // The content tells a workbook, whatever the file is called.
  const table = await readTable(fileWith('table.csv', workbook));
  expect(table.rows).toEqual([
    { line: 2, cells: ['007', '2.5'] },
    { line: 3, cells: ['=1+1', ''] },
  ]);
});

test('whatever is written is read back', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...`a1é=+-@'",;| \n\t`) }).map((text) => text.trim());
  const row = fc.tuple(fc.constant('x'), cell, cell);
  const isReadBack = fc.asyncProperty(fc.array(row), async (rows) => {
    const csv = toCsv([['response_id', 'a', 'b'], ...rows]);
    const table = await readTable(fileWith('table.csv', csv));
    expect(table.rows.map(({ cells }) => cells)).toEqual(rows);
  });
  await fc.assert(isReadBack, { seed: 1, numRuns: 300 });
});

test('text that no cell of a spreadsheet can hold is refused, not cut', async () => {
  const sheetWith = (length) => [
    {
      name: 'words',
      rows: [
        ['id', 'text'],
        ['a', 'x'.repeat(length)],
      ],
    },
  ];
  await expect(toXlsx(sheetWith(32_768))).rejects.toThrow(/cell B2 would hold more than 32,767 characters/);
  await expect(toXlsx(sheetWith(32_767))).resolves.toBeInstanceOf(Buffer);
});

test('control characters, and text that looks like their escapes, come back from a workbook', async () => {
  const texts = ['a\u000bb\u0001c', 'a_x0041_b', '<&> 😀'];
  const workbook = await toXlsx([{ name: 'texts', rows: [['text'], ...texts.map((text) => [text])] }]);
  const { rows } = await readTable(fileWith('texts.xlsx', workbook));
  expect(rows.map(({ cells }) => cells[0])).toEqual(texts);
});
