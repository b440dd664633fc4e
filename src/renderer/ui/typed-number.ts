export interface NumberLimits {
  readonly minValue?: number;
  readonly maxValue?: number;
  /** Counted from `minValue`, or else from 0. */
  readonly step?: number;
}

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)$/;
/** A thousand to some people, and one to others. */
const AMBIGUOUS = /^[-+]?[1-9]\d{0,2},\d{3}$/;
/** Rounding to this many digits drops the error of binary fractions, as in 0.07 × 100. */
const SIGNIFICANT_DIGITS = 12;

export function withoutFloatError(value: number): number {
  return Number(value.toPrecision(SIGNIFICANT_DIGITS));
}

/** NaN unless all of the text is one number. Its decimal sign may be a comma, and its digits full-width. */
export function parseTypedNumber(typed: string): number {
  const text = typed.normalize('NFKC').trim().replace('−', '-');
  const withPoint = text.replace(',', '.');
  return DECIMAL.test(withPoint) && !AMBIGUOUS.test(text) ? Number(withPoint) : NaN;
}

/** What to tell someone who typed this value. Null if it is within the limits. */
export function numberFault(value: number, { minValue, maxValue, step }: NumberLimits): string | null {
  const isTooLow = minValue !== undefined && value < minValue;
  const isTooHigh = maxValue !== undefined && value > maxValue;
  const isOnStep =
    step === undefined || Number.isInteger(withoutFloatError((value - (minValue ?? 0)) / step));
  if (Number.isFinite(value) && !isTooLow && !isTooHigh && isOnStep) return null;

  const kind = step === 1 ? 'a whole number' : 'a number';
  const steps = step === undefined || step === 1 ? '' : `, in steps of ${step}`;
  return `Type ${kind}${describeLimits(minValue, maxValue)}${steps}.`;
}

function describeLimits(least?: number, most?: number): string {
  if (least === undefined) return most === undefined ? '' : ` up to ${most}`;
  return most === undefined ? ` of ${least} or more` : ` from ${least} to ${most}`;
}
