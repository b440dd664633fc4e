import type { Command, OptionValues } from 'commander';
import { counted } from '../../../core/report/format';
import { newReport, tableOf, type Report } from '../../../core/report/report';
import { reportText } from '../../../core/report/terminal';
import { withProject, type Call } from '../../api';
import { describeCounts, print, tell } from '../../terminal';
import { parseCount, parseNames, parseShare } from '../../values';

/** Makes the kind of assignment that the options ask for, and returns the number of ratings asked for. */
function assign(call: Call, { thirds, targeted, awayFrom, ...plan }: OptionValues): Promise<number> {
  if (thirds) return call('round.assignThirds', {});
  if (targeted !== undefined) return call('round.assignTargeted', { share: targeted });
  if (awayFrom) return call('round.reassign', { from: awayFrom, to: plan.raters });
  return call('round.assign', plan);
}

export function assignCommand(round: Command): void {
  round
    .command('assign <project>')
    .description('ask for the ratings that are lacking')
    .option('--ratings <n>', 'of each response; 2 unless given', parseCount)
    .option('--extra-share <share>', 'of responses that get one more, at random', parseShare)
    .option('--raters <names>', 'all unless given', parseNames)
    .option('--by-speaker', "one rating over all of a speaker's responses")
    .option(
      '--targeted <share>',
      'instead: second ratings where the machine is unsure or disagrees',
      parseShare,
    )
    .option('--thirds', 'instead: third ratings for discrepancies')
    .option('--away-from <rater>', "instead: hand this rater's open work to the others")
    .action(async (folder, options) => {
      const assigned = await withProject(folder, (call) => assign(call, options));
      tell(`Assigned ${counted(assigned, 'rating')}.`);
    });
}

export function withdrawCommand(round: Command): void {
  round
    .command('withdraw <project> [response...]')
    .description('cancel open work, so that results are settled on the ratings that they have')
    .option('--from <person>', "only this person's")
    .option('--vacant', 'only the work that waits for a rater')
    .option('--all', "everybody's")
    .action(
      async (folder, responses: string[], { from: person, vacant: vacantOnly, all }, command: Command) => {
        const ids = responses.length > 0 ? responses : undefined;
        if (!(ids ?? person ?? vacantOnly ?? all)) {
          command.error('error: name some responses, or add --from, --vacant or --all');
        }

        const withdrawn = await withProject(folder, (call) =>
          call('round.withdraw', { ids, person, vacantOnly }),
        );
        tell(`Withdrew ${counted(withdrawn, 'assignment')}.`);
      },
    );
}

async function progressReport(call: Call): Promise<Report> {
  const raters = await call('round.raters', {});
  const { counts, disputed, flags, cautions } = await call('results.overview', {});

  const people = tableOf('People', raters, [
    ['Name', ({ id }) => id],
    ['Role', ({ role }) => role],
    ['Rated', ({ done }) => done],
    ['Open', ({ open }) => open],
    ['Calibration', ({ calibrationStatus }) => calibrationStatus.calibration],
    [{ name: 'Checks', format: 'share' }, ({ checks }) => checks.accuracy],
  ]);
  const toSettle = tableOf('To settle', disputed, [
    ['Response', ({ id }) => id],
    ['Why', ({ why }) => why],
  ]);
  const flagged = tableOf('Flags', flags, [
    ['Response', ({ id }) => id],
    ['Rater', ({ rater }) => rater],
    ['Comment', ({ comment }) => comment],
  ]);
  return newReport({
    title: 'The round',
    scope: [],
    findings: [describeCounts(counts), ...cautions],
    sections: [
      { title: 'Progress', blocks: flags.length > 0 ? [people, toSettle, flagged] : [people, toSettle] },
    ],
  });
}

export function statusCommand(round: Command): void {
  round
    .command('status <project>')
    .description("each rater's progress, and what needs adjudication")
    .action(async (folder) => {
      const report = await withProject(folder, progressReport);
      await print(reportText(report));
    });
}
