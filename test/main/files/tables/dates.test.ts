import { expect, test } from 'vitest';
import { dateColumn } from '../../../../src/main/files/tables/dates';
import { readTable } from '../../../../src/main/files/tables/read';
import { tableWith } from '../../../support/earmark';

async function readDates(cells, choices = {}) {
  const table = await readTable(tableWith(cells.map((date) => ({ response_id: 'a', date }))), choices);
  return dateColumn(table, 1);
}

async function readDays(cells, choices?) {
  const dates = await readDates(cells, choices);
  return dates.map((date) => date.slice(0, 10));
}

test.each([
  ['2027-01-31', '2027-01-31T00:00:00.000Z'],
  ['2027/1/3 9:05', '2027-01-03T09:05:00.000Z'],
  ['2027-01-31T09:05:07.5+02:00', '2027-01-31T07:05:07.500Z'],
  ['2027/01/13 2:05:00 PM GMT+1', '2027-01-13T13:05:00.000Z'],
  ['1/13/2027 12:05 AM', '2027-01-13T00:05:00.000Z'],
  ['NA', null],
])('%s is read as %s', async (cell, date) => {
  expect(await readDates([cell])).toEqual([date]);
});

test.each([
  '13 Jan 2027',
  '13-Jan-27',
  '13th January 2027',
  'Wednesday, January 13, 2027',
  'Jan. 13, 2027',
  '13.01.2027',
  '13/1/27',
  '01/13/2027',
  '20270113',
  '46400',
  '2027年1月13日',
])('%s is 13 January 2027', async (cell) => {
  expect(await readDays([cell])).toEqual(['2027-01-13']);
});

test('a day past the 12th settles the order for its whole column', async () => {
  expect(await readDays(['03/04/2027', '13/04/2027'])).toEqual(['2027-04-03', '2027-04-13']);
  expect(await readDays(['03/04/2027', '04/13/2027'])).toEqual(['2027-03-04', '2027-04-13']);
});

test('an order that no date shows must be stated, except with full stops', async () => {
  await expect(readDays(['03/04/2027'])).rejects.toThrow(/line 2: the date "03\/04\/2027" is ambiguous/);
  expect(await readDays(['03/04/2027'], { dates: 'mdy' })).toEqual(['2027-03-04']);
  expect(await readDays(['03.04.2027'])).toEqual(['2027-04-03']);
});

test('dates in both orders are refused, with a line of each', async () => {
  await expect(readDays(['13/04/2027', '04/14/2027'])).rejects.toThrow(
    /line 3: the date "04\/14\/2027" has the month first, but "13\/04\/2027", at line 2/,
  );
});

test.each(['2027-13-01', '31 Feb 2027', '13 Foo 2027', 'today'])('%s is refused', async (cell) => {
  await expect(readDates([cell])).rejects.toThrow(/table.csv, line 2: .* is not a date/);
});
