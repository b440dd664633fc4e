/** Whether a name is another one but for its case, or for one slip of the keys: a letter added, lost, changed or swapped with the next. */
export function isMistypingOf(typed: string, known: string): boolean {
  const first = [...typed.normalize('NFC').toLowerCase()];
  const second = [...known.normalize('NFC').toLowerCase()];

  while (first.length > 0 && first[0] === second[0]) {
    first.shift();
    second.shift();
  }
  while (first.length > 0 && first.at(-1) === second.at(-1)) {
    first.pop();
    second.pop();
  }

  const isSwap = first.length === 2 && first.toReversed().join('') === second.join('');
  return isSwap || (first.length <= 1 && second.length <= 1);
}
