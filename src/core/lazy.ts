/** Makes the value on first use, and keeps it. */
export function lazy<Value>(make: () => Value): () => Value {
  let made: { value: Value } | undefined;
  return () => (made ??= { value: make() }).value;
}

/** The same, for each key. */
export function memoized<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const made = new Map<Key, Value>();
  return (key) => {
    if (!made.has(key)) made.set(key, make(key));
    return made.get(key) as Value;
  };
}

/** The same within `kept`, for only the `most` keys that were asked for last. */
export function recent<Key, Value>(kept: Map<Key, Value>, most: number, key: Key, make: () => Value): Value {
  const value = kept.has(key) ? (kept.get(key) as Value) : make();
  kept.delete(key);
  kept.set(key, value);
  if (kept.size > most) kept.delete([...kept.keys()][0]);
  return value;
}
