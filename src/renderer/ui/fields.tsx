import { useState, type ReactNode } from 'react';
import * as Aria from 'react-aria-components';
import { useFieldFault } from './ActionForm';
import type { FieldBinding } from './binding';
import { numberFault, parseTypedNumber, withoutFloatError, type NumberLimits } from './typed-number';

interface FieldProps<Value> extends FieldBinding<Value> {
  readonly label: string;
  /** Keeps the label for screen readers only. */
  readonly hidesLabel?: boolean;
  /** A sentence under the field. */
  readonly hint?: string;
}

function labelClass(hidesLabel?: boolean): string {
  return hidesLabel ? 'unseen' : 'label';
}

/** What is wrong with a field or, while nothing is, its hint. */
function FieldRemark({ fault, hint }: { fault?: string; hint?: string }): ReactNode {
  if (fault) {
    return (
      <Aria.Text slot="errorMessage" role="alert" className="small error">
        {fault}
      </Aria.Text>
    );
  }
  return (
    hint && (
      <Aria.Text slot="description" className="small faint">
        {hint}
      </Aria.Text>
    )
  );
}

interface TextFieldProps extends FieldProps<string> {
  /** Makes it a text area of this height. */
  readonly rows?: number;
  readonly placeholder?: string;
  readonly type?: 'password' | 'search' | 'date';
  readonly autoFocus?: boolean;
}

export function TextField({
  label,
  hidesLabel,
  hint,
  rows,
  placeholder,
  ...rest
}: TextFieldProps): ReactNode {
  const fault = useFieldFault(rest.name);
  return (
    <Aria.TextField {...rest} isInvalid={!!fault} validationBehavior="aria" className="field">
      <Aria.Label className={labelClass(hidesLabel)}>{label}</Aria.Label>
      {rows ? (
        <Aria.TextArea rows={rows} placeholder={placeholder} />
      ) : (
        <Aria.Input placeholder={placeholder} />
      )}
      <FieldRemark fault={fault} hint={hint} />
    </Aria.TextField>
  );
}

interface NumberFieldProps extends FieldProps<number>, NumberLimits {
  /** The value lies between 0 and 1, and is shown as a percentage. */
  readonly isShare?: boolean;
}

const PERCENT_LIMITS = { minValue: 0, maxValue: 100 };

/**
 * Its value is always what it shows: each key changes it, and nothing is clamped or rounded. Text that is no number
 * within the limits is marked, and gives NaN, which no handler takes.
 */
export function NumberField(props: NumberFieldProps): ReactNode {
  const { label, hidesLabel, hint, isShare, name, value, onChange } = props;
  const [typed, setTyped] = useState<string | null>(null);
  const limits = isShare ? PERCENT_LIMITS : props;
  const factor = isShare ? 100 : 1;

  const numberIn = (text: string): number => parseTypedNumber(isShare ? text.replace(/%\s*$/, '') : text);
  function valueOf(text: string): number {
    const number = numberIn(text);
    return numberFault(number, limits) ? NaN : withoutFloatError(number / factor);
  }
  function change(text: string): void {
    setTyped(text);
    onChange(valueOf(text));
  }

  // What was typed stays as it was typed, until the value is changed from elsewhere.
  const held = Number.isFinite(value) ? value : NaN;
  const isAsTyped = typed !== null && Object.is(valueOf(typed), held);
  const written = Number.isNaN(held) ? '' : String(withoutFloatError(held * factor));
  const mistake = isAsTyped ? numberFault(numberIn(typed), limits) : null;
  const refusal = useFieldFault(name);
  const fault = mistake ?? refusal;

  return (
    <Aria.TextField
      name={name}
      value={isAsTyped ? typed : written}
      onChange={change}
      inputMode="decimal"
      isInvalid={!!fault}
      validationBehavior="aria"
      className="field number"
    >
      <Aria.Label className={labelClass(hidesLabel)}>{label}</Aria.Label>
      <div className="row">
        <Aria.Input data-mistyped={mistake ?? undefined} />
        {isShare && <span className="faint">%</span>}
      </div>
      <FieldRemark fault={fault} hint={hint} />
    </Aria.TextField>
  );
}

export interface SelectOption<Value extends string = string> {
  readonly value: Value;
  readonly text: string;
}

interface SelectProps<Value extends string> extends FieldProps<Value> {
  /** A bare value is its own text. */
  readonly options: readonly (Value | SelectOption<Value>)[];
}

export function Select<Value extends string>({
  label,
  hidesLabel,
  hint,
  value,
  onChange,
  options,
}: SelectProps<Value>): ReactNode {
  const labelled = options.map((option) =>
    typeof option === 'string' ? { value: option, text: option } : option,
  );
  return (
    <label className="field">
      <span className={labelClass(hidesLabel)}>{label}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value as Value)}>
        {labelled.map((option) => (
          <option key={option.value} value={option.value}>
            {option.text}
          </option>
        ))}
      </select>
      {hint && <span className="small faint">{hint}</span>}
    </label>
  );
}

export function Checkbox({
  label,
  value,
  onChange,
}: Omit<FieldProps<boolean>, 'hidesLabel' | 'hint'>): ReactNode {
  return (
    <label className="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}
