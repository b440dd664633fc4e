/** The options that state how a table is to be read, and the printing of how it was. */
import { InvalidArgumentError, type Command, type OptionValues } from 'commander';
import { DATE_ORDERS, DECIMAL_MARKS, describePlans, type TablePlan } from '../core/table-plan';
import type { TableChoices } from '../main/files/tables/choices';
import { choiceOption, ENCODING_OPTION } from './options';
import { tell } from './terminal';
import { parseNames, type NamedValue } from './values';

/** A role has no comma or equals sign in it, but a header may. */
const COLUMN_AND_ROLE = /\s*(.+?)\s*=\s*([a-z_]+)\s*(?:,|$)/gy;

function parseColumnRoles(text: string, earlier: NamedValue[] = []): NamedValue[] {
  const matches = [...text.matchAll(COLUMN_AND_ROLE)];
  if (matches.length === 0 || matches.map(([whole]) => whole).join('') !== text) {
    throw new InvalidArgumentError('Write NAME=ROLE, as in clip=response_id or minutes=ignore.');
  }
  return [...earlier, ...matches.map(([, name, role]): NamedValue => [name, role])];
}

/** A sheet's name may hold a comma, so several are given by repeating the option. */
function addSheet(name: string, earlier: string[] = []): string[] {
  return [...earlier, name];
}

/** For every command that reads a table. */
export function addTableOptions(command: Command): Command {
  return command
    .option('--sheet <name>', 'read only this sheet of a workbook; repeat it for more', addSheet)
    .option(
      '--column <name=role>',
      'what a column is, as in clip=response_id or minutes=ignore',
      parseColumnRoles,
    )
    .option(...ENCODING_OPTION);
}

export function addNumberOptions(command: Command): Command {
  return command.addOption(
    choiceOption('--decimal <mark>', 'where 1,200 or 1.200 is ambiguous', DECIMAL_MARKS),
  );
}

export function addRatingOptions(command: Command): Command {
  return addNumberOptions(command)
    .option('--levels <words>', 'words that stand for the scores 1, 2 and so on', parseNames)
    .option('--not-scored <values>', 'values that mean "not scored", such as 99', parseNames)
    .addOption(choiceOption('--dates <order>', 'where 03/04/2027 is ambiguous', DATE_ORDERS));
}

/** The options, with those on tables under the names that the handlers take. */
export function withTableChoices({ sheet, column, ...options }: OptionValues): TableChoices & OptionValues {
  return { ...options, sheets: sheet, columns: column };
}

/** On stderr, so that it never mixes with the data. */
export function tellPlans(plans: readonly TablePlan[]): void {
  for (const line of describePlans(plans)) tell(line);
}
