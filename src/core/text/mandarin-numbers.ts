import { combineReadings } from './reading-combinations';

const DIGITS = '零一二三四五六七八九';
/** The places within a group of four digits. The second group counts in 万. */
const PLACES = ['', '十', '百', '千'];
const MOST_QUANTITY_DIGITS = 2 * PLACES.length;

const CURRENCY_NAMES: Readonly<Record<string, readonly string[]>> = {
  '¥': ['元', '块', '块钱'],
  $: ['美元'],
  '€': ['欧元'],
  '£': ['英镑'],
};

/** The ways to read a number, a sum, a time or a fraction in characters. None if the form is not one of those. */
export function mandarinNumberReadings(form: string): string[] {
  const sum = /^([$€£¥])([\d,.]+)$/.exec(form);
  if (sum) return joined(numberReadings(sum[2]), CURRENCY_NAMES[sum[1]]);
  const time = /^(\d\d?):(\d\d)$/.exec(form);
  if (time) return timeReadings(Number(time[1]), Number(time[2]));
  const fraction = /^(\d{1,4})\/(\d{1,4})$/.exec(form);
  if (fraction) return [`${quantity(Number(fraction[2]))}分之${quantity(Number(fraction[1]))}`];
  return numberReadings(form);
}

/** As a quantity, and digit by digit. */
function numberReadings(form: string): string[] {
  const match = /^(\d+)(?:\.(\d+))?(%?)$/.exec(form.replaceAll(',', ''));
  if (!match) return [];

  const [, whole, decimals, percentSign] = match;
  const prefix = percentSign ? '百分之' : '';
  const suffix = decimals ? `点${digitByDigit(decimals)}` : '';
  return wholeNumberReadings(whole).map((reading) => prefix + reading + suffix);
}

function timeReadings(hour: number, minute: number): string[] {
  const onTheHour = `${hour === 2 ? '两' : quantity(hour)}点`;
  if (minute === 0) return [onTheHour];
  const minutes = minute < 10 ? DIGITS[0] + quantity(minute) : quantity(minute);
  const endings = [minutes, `${minutes}分`];
  return joined([onTheHour], minute === 30 ? ['半', ...endings] : endings);
}

function joined(heads: readonly string[], tails: readonly string[]): string[] {
  return combineReadings([heads, tails], (head, tail) => head + tail);
}

function wholeNumberReadings(digits: string): string[] {
  const asQuantity = digits.length <= MOST_QUANTITY_DIGITS ? [quantity(Number(digits))] : [];
  // Two is also 两 alone, and at the start of hundreds, thousands and ten thousands.
  const withLiang = asQuantity.map((reading) => reading.replace(/^二(?=$|[百千万])/, '两'));
  return [...new Set([...asQuantity, digitByDigit(digits), ...withLiang])];
}

function digitByDigit(digits: string): string {
  return digits.replace(/\d/g, (digit) => DIGITS[Number(digit)]);
}

function quantity(value: number): string {
  if (value === 0) return DIGITS[0];

  const digits = [...String(value)].map(Number);
  const everyPlace = digits.map((digit, index) => digitInPlace(digit, digits.length - 1 - index)).join('');
  // A run of zeros is read as one 零, which follows 万 and is silent at the end.
  const reading = everyPlace.replace(/零+万/, '万零').replace(/零+/g, '零').replace(/零$/, '');
  // Ten to nineteen start with 十 alone.
  return reading.replace(/^一十/, '十');
}

/** `place` is the power of ten. */
function digitInPlace(digit: number, place: number): string {
  const name = digit === 0 ? DIGITS[0] : DIGITS[digit] + PLACES[place % PLACES.length];
  return place === PLACES.length ? `${name}万` : name;
}
