/** A value and the way to change it, as a field takes them. */
export interface FieldBinding<Value> {
  readonly value: Value;
  /** Where the value lies in the input of the call that takes it, so that a refusal finds its field. */
  readonly name?: string;
  onChange(value: Value): void;
}

/** Gives the props of a field that edits one key of an object: `<TextField {...bind('name')} />`. */
export type FieldBinder<State> = <Key extends keyof State>(key: Key) => FieldBinding<State[Key]>;

/** `within` is the name of the binding that the object itself came from, if any. */
export function fieldBinder<State extends object>(
  state: State,
  setState: (state: State) => void,
  within?: string,
): FieldBinder<State> {
  return (key) => ({
    value: state[key],
    name: within ? `${within}.${String(key)}` : String(key),
    onChange: (value) => setState({ ...state, [key]: value }),
  });
}

/** Saving only these leaves alone whatever somebody else has changed meanwhile. */
export function changedFields<State extends object>(before: State, after: State): Partial<State> {
  const changed = Object.entries(after).filter(([key, value]) => value !== before[key as keyof State]);
  return Object.fromEntries(changed) as Partial<State>;
}
