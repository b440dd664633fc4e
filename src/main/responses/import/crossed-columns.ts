/** A table with a row for each response, and a column for each rater's score on each trait, such as `rater1_fluency`. */
import { groupBy } from '../../../core/collections';
import { profileColumn } from '../../files/tables/column-profile';
import { columnsWithRole, openColumns, takeColumn, undecidedRefusal } from '../../files/tables/roles';
import { columnKey, type InputTable } from '../../files/tables/table';
import { hintOfName, raterAndTraitOf } from './column-names';
import { nameColumnFor, type RaterColumn } from './rater-names';
import { readWideRatings, type TableRatings } from './rating-table';
import type { ImportOptions } from './records';
import { rubricTraitNamed } from './trait-columns';

export interface CrossedTrait {
  readonly trait: string;
  readonly raters: readonly RaterColumn[];
}

/** The traits that several raters have a column for. */
export function crossedTraits(table: InputTable): CrossedTrait[] {
  const stated = columnsWithRole(table, 'trait');
  const columns = [...stated, ...openColumns(table)].sort((a, b) => a - b);
  const crossed = columns.flatMap((column) => {
    const names = raterAndTraitOf(table.columns[column]);
    const isRecord = names && hintOfName(names.trait) === 'record' && !stated.includes(column);
    return names && !isRecord ? [{ ...names, column }] : [];
  });

  const byTrait = [...groupBy(crossed, ({ trait }) => columnKey(trait)).values()];
  return byTrait
    .filter((own) => own.length > 1 && own.some(({ column }) => profileColumn(table, column).holdsScores))
    .map((own) => ({
      trait: own[0].trait,
      raters: own.map(({ rater, column }) => ({
        name: rater,
        column,
        nameColumn: nameColumnFor(table, rater, column),
      })),
    }));
}

/** There is a rating for each cell. Those of one rater for one response are joined when they are stored. */
export function readCrossedRatings(
  table: InputTable,
  traits: readonly CrossedTrait[],
  options: ImportOptions,
): TableRatings {
  const doubtful = traits
    .filter(({ trait }) => hintOfName(trait) === 'either' && !rubricTraitNamed(options.rubric, trait))
    .flatMap(({ raters }) => raters.map(({ column }) => column))
    .filter((column) => !table.fixedRoles.has(column));
  for (const { name, column, nameColumn } of traits.flatMap(({ raters }) => raters)) {
    if (nameColumn !== undefined) takeColumn(table, nameColumn, 'rater_name');
    takeColumn(table, column, 'trait', `scored by ${name}`);
  }
  if (doubtful.length > 0) {
    throw undecidedRefusal(table, doubtful, 'could be a trait, or something else', ['trait', 'ignore']);
  }

  const read = traits.map(({ trait, raters }) => readWideRatings(table, raters, { ...options, trait }));
  return { ratings: read.flatMap(({ ratings }) => ratings), ranges: read.flatMap(({ ranges }) => ranges) };
}
