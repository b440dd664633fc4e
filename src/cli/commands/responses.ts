import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Argument, type Command } from 'commander';
import { Refusal } from '../../core/refusal';
import { counted } from '../../core/report/format';
import { TABLE_KINDS } from '../../core/table-kinds';
import { describePlans } from '../../core/table-plan';
import type { InputOf } from '../../main/app/handlers';
import { DATABASE_FILE } from '../../main/files/project-layout';
import { withApi, withProject, type Call } from '../api';
import { CANDIDATE_OPTION, EXAMINER_OPTION, YES_OPTION } from '../options';
import { addRatingOptions, addTableOptions, tellPlans, withTableChoices } from '../table-options';
import { print, printLines, tell } from '../terminal';
import { parseCount, parseNames, parseScale } from '../values';

/** The rest are in `export responses`. */
const MOST_FAILURES_SHOWN = 10;

export function importCommand(program: Command): void {
  const command = program
    .command('import <project> <input...>')
    .description('add tables, recordings, transcripts or folders to a project, creating it if need be')
    .option('--pattern <pattern>', 'read ids from file names, as in {speaker}_{prompt}')
    .option('--channel <number>', 'the channel that holds the candidate, from 1', parseCount)
    .option('--raters <columns>', 'for ratings with a column for each rater', parseNames)
    .option('--trait <name>', 'what those columns score')
    .option('--transcripts', "also read a folder's transcript files")
    .option('--tier <name>', 'the tier of a TextGrid or ELAN file that holds the transcript')
    .option(...CANDIDATE_OPTION)
    .option(...EXAMINER_OPTION)
    .option('--scale <min:max[:step]>', 'of the ratings, in a project with no rubric', parseScale);
  addRatingOptions(addTableOptions(command))
    .option('--dry-run', 'only print how the tables would be read')
    .option(...YES_OPTION)
    .action(async (folder, paths, { yes: confirmed, dryRun, ...options }) => {
      const input = { paths, ...withTableChoices(options) };
      if (dryRun) return withApi((call) => printImportPlan(call, folder, input));
      const imported = await withApi((call) => call('import.run', { folder, confirmed, ...input }));

      const { added, changed, ratings, prompts, failures, plans } = imported;
      tellPlans(plans);
      for (const { id, reason } of failures.slice(0, MOST_FAILURES_SHOWN)) tell(`${id}: ${reason}`);
      const clauses = [
        `Imported ${counted(added, 'new response')} and ${counted(ratings, 'rating')}`,
        `changed ${counted(changed, 'response')}`,
        `read ${counted(prompts, 'prompt')}`,
        `${failures.length} failed`,
      ];
      tell(`${clauses.join('; ')}.`);
    });
}

/** Here the plan is the command's data. It is printed as far as it goes, even if the import would be refused. */
async function printImportPlan(call: Call, folder: string, input: InputOf<'import.preview'>): Promise<void> {
  if (existsSync(join(folder, DATABASE_FILE))) await call('project.open', { folder });
  const { plans, problem } = await call('import.preview', input);
  await printLines(describePlans(plans));
  if (problem !== null) throw new Refusal(problem);
}

export function exportCommand(program: Command): void {
  program
    .command('export <project>')
    .description('print a table as CSV')
    .addArgument(new Argument('<kind>').choices(TABLE_KINDS))
    .option('--out <file>', 'write a .csv or .xlsx file instead')
    .action(async (folder, kind, { out }) => {
      await withProject(folder, (call) => call('export.table', { kind, out, write: print }));
    });
}

export function removeCommand(program: Command): void {
  program
    .command('remove <project> <response...>')
    .description('take out responses that were imported by mistake, and that nobody has been given')
    .option('--yes', 'confirm it')
    .action(async (folder, ids, { yes: confirmed }) => {
      const { removed, kept } = await withProject(folder, (call) =>
        call('maintenance.removeResponses', { ids, confirmed }),
      );

      if (kept > 0) tell(`${counted(kept, 'response stays', 'responses stay')}, with people's work.`);
      tell(`Removed ${counted(removed, 'response')}.`);
    });
}

export function deleteSpeakerCommand(program: Command): void {
  program
    .command('delete-speaker <project> <speaker>')
    .description("remove a speaker's audio, text and ratings for good, from the backups too")
    .option('--yes', 'confirm it')
    .action(async (folder, speaker, { yes: confirmed }) => {
      const count = await withProject(folder, (call) =>
        call('maintenance.deleteSpeaker', { speaker, confirmed }),
      );

      tell(`Deleted ${counted(count, 'response')}.`);
    });
}
