/** Text normalisation for English: from numbers, signs and abbreviations to the words that are said. */
import {
  CURRENCIES,
  dateReadings,
  decadeReadings,
  digitReadings,
  fractionReadings,
  mixedFractionReadings,
  moneyReadings,
  ordinalReadings,
  quantityReadings,
  timeReadings,
  wholeNumberReadings,
} from './number-readings';
import { combineReadings, MOST_READINGS } from './reading-combinations';

interface ReadingRule {
  readonly pattern: RegExp;
  /** Takes the pattern's groups. */
  read(...groups: string[]): string[];
}

const ABBREVIATIONS = new Map(
  Object.entries({
    mr: ['mister'],
    mrs: ['missus'],
    dr: ['doctor', 'drive'],
    st: ['saint', 'street'],
    prof: ['professor', 'prof'],
    etc: ['et cetera'],
    vs: ['versus'],
    ok: ['okay'],
    'e.g': ['for example', 'e g'],
    'i.e': ['that is', 'i e'],
    'a.m': ['a m'],
    'p.m': ['p m'],
    ml: ['milliliters', 'm l'],
    'km/h': ['kilometers per hour', 'kilometers an hour'],
    km: ['kilometers', 'kilometer', 'k m'],
    cm: ['centimeters', 'centimeter'],
    kg: ['kilograms', 'kilos', 'k g'],
    mph: ['miles per hour', 'm p h'],
    '&': ['and'],
    '%': ['percent', 'per cent'],
    '°': ['degrees'],
    '+': ['plus'],
    '@': ['at'],
  }),
);

/** As in `$5k`. */
const MULTIPLIERS: Readonly<Record<string, string>> = {
  k: 'thousand',
  m: 'million',
  b: 'billion',
  bn: 'billion',
};
/** Decimals that are also said as fractions, with the numerator and the denominator. */
const COMMON_FRACTIONS = new Map<string, readonly [number, number]>([
  ['5', [1, 2]],
  ['25', [1, 4]],
  ['75', [3, 4]],
]);

/** The first rule that matches and gives any reading is used. */
const RULES: readonly ReadingRule[] = [
  // 2019
  { pattern: /^(\d+)$/, read: wholeNumberReadings },
  // 12,000
  { pattern: /^(\d{1,3}(?:,\d{3})+)$/, read: quantityReadings },
  // 7.30, which may be a time
  {
    pattern: /^([01]?\d|2[0-3])\.([0-5]\d)$/,
    read: (whole, decimals) => [
      ...decimalReadings(whole, decimals).slice(0, MOST_READINGS / 2),
      ...timeReadings(Number(whole), Number(decimals)),
    ],
  },
  // 3.14
  { pattern: /^([\d,]*)\.(\d+)$/, read: decimalReadings },
  // $4.50
  {
    pattern: /^([$€£¥])([\d,]+)(?:\.(\d\d))?$/,
    read: (sign, whole, hundredths = '0') => moneyReadings(CURRENCIES[sign], whole, Number(hundredths)),
  },
  // $5k
  {
    pattern: /^([$€£¥])([\d,.]+)(k|m|bn?)$/,
    read: (sign, amount, letters) =>
      combineReadings([spokenForms(amount), [MULTIPLIERS[letters]], [CURRENCIES[sign].plural]]),
  },
  // $1.5
  {
    pattern: /^([$€£¥])(.+)$/,
    read: (sign, amount) => combineReadings([spokenForms(amount), [CURRENCIES[sign].plural]]),
  },
  // 15€
  { pattern: /^([\d,.]+)([$€£¥])$/, read: (amount, sign) => spokenForms(sign + amount) },
  // 3rd
  { pattern: /^(\d{1,15})(?:st|nd|rd|th)$/, read: (digits) => ordinalReadings(Number(digits)) },
  // 1990s
  { pattern: /^(\d*0)'?s$/, read: decadeReadings },
  // 7:05
  { pattern: /^(\d\d?):(\d\d)$/, read: (hour, minute) => timeReadings(Number(hour), Number(minute)) },
  // 7:30pm
  {
    pattern: /^(\d\d?(?:[:.]\d\d)?)([ap])\.?m$/,
    read: (time, half) => combineReadings([spokenForms(time.replace('.', ':')), [`${half} m`]]),
  },
  // 20°C
  {
    pattern: /^(.*\d)°([cf])$/,
    read: (amount, scale) =>
      combineReadings([
        spokenForms(amount),
        ['degrees'],
        [scale === 'c' ? 'celsius' : 'fahrenheit', scale, ''],
      ]),
  },
  // 2019-03-04
  { pattern: /^(\d{4})-(\d\d)-(\d\d)$/, read: (year, month, day) => dateReadings(year, [{ month, day }]) },
  // 3/4/2019, in the American order or the British
  {
    pattern: /^(\d\d?)[/.-](\d\d?)[/.-](\d{4})$/,
    read: (first, second, year) =>
      dateReadings(year, [
        { month: first, day: second },
        { month: second, day: first },
      ]),
  },
  // 3/4
  { pattern: /^(\d\d?)\/(\d\d?)$/, read: (top, bottom) => fractionReadings(Number(top), Number(bottom)) },
  // 2-1/2, which is also the form of 2½
  {
    pattern: /^(\d+)-(\d)\/(\d)$/,
    read: (whole, top, bottom) =>
      combineReadings([quantityReadings(whole), mixedFractionReadings(Number(top), Number(bottom))]),
  },
  // 10-15
  {
    pattern: /^(\d+)[-–](\d+)$/,
    read: (from, to) => combineReadings([wholeNumberReadings(from), ['to', ''], wholeNumberReadings(to)]),
  },
  // -3
  { pattern: /^-(\d.*)$/, read: (amount) => combineReadings([['minus'], spokenForms(amount)]) },
];

/** A number, a word or a spoken sign within a form such as `20%` or `twenty-one`. */
const PART = /\d+(?:,\d{3})*(?:\.\d+)?|\p{L}[\p{L}\p{M}]*(?:'\p{L}+)*|[&%°+@]/gu;

/** The ways in which a token's form may be said in English, the usual one first. Each is words joined by spaces. */
export function spokenForms(form: string): string[] {
  const abbreviation = ABBREVIATIONS.get(form);
  if (abbreviation) return abbreviation;

  for (const { pattern, read } of RULES) {
    const match = pattern.exec(form);
    if (!match) continue;
    const readings = read(...match.slice(1));
    if (readings.length > 0) return [...new Set(readings)].slice(0, MOST_READINGS);
  }

  const parts = form.match(PART) ?? [];
  const isOneWord = parts.length === 1 && parts[0] === form;
  return isOneWord ? [form] : combineReadings(parts.map(spokenForms));
}

function decimalReadings(whole: string, decimals: string): string[] {
  const isBelowOne = Number(whole) === 0;
  const wholeReadings = whole ? spokenForms(whole) : [''];
  const beforePoint = isBelowOne ? [...new Set([...wholeReadings, '', 'nought'])] : wholeReadings;
  const [usual, ...others] = combineReadings([beforePoint, ['point'], digitReadings(decimals)]);

  const fraction = COMMON_FRACTIONS.get(decimals);
  if (!fraction) return [usual, ...others];
  const [andFraction] = mixedFractionReadings(...fraction);
  const asFraction = isBelowOne ? andFraction.replace('and ', '') : `${wholeReadings[0]} ${andFraction}`;
  return [usual, asFraction, ...others];
}
