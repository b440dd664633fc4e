import type { DateOrder } from '../../../core/table-plan';
import { isMissing, mapCells, parseNumber } from './numbers';
import { addNote, rowRefusal, storedCell, type InputRow, type InputTable } from './table';

const MONTHS = [
  'january',
  'february',
  'march',
  'april',
  'may',
  'june',
  'july',
  'august',
  'september',
  'october',
  'november',
  'december',
];

const WEEKDAY = /(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?/.source;
const YEAR = /(?<year>\d{4}|\d\d)/.source;
const DAY = /(?<day>\d\d?)(?:st|nd|rd|th|\.)?/.source;
const MONTH_NAME = /(?<monthName>[a-z]{3,9})\.?/.source;
const CLOCK = /(?<hour>\d\d?):(?<minuteAndSecond>\d\d(?::\d\d(?:\.\d+)?)?)\s*(?<half>[ap]m)?/.source;
const ZONE = /\s*(?:z|utc|gmt)?(?:(?<zoneHours>[+-]\d\d?):?(?<zoneMinutes>\d\d)?)?/.source;

/** In the last, `first` and `second` are the day and the month, in an order that the cell does not state. */
const DATE_FORMS = [
  /(?<year>\d{4})[-/.年](?<month>\d\d?)[-/.月](?<day>\d\d?)日?/.source,
  /(?<year>\d{4})(?<month>\d\d)(?<day>\d\d)/.source,
  `${WEEKDAY}${DAY}[ -]?${MONTH_NAME},?[ -]?${YEAR}`,
  `${WEEKDAY}${MONTH_NAME} ${DAY},? ${YEAR}`,
  `(?<first>\\d\\d?)(?<mark>[-/.])(?<second>\\d\\d?)\\k<mark>${YEAR}`,
].map((date) => new RegExp(`^${date}(?:(?:T|,? +)${CLOCK}${ZONE})?$`, 'i'));

/** A spreadsheet counts days, and shows the count where a date has lost its format. These are 1982 to 2064. */
const DAY_NUMBER = /^[3-5]\d{4}([.,]\d+)?$/;
const DAY_NUMBER_OF_1970 = 25_569;
const SECONDS_PER_DAY = 86_400;

const ORDER_NAMES: Readonly<Record<DateOrder, string>> = { dmy: 'day first', mdy: 'month first' };

type DateFields = Readonly<Record<string, string | undefined>>;

/** Each row's date in ISO 8601, or null if it is blank or NA. A time without a zone is taken as UTC. */
export function dateColumn(table: InputTable, column: number): (string | null)[] {
  let order: DateOrder | undefined;

  return mapCells(table, column, (row) => {
    const cell = storedCell(row, column);
    if (isMissing(cell)) return null;

    if (DAY_NUMBER.test(cell)) return dateOfDayNumber(Number(parseNumber(cell)));

    const fields = dateFields(cell);
    if (fields?.first !== undefined) order ??= orderOfColumn(table, column);
    const milliseconds = fields ? millisecondsOf(withDayAndMonth(fields, order)) : NaN;
    if (Number.isNaN(milliseconds)) {
      throw rowRefusal(table, row, `"${cell}" is not a date that can be read. Write it as 2027-01-31.`);
    }
    return new Date(milliseconds).toISOString();
  });
}

function dateOfDayNumber(days: number): string {
  const seconds = Math.round((days - DAY_NUMBER_OF_1970) * SECONDS_PER_DAY);
  return new Date(1000 * seconds).toISOString();
}

function dateFields(cell: string): DateFields | undefined {
  const text = cell.replace(/\s/g, ' ');
  for (const form of DATE_FORMS) {
    const fields = form.exec(text)?.groups;
    if (fields) return fields;
  }
  return undefined;
}

/** One order holds for the whole column: the one stated, or else the one that a day past the 12th shows. */
function orderOfColumn(table: InputTable, column: number): DateOrder {
  const order = table.choices.dates ?? orderShownBy(table, column);
  addNote(table, `The dates in ${table.plan.columns[column].name} are read ${ORDER_NAMES[order]}.`);
  return order;
}

function orderShownBy(table: InputTable, column: number): DateOrder {
  const fieldsByRow = mapCells(table, column, (row) => dateFields(storedCell(row, column)) ?? null);
  function firstRowWhere(
    holds: (first: number, second: number, mark?: string) => boolean,
  ): InputRow | undefined {
    const index = fieldsByRow.findIndex(
      (fields) =>
        fields?.first !== undefined && holds(Number(fields.first), Number(fields.second), fields.mark),
    );
    return table.rows[index];
  }

  const dayFirst = firstRowWhere((first) => first > MONTHS.length);
  const monthFirst = firstRowWhere((_, second) => second > MONTHS.length);
  if (dayFirst && monthFirst) {
    const other = `"${dayFirst.cells[column]}", at line ${dayFirst.line}, has the day first`;
    const cause = `the date "${monthFirst.cells[column]}" has the month first, but ${other}.`;
    throw rowRefusal(table, monthFirst, `${cause} Write them all in one way.`);
  }
  if (monthFirst) return 'mdy';

  // Where dates are written with full stops, the day comes first.
  const open = firstRowWhere((first, second, mark) => first !== second && mark !== '.');
  if (dayFirst || !open) return 'dmy';
  const advice = 'Say whether the day or the month comes first (--dates dmy or --dates mdy).';
  throw rowRefusal(table, open, `the date "${open.cells[column]}" is ambiguous. ${advice}`);
}

function withDayAndMonth(fields: DateFields, order: DateOrder | undefined): DateFields {
  const { first, second, monthName } = fields;
  if (monthName !== undefined) {
    const index = MONTHS.findIndex((name) => name.startsWith(monthName.toLowerCase()));
    return { ...fields, month: String(index + 1) };
  }
  if (first === undefined) return fields;
  return order === 'mdy'
    ? { ...fields, month: first, day: second }
    : { ...fields, day: first, month: second };
}

/** As `Date.parse`, it returns milliseconds since 1970, or NaN. A year of two digits is of this century. */
function millisecondsOf(fields: DateFields): number {
  const { year = '', month, day, minuteAndSecond = '00', zoneHours = '+0', zoneMinutes = '00' } = fields;
  const date = `${year.padStart(4, '20')}-${twoDigits(month)}-${twoDigits(day)}`;
  // `Date.parse` would take 31 February for 3 March.
  const isRealDay = new Date(`${date}T00:00Z`).getUTCDate() === Number(day);
  if (!isRealDay) return NaN;

  const zone = `${zoneHours[0]}${twoDigits(zoneHours.slice(1))}:${zoneMinutes}`;
  return Date.parse(`${date}T${twoDigits(String(hourOfDay(fields)))}:${minuteAndSecond}${zone}`);
}

function hourOfDay({ hour = '0', half }: DateFields): number {
  if (half === undefined) return Number(hour);
  return (Number(hour) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0);
}

function twoDigits(digits = ''): string {
  return digits.padStart(2, '0');
}
