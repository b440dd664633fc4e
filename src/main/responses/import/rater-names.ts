/** In a table such as `Rater 1, Score 1, Rater 2, Score 2`, each row says who gave its first and its second score. */
import { profileColumn } from '../../files/tables/column-profile';
import { columnsWithRole, openColumns } from '../../files/tables/roles';
import { lookalikesAmong } from '../../files/tables/spellings';
import { addNote, headerRefusal, rowRefusal, type InputRow, type InputTable } from '../../files/tables/table';
import { hintOfName, positionOfRaterName, positionOfScore, raterAndTraitOf } from './column-names';
import { FAILED_LOOKUP } from './columns';

export interface RaterColumn {
  readonly name: string;
  readonly column: number;
  /** The column that names each row's rater, if there is one. */
  readonly nameColumn?: number;
}

/** The columns of scores that each have a column of names, in the order of their numbers. */
export function pairedColumns(table: InputTable): Required<RaterColumn>[] {
  const open = openColumns(table);
  if (open.some((column) => isForOneOfSeveralTraits(table.columns[column]))) return [];

  const scoreColumns = [...open, ...columnsWithRole(table, 'rater')];
  const pairs = possibleNameColumns(table).flatMap((nameColumn) => {
    const position = positionOfRaterName(table.columns[nameColumn]);
    if (position === undefined) return [];
    const [column, ...others] = scoreColumns.filter(
      (own) => positionOfScore(table.columns[own]) === position,
    );
    if (column === undefined || others.length > 0) return [];
    return [{ position, name: table.plan.columns[column].name, column, nameColumn }];
  });
  const arePairs = pairs.some(({ column, nameColumn }) => holdsRaters(table, nameColumn, column));
  return arePairs ? pairs.sort((a, b) => a.position.localeCompare(b.position, 'en', { numeric: true })) : [];
}

/** The column that names the rater of such columns as `rater1_fluency`. `rater` is their first part. */
export function nameColumnFor(table: InputTable, rater: string, scoreColumn: number): number | undefined {
  const position = positionOfRaterName(rater);
  if (position === undefined) return undefined;
  return possibleNameColumns(table).find(
    (column) =>
      positionOfRaterName(table.columns[column]) === position && holdsRaters(table, column, scoreColumn),
  );
}

function possibleNameColumns(table: InputTable): number[] {
  return [...openColumns(table), ...columnsWithRole(table, 'rater_name')];
}

function isForOneOfSeveralTraits(header: string): boolean {
  const trait = raterAndTraitOf(header)?.trait;
  return trait !== undefined && hintOfName(trait) === 'trait' && positionOfScore(header) === undefined;
}

/** Raters may have numbers for names. Those are told from scores by the header, or by the user. */
function holdsRaters(table: InputTable, nameColumn: number, scoreColumn: number): boolean {
  if (table.fixedRoles.has(nameColumn) || /id|name/i.test(table.columns[nameColumn])) return true;
  const { scores, isEmpty } = profileColumn(table, nameColumn);
  return !isEmpty && scores.length === 0 && !profileColumn(table, scoreColumn).isEmpty;
}

/** Returns a function that says who gave a row's score in one of these columns. Names that differ only in case are one person. */
export function raterNamer(
  table: InputTable,
  raters: readonly RaterColumn[],
): (row: InputRow, rater: RaterColumn) => string {
  const nameColumns = raters.flatMap(({ nameColumn }) => nameColumn ?? []);
  const unpaired = columnsWithRole(table, 'rater_name').find((column) => !nameColumns.includes(column));
  if (unpaired !== undefined) {
    const cause = `no column of scores goes with ${table.plan.columns[unpaired].name}.`;
    throw headerRefusal(
      table,
      `${cause} Name them in pairs, such as Rater 1 and Score 1, and do not list the raters' columns (--raters).`,
    );
  }

  const written = table.rows.flatMap(({ cells }) => nameColumns.map((column) => cells[column]));
  const spellings = new Map<string, string>();
  for (const [first, ...others] of lookalikesAmong(written)) {
    addNote(table, `Read as one rater: ${[first, ...others].join(', ')}.`);
    for (const other of others) spellings.set(other, first);
  }

  function nameIn({ cells }: InputRow, column: number): string {
    const name = cells[column].normalize('NFC');
    return spellings.get(name) ?? name;
  }

  return (row, { name: header, nameColumn }) => {
    if (nameColumn === undefined) return header;
    const name = nameIn(row, nameColumn);
    if (name === '' || name === FAILED_LOOKUP) {
      throw rowRefusal(table, row, `${header} is filled in, but ${table.columns[nameColumn]} names nobody.`);
    }
    const isAlsoOther = raters.some(
      (other) =>
        other.nameColumn !== undefined &&
        other.nameColumn !== nameColumn &&
        row.cells[other.column] !== '' &&
        nameIn(row, other.nameColumn) === name,
    );
    if (isAlsoOther) throw rowRefusal(table, row, `${name} is named as two of this response's raters.`);
    return name;
  };
}
