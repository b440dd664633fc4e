/** A workbook stores a number, and shows it in the cell's format: 7 as `0007`, or 46447 as `1-Mar`. */
import { dateFromSerial, format, getFormatFromId, isDateFormat } from 'numfmt';
import { elementsNamed, unescapeText } from './xml';

export interface ShownNumber {
  readonly shown: string;
  /** The number in full, or a date in ISO 8601. */
  readonly stored: string;
}

/** `style` is the index of the cell's style. */
export type ShowNumber = (value: number, style: number) => ShownNumber;

const GENERAL = 'General';
/** Excel keeps 15 digits. It shows a longer whole number, which has lost its last ones, as `2.02701E+19`. */
const KEPT_DIGITS = 15;
/** These built-in formats follow the computer's region, which the workbook does not record. */
const REGIONAL_FORMATS: Readonly<Record<number, string>> = { 14: 'yyyy-mm-dd', 22: 'yyyy-mm-dd hh:mm' };
const FIRST_CUSTOM_FORMAT = 164;
/** Workbooks from old Macs count their days from 1904, and others from 1900. */
const DAYS_FROM_1900_TO_1904 = 1462;

export function numberShower(stylesXml: string | undefined, countsFrom1904: boolean): ShowNumber {
  const patterns = stylesXml === undefined ? [] : patternsByStyle(stylesXml);
  const isDateStyle = patterns.map((pattern) => pattern !== GENERAL && isDateFormat(pattern));

  return (value, style) => {
    const pattern = patterns[style] ?? GENERAL;
    if (isDateStyle[style]) {
      const serial = countsFrom1904 ? value + DAYS_FROM_1900_TO_1904 : value;
      return { shown: formatted(pattern, serial), stored: isoDate(serial) };
    }
    const stored = String(value);
    if (pattern !== GENERAL) return { shown: formatted(pattern, value), stored };
    if (Math.abs(value) >= 10 ** KEPT_DIGITS) return { shown: formatted(GENERAL, value), stored };
    // A formula's 0.1 + 0.2 is stored as 0.30000000000000004.
    return {
      shown: Number.isInteger(value) ? stored : String(Number(value.toPrecision(KEPT_DIGITS))),
      stored,
    };
  };
}

function patternsByStyle(stylesXml: string): string[] {
  const custom = new Map(
    elementsNamed(stylesXml, 'numFmt', 'numFmts').map(({ numFmtId, formatCode = GENERAL }) => [
      Number(numFmtId),
      unescapeText(formatCode),
    ]),
  );
  return elementsNamed(stylesXml, 'xf', 'cellXfs').map(({ numFmtId = '0' }) => {
    const id = Number(numFmtId);
    const pattern = custom.get(id) ?? builtInPattern(id);
    return /^(general|@|)$/i.test(pattern) ? GENERAL : pattern;
  });
}

function builtInPattern(id: number): string {
  return id < FIRST_CUSTOM_FORMAT ? (REGIONAL_FORMATS[id] ?? getFormatFromId(id)) : GENERAL;
}

/** A pattern that cannot be understood leaves the number plain. */
function formatted(pattern: string, value: number): string {
  return format(pattern, value, { throws: false, invalid: String(value) }).trim();
}

function isoDate(serial: number): string {
  const [year, month, ...dayAndTime] = dateFromSerial(serial);
  const date = new Date(Date.UTC(year, month - 1, ...dayAndTime));
  return Number.isNaN(date.getTime()) ? String(serial) : date.toISOString();
}
