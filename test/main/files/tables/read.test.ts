import { expect, test } from 'vitest';
import { numberColumn } from '../../../../src/main/files/tables/numbers';
import { readTable } from '../../../../src/main/files/tables/read';
import { requireColumn } from '../../../../src/main/files/tables/table';
import { fileWith } from '../../../support/earmark';

const CLEAN = 'response_id,score\n007,2.5\né,-1\n7,\n';

function read(content, options?) {
  return readTable(fileWith('table.csv', content), options);
}

async function readNumbers(content, name) {
  const table = await read(content);
  return numberColumn(table, requireColumn(table, name));
}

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
  const idColumn = requireColumn(table, 'response_id');
  expect(table.rows.map(({ cells }) => cells[idColumn])).toEqual(['007', 'é', '7']);
  expect(numberColumn(table, requireColumn(table, 'score'))).toEqual([2.5, -1, null]);
});

test.each([
  ['under a title', 'Scores,,\n\na,b,c\n1,2,3\n4,5,6\n', ['a', 'b', 'c']],
  ["with R's blank first name", '"",a,b\n1,2,3\n2,5,6\n', ['', 'a', 'b']],
])('a header of unknown names is found %s', async (_name, content, columns) => {
  const table = await read(content);
  expect(table.columns).toEqual(columns);
});

test.each([
  ['a,b\n"x\ny",1\n\nz,two\n', /line 5: b is "two"/],
  ['sep=;\na;b\nx;two\n', /line 3: b is "two"/],
  ['a,b\nx,"1,234"\n', /line 2: .*ambiguous/],
  ['a,b\nx,1\ny,2,5\nz,1\n', /line 3: there are 3 cells/],
  ['a,b\nx,1\n"y,2\nz,1\n', /line 3: a quote mark/],
  ['a,b,b\nx,1,2\n', /line 1: two columns/],
  ['a,c\nx,1\n', /line 1: no column is named b. There are: a, c/],
  [Buffer.from('a,b\né,1\n', 'latin1'), /line 2: this is not UTF-8/],
  [Buffer.from([0xd0, 0xcf, 0x11, 0xe0]), /old or password-protected workbook/],
  ['\n\n', /is empty/],
])('%j is refused with its line and cause', async (content, message) => {
  await expect(readNumbers(content, 'b')).rejects.toThrow(message);
});

test('1,234 is a decimal where another cell shows that the comma is one', async () => {
  expect(await readNumbers('a,b\nx,"1,234"\ny,"2,5"\n', 'b')).toEqual([1.234, 2.5]);
});

test('another encoding can be named', async () => {
  const table = await read(Buffer.from('a,b\né,1\n', 'latin1'), { encoding: 'windows-1252' });
  expect(table.rows[0].cells).toEqual(['é', '1']);
});

test.each([
  ['word;count\nhouse;1.200\ngarden;850\n', [1200, 850]],
  ['word,count\nhouse,"1,200"\ngarden,850\n', [1200, 850]],
  ['word\tcount\nthe\t1.200.300\nhouse\t1.200\n', [1200300, 1200]],
  ["word,count\nthe,1 200 300\nhouse,1'200\n", [1200300, 1200]],
  ['word,count\nhouse,1.200\ngarden,0.85\n', [1.2, 0.85]],
])('the counts of %j are %j', async (content, counts) => {
  expect(numberColumn(await read(content), 1, 'count')).toEqual(counts);
});

test('a count that could be either is refused until the decimal mark is stated', async () => {
  const content = 'word,count\nhouse,1.200\ngarden,850\n';
  const table = await read(content);
  expect(() => numberColumn(table, 1, 'count')).toThrow(/line 2: count is "1.200", which is ambiguous/);
  expect(numberColumn(await read(content, { decimal: 'comma' }), 1, 'count')).toEqual([1200, 850]);
});

test('the plan accounts for every row that is not data', async () => {
  const { plan } = await read('Spring\nresponse_id,score\na,1\nresponse_id,score\nb,2\nMean,1.5\n');
  expect(plan.notes).toEqual([
    'Left out: 1 row above the header, at line 1.',
    'Left out: 1 row repeating the header, at line 4.',
    'Left out: 1 row of totals or means below the table, at line 6.',
  ]);
});
