import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { numberColumn, readTable, requireColumn } from '../../../src/main/files/table';
import { toCsv, toXlsx } from '../../../src/main/files/write-table';
import { scratchFolder } from '../../support/earmark';

function read(content, options?) {
  const file = join(scratchFolder(), 'table.csv');
  writeFileSync(file, content);
  return readTable(file, options);
}

const CLEAN = 'response_id,score\n007,2.5\né,-1\n7,\n';

test.each([
  ['clean', CLEAN],
  ['full-width digits', 'response_id,score\n007,２．５\né,－１\n7,NA\n'],
  ['semicolons and decimal commas', 'response_id;score\r\n007;2,5\r\né;-1\r\n7;NA\r\n'],
  ['a sep= line', 'sep=|\nresponse_id|score\n007|2.5\né|-1\n7|\n'],
  ['UTF-16 with tabs', Buffer.from(`\ufeff${CLEAN.replaceAll(',', '\t')}`, 'utf16le')],
  ['a BOM and old Mac line ends', `\ufeff${CLEAN.replaceAll('\n', '\r')}`],
  ['a title and blank rows', 'Spring, 2026\n,\n Response ID , SCORE,\n007,2.5,\n\n,,\né,−1\n7\n'],
  ['spaces before quotes', 'response_id, "score"\n"007", "2,5"\né, -1\n7, \n'],
  ['totals and means below', `${CLEAN}\nTotal,1.5\nMean:,0.75\n`],
  ['a pasted code block', `\`\`\`csv\n${CLEAN}\`\`\`\n`],
  ['a repeated header', 'response_id,score\n007,2.5\nresponse_id,score\né,-1\n7,\n'],
])('%s reads like a clean file', async (_name, content) => {
  const table = await read(content);
  expect(table.rows.map(({ cells }) => cells[requireColumn(table, 'response_id')])).toEqual([
    '007',
    'é',
    '7',
  ]);
  expect(numberColumn(table, requireColumn(table, 'score'))).toEqual([2.5, -1, null]);
});

test('the header is found under a title without knowing its names', async () => {
  expect((await read('Scores,,\n\na,b,c\n1,2,3\n4,5,6\n')).columns).toEqual(['a', 'b', 'c']);
  expect((await read('"",a,b\n1,2,3\n2,5,6\n')).columns).toEqual(['', 'a', 'b']);
});

test.each([
  ['a,b\n"x\ny",1\n\nz,two\n', /line 5: b is "two"/],
  ['a,b\nx,"1,234"\n', /line 2: .*ambiguous/],
  ['a,b\nx,1\ny,2,5\nz,1\n', /line 3: there are 3 cells/],
  ['a,b\nx,1\n"y,2\nz,1\n', /line 3: a quote mark/],
  ['a,b,b\nx,1,2\n', /line 1: two columns/],
  [Buffer.from('a,b\né,1\n', 'latin1'), /line 2: this is not UTF-8/],
  ['\n\n', /is empty/],
])('%j is refused with its line and cause', async (content, message) => {
  await expect(read(content).then((table) => numberColumn(table, requireColumn(table, 'b')))).rejects.toThrow(
    message,
  );
});

test('another encoding can be named', async () => {
  const table = await read(Buffer.from('a,b\né,1\n', 'latin1'), { encoding: 'windows-1252' });
  expect(table.rows[0].cells).toEqual(['é', '1']);
});

test('formulas are disarmed, and numbers and ids are left alone', () => {
  expect(toCsv([['=1+1', '@a', '-1+2', '007', '-3.5', -2, '-', null]])).toBe(
    `'=1+1,'@a,'-1+2,007,-3.5,-2,-,\n`,
  );
});

test('a workbook is read from the sheet that has the table, with text as text', async () => {
  const rows = [
    ['response_id', 'score'],
    ['007', 2.5],
    ['=1+1', null],
  ];
  const table = await read(
    await toXlsx([
      { name: 'Notes', rows: [['About']] },
      { name: 'Data', rows },
    ]),
  );
  expect(table.rows).toEqual([
    { line: 2, cells: ['007', '2.5'] },
    { line: 3, cells: ['=1+1', ''] },
  ]);
});

test('whatever is written is read back', async () => {
  const cell = fc.string({ unit: fc.constantFrom(...`a1é=+-@'",;| \n\t`) }).map((text) => text.trim());
  await fc.assert(
    fc.asyncProperty(fc.array(fc.tuple(fc.constant('x'), cell, cell)), async (rows) => {
      const table = await read(toCsv([['response_id', 'a', 'b'], ...rows]));
      expect(table.rows.map(({ cells }) => cells)).toEqual(rows);
    }),
    { seed: 1, numRuns: 300 },
  );
});
