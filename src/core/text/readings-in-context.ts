/**
 * How each token of an English text may be said, given its neighbours: "May 4" is "May fourth", and "$2 million" is "two
 * million dollars". The aligner and the count of word errors both read a text in this way.
 */
import { CURRENCIES, MONTHS, mixedFractionReadings } from './number-readings';
import { cardinal, ordinal } from './number-words';
import { combineReadings, MOST_READINGS } from './reading-combinations';
import { spokenForms } from './spoken-form';

/** The forms around a token. Past either end of the text there is an empty one. */
interface Neighbourhood {
  readonly before: string;
  readonly form: string;
  readonly after: string;
}

/** None where the rule does not apply. */
type ContextRule = (neighbourhood: Neighbourhood) => readonly string[];

const SUM = /^([$€£¥])(\d[\d,.]*)$/;
const MULTIPLIER = /^(hundred|thousand|million|billion|trillion)$/;
const DAY_OF_MONTH = /^(0?[1-9]|[12]\d|3[01])(st|nd|rd|th)?$/;
const SIMPLE_FRACTION = /^(\d)\/(\d)$/;
const NUMBER = /^\d[\d,.]*$/;

/** Signs for units, which are other words or letters where no number comes before them. */
const UNITS = new Map([
  ['m', ['meters', 'meter', 'million']],
  ['g', ['grams', 'gram']],
  ['l', ['liters', 'liter']],
  ['h', ['hours', 'hour']],
  ['min', ['minutes', 'minute']],
  ['ft', ['feet', 'foot']],
  ['lb', ['pounds', 'pound']],
  ['lbs', ['pounds']],
  ['am', ['a m']],
  ['pm', ['p m']],
]);

const RULES: readonly ContextRule[] = [
  sumBeforeMultiplier,
  multiplierAfterSum,
  dayBesideMonth,
  monthBesideNumber,
  fractionAfterNumber,
  unitAfterNumber,
];

/** For each form, its readings, the usual one first. Each is words joined by spaces. */
export function readingsInContext(forms: readonly string[]): string[][] {
  return forms.map((form, index) => {
    const neighbourhood = { before: forms[index - 1] ?? '', form, after: forms[index + 1] ?? '' };
    for (const rule of RULES) {
      const readings = rule(neighbourhood);
      if (readings.length > 0) return [...new Set(readings)].slice(0, MOST_READINGS);
    }
    return spokenForms(form);
  });
}

/** The "$2" of "$2 million" is only "two". */
function sumBeforeMultiplier({ form, after }: Neighbourhood): string[] {
  const amount = SUM.exec(form)?.[2];
  return amount && MULTIPLIER.test(after) ? spokenForms(amount) : [];
}

/** Its "million" is "million dollars". */
function multiplierAfterSum({ before, form }: Neighbourhood): string[] {
  const sign = SUM.exec(before)?.[1];
  if (!sign || !MULTIPLIER.test(form)) return [];
  const { plural, singular } = CURRENCIES[sign];
  return combineReadings([[form], [plural, singular]]);
}

function dayBesideMonth({ before, form, after }: Neighbourhood): string[] {
  const digits = DAY_OF_MONTH.exec(form)?.[1];
  if (!digits) return [];
  const day = ordinal(Number(digits));
  const alone = [day, `the ${day}`, cardinal(Number(digits))];
  if (monthOf(after)) return [`${day} of`, `the ${day} of`, ...alone];
  return monthOf(before) ? alone : [];
}

/** "Jan" is a month beside a number, and otherwise a name. */
function monthBesideNumber({ before, form, after }: Neighbourhood): string[] {
  const month = (/^\d/.test(before) || /^\d/.test(after)) && monthOf(form);
  return month ? [month, form] : [];
}

/** The "1/2" of "2 1/2" is "and a half". */
function fractionAfterNumber({ before, form }: Neighbourhood): string[] {
  const fraction = SIMPLE_FRACTION.exec(form);
  if (!fraction || !/^\d+$/.test(before)) return [];
  return [...mixedFractionReadings(Number(fraction[1]), Number(fraction[2])), ...spokenForms(form)];
}

function unitAfterNumber({ before, form }: Neighbourhood): string[] {
  const names = UNITS.get(form);
  return names && NUMBER.test(before.replace(':', '')) ? [...names, form] : [];
}

/** The month that a word names in full or by its first three letters, or as "sept". */
function monthOf(form: string): string | undefined {
  const short = form === 'sept' ? 'sep' : form;
  return MONTHS.find((month) => month === form || month.slice(0, 3) === short);
}
