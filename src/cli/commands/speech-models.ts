import type { Command } from 'commander';
import type { OutputOf } from '../../main/app/handlers';
import { withApi } from '../api';
import { megabytes, printLines, tell } from '../terminal';

type ListedModel = OutputOf<'models.list'>['models'][number];

/** One line of a table with fixed columns. */
function describeModel({ name, bytes, installed, licence, summary }: ListedModel): string {
  const size = `${megabytes(bytes)} MB`;
  const state = installed ? 'installed' : '';
  return `${name.padEnd(16)}${size.padStart(7)}  ${state.padEnd(10)} ${licence.padEnd(21)}${summary}`;
}

export function modelsCommand(program: Command): void {
  const command = program.command('models').description('list, fetch, add or remove speech models');

  command.command('list', { isDefault: true }).action(async () => {
    const { folder, models } = await withApi((call) => call('models.list', {}));
    tell(`Models are kept in ${folder}.`);
    await printLines(models.map(describeModel));
  });

  command
    .command('download <name>')
    .description('fetch it, or go on fetching it')
    .action(async (name) => {
      const folder = await withApi((call) => call('models.download', { name }));
      tell(folder);
    });

  command
    .command('add <path...>')
    .description('from files or a folder, with no network')
    .action(async (paths) => {
      const names = await withApi((call) => call('models.add', { paths }));
      tell(`Added files of ${names.join(', ')}.`);
    });

  command.command('remove <name>').action(async (name) => {
    // Typing its name is confirmation enough.
    await withApi((call) => call('models.remove', { name, confirmed: true }));
  });
}
