import type { Command, OptionValues } from 'commander';
import { counted } from '../../../core/report/format';
import { withProject, type Call } from '../../api';
import { tell } from '../../terminal';
import { parseScores } from '../../values';

function signInAsStaff(call: Call, id: string): Promise<void> {
  return call('session.signIn', { id, passphrase: process.env.EARMARK_PASSPHRASE, isTyped: true });
}

function requireScoresOrCode({ scores, code }: OptionValues, command: Command): void {
  if ((scores === undefined) === (code === undefined)) command.error('error: give either --scores or --code');
}

export function adjudicateCommand(round: Command): void {
  round
    .command('adjudicate <project> <response>')
    .description('settle a score')
    .requiredOption('--by <name>', 'a member of staff')
    .option('--scores <trait=score>', 'the ruling', parseScores)
    .option('--code <code>', 'instead: why it cannot be scored')
    .action((folder, id, { by, scores, code }, command: Command) => {
      requireScoresOrCode({ scores, code }, command);
      return withProject(folder, async (call) => {
        await signInAsStaff(call, by);
        await call('responses.rate', { id, purpose: 'adjudication', form: { scores: scores ?? {}, code } });
      });
    });
}

export function lockCommand(round: Command): void {
  round
    .command('lock <project>')
    .description('fix the results; after that only an appeal changes one')
    .action(async (folder) => {
      const locked = await withProject(folder, (call) => call('results.lock', {}));
      tell(`Locked ${counted(locked, 'result')}.`);
    });
}

export function appealCommand(round: Command): void {
  round
    .command('appeal <project> <response>')
    .description('change a locked result')
    .option('--by <name>', "a member of staff; without a staff passphrase, the computer's user unless given")
    .option('--scores <trait=score>', 'the new scores', parseScores)
    .option('--code <code>', 'instead: why it cannot be scored')
    .requiredOption('--reason <text>', 'for the record; the candidate does not see it')
    .action((folder, id, { by, ...appeal }, command: Command) => {
      requireScoresOrCode(appeal, command);
      return withProject(folder, async (call) => {
        if (by !== undefined) await signInAsStaff(call, by);
        await call('results.appeal', { id, ...appeal });
      });
    });
}

export function reportsCommand(round: Command): void {
  round
    .command('reports <project>')
    .description('write a web page with a sheet for each candidate')
    .requiredOption('--out <file>', 'ending in .html')
    .option('--speaker <id>', 'only this one')
    .action(async (folder, options) => {
      const written = await withProject(folder, (call) => call('results.reports', options));
      tell(`Wrote ${counted(written, 'report')}.`);
    });
}
