import type { Command } from 'commander';
import { isFolder, withApi } from '../api';
import { JSON_OPTION, REPORT_OPTION } from '../options';
import { showFindings } from '../reports';
import { addRatingOptions, addTableOptions, tellPlans, withTableChoices } from '../table-options';
import { parseNamedValues, parseNames, parseScale, wholeNumberBetween } from '../values';

export function agreementCommand(program: Command): void {
  const definition = program
    .command('agreement')
    .description('agreement between raters, and of a machine with them')
    .argument('<table>', 'a table of scores, or a project')
    .option('--raters <names>', 'their columns, or their ids in a ratings table', parseNames)
    .option('--trait <name>', 'in a ratings table or a project')
    .option('--machine <name>', "a column, or one of the project's models")
    .option('--rival <name>', 'a second one, to compare with the first')
    .option('--group <columns>', 'for the fairness tables', parseNames)
    .option('--smallest-group <speakers>', 'to report; 5 unless given', wholeNumberBetween(2))
    .option('--scale <min:max[:step]>', 'without it, as the ratings show', parseScale)
    .option('--variables <names>', 'columns or features for the factor analysis', parseNames)
    .option('--prompt <id>', 'in a project, only this prompt')
    .option('--within <column=value>', 'in a project, only this group', parseNamedValues)
    .option('--from <date>', 'in a project, only ratings from this day on')
    .option('--to <date>', 'and up to this day')
    .option('--include-assisted', "take in ratings given in sight of the machine's score")
    .option('--include-targeted', 'take in second ratings that were not drawn at random');
  addRatingOptions(addTableOptions(definition))
    .option(...JSON_OPTION)
    .option(...REPORT_OPTION)
    .action(async (source, { group, within, ...options }, command: Command) => {
      const isProject = isFolder(source);
      const projectFilter = within ?? options.prompt ?? options.from ?? options.to;
      if (projectFilter && !isProject) {
        command.error('error: --prompt, --within, --from and --to filter a project, not a table');
      }
      if (within?.length > 1) command.error('error: --within takes one column and one value');

      await withApi(async (call) => {
        if (isProject) await call('project.open', { folder: source });
        const { agreement, report, workbook, scale, leftOut, filters, plans } = await call(
          'agreement.evaluate',
          {
            ...withTableChoices(options),
            groups: group,
            within: within?.[0],
            table: isProject ? undefined : source,
          },
        );
        tellPlans(plans);
        const data = {
          ...agreement,
          scale,
          leftOut,
          filters,
          date: report.date,
          findings: report.findings,
          plans,
        };
        await showFindings(call, options, { data, report, workbook });
      });
    });
}
