import type { Command } from 'commander';
import { Refusal } from '../../core/refusal';
import { reportText } from '../../core/report/terminal';
import { withApi, withProject } from '../api';
import { print, printLines, tell } from '../terminal';

export function demoCommand(program: Command): void {
  program
    .command('demo <folder>')
    .description('make the demo project, analyse it, and print its scores and agreement')
    .action((folder) =>
      withApi(async (call) => {
        await call('project.demo', { folder });
        const state = await call('session.state', {});
        tell(String(state?.notice));

        await call('analysis.run', { score: true, confirmed: true });
        await call('export.table', { kind: 'scores', write: print });

        const { report } = await call('agreement.evaluate', { trait: 'fluency' });
        const summary = { ...report, sections: report.sections.slice(0, 1) };
        await print(`\n${reportText(summary)}`);
      }),
    );
}

export function checkCommand(program: Command): void {
  program
    .command('check <project>')
    .description('look for damage to the database, the backups and the recordings')
    .action(async (folder) => {
      const faults = await withProject(folder, (call) => call('maintenance.check', {}));
      if (faults.length > 0) throw new Refusal(faults.join('\n'));
      tell('The project is sound.');
    });
}

export function backupCommand(program: Command): void {
  program
    .command('backup <project>')
    .description('make a backup now, and list them all')
    .action((folder) =>
      withProject(folder, async (call) => {
        await call('maintenance.backUp', {});
        const names = await call('maintenance.backups', {});
        await printLines(names);
      }),
    );
}

export function restoreCommand(program: Command): void {
  program
    .command('restore <project> [backup]')
    .description('go back to a backup, by default the last regular one; locks, appeals and deletions stay')
    .option('--yes', "confirm it, where people's ratings or transcripts would be set aside")
    .action(async (folder, name, { yes: confirmed }) => {
      const restored = await withApi((call) => call('maintenance.restore', { folder, name, confirmed }));
      tell(`Restored ${restored}.`);
    });
}
