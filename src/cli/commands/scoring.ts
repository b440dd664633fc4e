import type { Command } from 'commander';
import { counted } from '../../core/report/format';
import { withProject } from '../api';
import { choiceOption, JSON_OPTION, REPORT_OPTION, textSourceOption } from '../options';
import { showFindings } from '../reports';
import { addNumberOptions, addTableOptions, tellPlans, withTableChoices } from '../table-options';
import { tell } from '../terminal';

// These are written out, because importing the learners and features would slow `--help`. A test keeps them in step.
export const LEARNER_CHOICES = ['linear', 'nonnegative', 'ridge', 'svr', 'tree'];
export const FEATURE_SET_CHOICES = ['standard', 'toefl', 'base', 'base+ttr', 'base+vocabulary', 'all'];
const SCOPE_CHOICES = ['all', 'task', 'prompt'];

function addTrainingOptions(command: Command): void {
  command
    .addOption(choiceOption('--learner <name>', 'ridge unless given', LEARNER_CHOICES))
    .addOption(choiceOption('--features <set>', 'standard unless given', FEATURE_SET_CHOICES))
    .addOption(
      choiceOption(
        '--per <scope>',
        'one model for all responses, or one for each task type or prompt',
        SCOPE_CHOICES,
      ),
    )
    .addOption(textSourceOption())
    .option('--trait <name>', 'only this trait')
    .option(...REPORT_OPTION);
}

export function trainCommand(program: Command): void {
  const command = program
    .command('train <project>')
    .description("fit a scoring model to the project's ratings")
    .requiredOption('--out <file>', 'the model file to write');
  addTrainingOptions(command);
  command.option(...JSON_OPTION);

  command.action((folder, options) =>
    withProject(folder, async (call) => {
      const { accuracies, report } = await call('scoring.train', options);
      await showFindings(call, options, { data: { results: accuracies }, report });
    }),
  );
}

export function studyCommand(program: Command): void {
  const command = program
    .command('study <project>')
    .description('compare features and feature sets, and draw a learning curve');
  addTrainingOptions(command);

  command.action((folder, options) =>
    withProject(folder, async (call) => {
      const report = await call('scoring.study', options);
      await showFindings(call, options, { data: null, report });
    }),
  );
}

export function scoreCommand(program: Command): void {
  program
    .command('score <project>')
    .description('store machine scores')
    .option('--model <file>', 'from "earmark train"; without it, the built-in model that fits each task')
    .action(async (folder, { model: path }) => {
      const { scored, flagged, leftOut } = await withProject(folder, (call) =>
        call('scoring.score', { path }),
      );
      tell(
        `Scored ${counted(scored, 'response')}; ${flagged} flagged for a person to look at (see "export score-details").`,
      );
      for (const { count, reason } of leftOut) tell(`${count} not scored. ${reason}`);
    });
}

export function wordlistCommand(program: Command): void {
  const command = program
    .command('wordlist <project>')
    .description('set the list behind the features that end in _imported')
    .argument('<file>', 'a table of words with counts or ranks, or a .txt corpus');
  addNumberOptions(addTableOptions(command)).action(async (folder, path, options) => {
    const input = { path, ...withTableChoices(options) };
    const { words, plans } = await withProject(folder, (call) => call('scoring.importList', input));
    tellPlans(plans);
    tell(`Read ${counted(words, 'word')}.`);
  });
}
