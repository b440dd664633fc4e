/** Groups in order of first appearance. (`Map.groupBy` needs Node 21.) */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** Runs of `size` items. The last may be shorter. */
export function chunked<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

/** The position of each item, from 0. The items must be distinct. */
export function positionsOf<Item>(items: readonly Item[]): Map<Item, number> {
  return new Map(items.map((item, position) => [item, position]));
}

/** The distinct numbers, in ascending order. */
export function sortedDistinct(values: Iterable<number>): number[] {
  return [...new Set(values)].sort((a, b) => a - b);
}

/** A record with the same keys, in the same order, and each value transformed. */
export function mapValues<Key extends string, Value, Result>(
  record: Readonly<Record<Key, Value>>,
  transform: (value: Value, key: Key) => Result,
): Record<Key, Result> {
  const keys = Object.keys(record) as Key[];
  return Object.fromEntries(keys.map((key) => [key, transform(record[key], key)])) as Record<Key, Result>;
}

/** Orders texts as their UTF-8 bytes are ordered, which is what `sort` does in the C locale. */
export function byCodePoints(first: string, second: string): number {
  let index = 0;
  while (index < first.length && first[index] === second[index]) index++;
  return (first.codePointAt(index) ?? -1) - (second.codePointAt(index) ?? -1);
}
