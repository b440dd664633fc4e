import { groupBy } from '../../../core/collections';
import { addNote, type InputTable } from './table';

const MOST_SETS_LISTED = 5;

/** The sets of a column's values that differ only in case, in the width of their letters, or in a last full stop. */
export function lookalikesIn({ rows }: InputTable, column: number): string[][] {
  return lookalikesAmong(rows.map(({ cells }) => cells[column]));
}

export function lookalikesAmong(values: readonly string[]): string[][] {
  const written = new Set(values);
  const composed = new Set([...written].filter(Boolean).map((value) => value.normalize('NFC')));
  const byKey = groupBy(composed, (value) => value.normalize('NFKC').toLowerCase().replace(/\.$/, ''));
  return [...byKey.values()].filter(({ length }) => length > 1);
}

/** For a column of speakers or groups, whose values are kept as they are written. */
export function noteLookalikes(table: InputTable, column: number): void {
  const sets = lookalikesIn(table, column).slice(0, MOST_SETS_LISTED);
  if (sets.length === 0) return;
  const listed = sets.map((values) => values.map((value) => `"${value}"`).join(' and ')).join('; ');
  addNote(table, `Kept apart in ${table.plan.columns[column].name}, though they look alike: ${listed}.`);
}
