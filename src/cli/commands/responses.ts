import { Argument, type Command } from 'commander';
import { counted } from '../../core/report/format';
import { TABLE_KINDS } from '../../core/table-kinds';
import { withApi, withProject } from '../api';
import { CANDIDATE_OPTION, ENCODING_OPTION, EXAMINER_OPTION, YES_OPTION } from '../options';
import { print, tell } from '../terminal';
import { parseCount, parseNames } from '../values';

/** The rest are in `export responses`. */
const MOST_FAILURES_SHOWN = 10;

export function importCommand(program: Command): void {
  program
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
    .option(...ENCODING_OPTION)
    .option(...YES_OPTION)
    .action(async (folder, paths, { yes: confirmed, ...options }) => {
      const imported = await withApi((call) => call('import.run', { folder, paths, confirmed, ...options }));

      const { added, changed, ratings, prompts, failures } = imported;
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
