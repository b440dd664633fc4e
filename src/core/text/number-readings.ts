/** The ways in which English speakers read numbers, sums, times and dates. Each list has the usual reading first. */
import { cardinal, digitByDigit, inPairs, ordinal, withSuffix } from './number-words';
import { combineReadings } from './reading-combinations';

interface CurrencyNames {
  readonly singular: string;
  readonly plural: string;
  readonly hundredths: string;
}

/** One way to understand the digits of a date. */
interface MonthAndDay {
  readonly month: string;
  readonly day: string;
}

export const CURRENCIES: Readonly<Record<string, CurrencyNames>> = {
  $: { singular: 'dollar', plural: 'dollars', hundredths: 'cents' },
  '€': { singular: 'euro', plural: 'euros', hundredths: 'cents' },
  '£': { singular: 'pound', plural: 'pounds', hundredths: 'pence' },
  '¥': { singular: 'yuan', plural: 'yuan', hundredths: 'fen' },
};

export const MONTHS = `january february march april may june july august september october november
  december`.split(/\s+/);
const IRREGULAR_DENOMINATORS = new Map([
  [2, { singular: 'half', plural: 'halves' }],
  [4, { singular: 'quarter', plural: 'quarters' }],
]);
/** Up to the trillions. A longer number is read digit by digit. */
const MOST_CARDINAL_DIGITS = 15;

/** Bare digits may be a quantity, a year, or a number that is read digit by digit. */
export function wholeNumberReadings(digits: string): string[] {
  if (digits.length > MOST_CARDINAL_DIGITS || digits.startsWith('0')) return digitReadings(digits);
  const value = Number(digits);
  if (value < 10) return quantityReadings(digits);

  const canBePaired = digits.length === 3 || digits.length === 4;
  const paired = canBePaired ? [inPairs(Math.floor(value / 100), value % 100)] : [];
  const readings = [...quantityReadings(digits), ...paired, ...digitReadings(digits)];
  return isYearReadInPairs(value) ? [...paired, ...readings] : readings;
}

/** "One hundred five", "one hundred and five", and both with "a" for "one". Commas are ignored. */
export function quantityReadings(written: string): string[] {
  const digits = written.replaceAll(',', '');
  if (digits.length > MOST_CARDINAL_DIGITS) return digitReadings(digits);
  const withOne = [cardinal(Number(digits)), cardinal(Number(digits), true)];
  const withArticle = withOne.map((words) => words.replace(/^one /, 'a '));
  return [...new Set([...withOne, ...withArticle])];
}

export function digitReadings(digits: string): string[] {
  return [...new Set([digitByDigit(digits), digitByDigit(digits, 'oh')])];
}

export function ordinalReadings(value: number): string[] {
  return [ordinal(value), `the ${ordinal(value)}`];
}

export function decadeReadings(digits: string): string[] {
  const [usual] = wholeNumberReadings(digits);
  return [withSuffix(usual, 's')];
}

export function moneyReadings(currency: CurrencyNames, whole: string, hundredths: number): string[] {
  const isOne = whole === '1';
  const amounts = quantityReadings(whole);
  const withUnit = combineReadings([amounts, [isOne ? currency.singular : currency.plural]]);
  if (hundredths === 0) {
    // Before a noun the unit is singular, as in "a five dollar bill".
    const singular = isOne ? [`a ${currency.singular}`] : combineReadings([amounts, [currency.singular]]);
    return [...withUnit, ...singular];
  }

  const change = cardinal(hundredths);
  const changeWithUnit = `${change} ${currency.hundredths}`;
  if (Number(whole) === 0) return [changeWithUnit];
  return [
    ...combineReadings([withUnit, [`and ${changeWithUnit}`, changeWithUnit, change]]),
    ...combineReadings([amounts, [change]]),
  ];
}

/** A time on the 24-hour clock may be read on either clock. */
export function timeReadings(hour: number, minute: number): string[] {
  const hours = [...new Set([hour, onTwelveHourClock(hour)])];
  if (minute === 0) {
    const onTheHour = hours.flatMap((each) => [`${cardinal(each)} o'clock`, cardinal(each)]);
    return hour > 12 ? [...onTheHour, inPairs(hour, 0)] : onTheHour;
  }
  return [...hours.map((each) => inPairs(each, minute)), ...pastOrToReadings(hour, minute)];
}

/** "Half past seven", "ten to eight". */
function pastOrToReadings(hour: number, minute: number): string[] {
  if (minute % 5 !== 0 || minute >= 60) return [];
  const isPast = minute <= 30;
  const minutes = isPast ? minute : 60 - minute;
  const nearHour = cardinal(onTwelveHourClock(isPast ? hour : hour + 1));
  const amounts = { 15: ['quarter', 'a quarter'], 30: ['half'] }[minutes] ?? [cardinal(minutes)];
  return combineReadings([amounts, [isPast ? 'past' : 'to'], [nearHour]]);
}

function onTwelveHourClock(hour: number): number {
  return hour % 12 || 12;
}

/** None if no interpretation has a real month. */
export function dateReadings(year: string, interpretations: readonly MonthAndDay[]): string[] {
  const years = wholeNumberReadings(year).slice(0, 2);
  const days = interpretations.flatMap(dayReadings);
  // The years are combined first so that the limit drops a way to say the day, not a way to say the year.
  return combineReadings([years, days], (yearWords, dayWords) => `${dayWords} ${yearWords}`);
}

/** Two numbers with a slash between them may also be a mark, as in "7/10", or a day of the year. */
export function fractionReadings(numerator: number, denominator: number): string[] {
  const top = cardinal(numerator);
  const bottom = cardinal(denominator);
  const asFraction = denominator > 1 ? partReadings(numerator, denominator) : [];
  const asDays = [
    { month: String(numerator), day: String(denominator) },
    { month: String(denominator), day: String(numerator) },
  ].flatMap((interpretation) => dayReadings(interpretation).slice(0, 2));
  const asNumbers = [`${top} out of ${bottom}`, `${top} over ${bottom}`, `${top} ${bottom}`];
  return numerator < 10 ? [...asFraction, ...asNumbers, ...asDays] : [...asNumbers, ...asDays, ...asFraction];
}

/** A fraction that follows a whole number: "and a half". */
export function mixedFractionReadings(numerator: number, denominator: number): string[] {
  const parts = partReadings(numerator, denominator);
  const usualFirst = numerator === 1 ? [parts[1], parts[0]] : parts;
  return combineReadings([['and'], usualFirst]);
}

function partReadings(numerator: number, denominator: number): string[] {
  const regular = { singular: ordinal(denominator), plural: `${ordinal(denominator)}s` };
  const { singular, plural } = IRREGULAR_DENOMINATORS.get(denominator) ?? regular;
  if (numerator === 1) return [`one ${singular}`, `a ${singular}`, singular];
  const names = denominator === 4 ? [plural, regular.plural] : [plural];
  return combineReadings([[cardinal(numerator)], names]);
}

/** 1984 and 2019 are usually read in pairs, but 2005 is "two thousand five". */
function isYearReadInPairs(value: number): boolean {
  return (value >= 1100 && value < 2000) || (value >= 2010 && value < 2100);
}

function dayReadings({ month, day }: MonthAndDay): string[] {
  const monthName = MONTHS[Number(month) - 1];
  if (!monthName || Number(day) < 1 || Number(day) > 31) return [];
  const dayName = ordinal(Number(day));
  return [`${monthName} ${dayName}`, `the ${dayName} of ${monthName}`, `${monthName} the ${dayName}`];
}
