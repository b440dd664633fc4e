import type { Command } from 'commander';
import { counted } from '../../core/report/format';
import { isFolder, withApi, withProject } from '../api';
import {
  CANDIDATE_OPTION,
  choiceOption,
  ENCODING_OPTION,
  EXAMINER_OPTION,
  JSON_OPTION,
  REPORT_OPTION,
  textSourceOption,
} from '../options';
import { showFindings } from '../reports';
import { addTableOptions, tellPlans, withTableChoices } from '../table-options';
import { tell } from '../terminal';
import { parseNames } from '../values';

// These are written out, because importing the formats' parsers would slow `--help`. A test keeps them in step.
export const FORMAT_CHOICES = [
  'textgrid',
  'textgrid-short',
  'eaf',
  'chat',
  'vtt',
  'srt',
  'txt',
  'lab',
  'trn',
  'stm',
  'ctm',
];
const AGAINST_CHOICES = ['corrected', 'reference', 'annotators'];

export function transcriptsCommand(program: Command): void {
  program
    .command('transcripts <project>')
    .description('write transcripts and alignments for other tools')
    .addOption(
      choiceOption('--format <name>', 'to write', [...FORMAT_CHOICES, 'kaldi']).makeOptionMandatory(),
    )
    .requiredOption('--out <folder>', 'or one file, for trn, stm and ctm')
    .addOption(textSourceOption())
    .option('--ids <ids>', 'only these responses', parseNames)
    .action(async (folder, options) => {
      const { written, untimed, unrecorded } = await withProject(folder, (call) =>
        call('export.transcripts', options),
      );
      const leftOut = untimed > 0 ? ` Left out: ${untimed} with no times.` : '';
      tell(`Wrote ${counted(written, 'transcript')}.${leftOut}`);
      if (unrecorded) tell(`Left out: ${unrecorded} with no recording.`);
    });
}

export function convertCommand(program: Command): void {
  program
    .command('convert <file> <out>')
    .description('turn one transcript file into another format')
    .addOption(choiceOption('--format <name>', 'if the extension does not say', FORMAT_CHOICES))
    .option(...CANDIDATE_OPTION)
    .option(...EXAMINER_OPTION)
    .option(...ENCODING_OPTION)
    .action(async (path, out, options) => {
      await withApi((call) => call('export.convert', { path, out, ...options }));
    });
}

export function werCommand(program: Command): void {
  const definition = program
    .command('wer')
    .description('word errors between two tables, two trn files, or stm and ctm; or within a project')
    .argument('<reference>', 'a file, or a project')
    .argument('[hypothesis]')
    .option('--rival <file>', 'a second hypothesis, to compare with the first')
    .addOption(
      choiceOption('--against <text>', 'in a project: what the recogniser is checked with', AGAINST_CHOICES),
    )
    .option('--ignore-disfluencies', 'leave out fillers, cut-off words and repetitions')
    .option('-F, --fragments', 'as in sclite: a fragment such as wh- matches a word that starts so')
    .option('-D, --optional-words', 'as in sclite: a word in round brackets may be left out')
    .option('--characters', "as sclite's -c NOASCII DH: each Chinese character is a word");
  addTableOptions(definition)
    .option(...JSON_OPTION)
    .option(...REPORT_OPTION)
    .action(async (reference, hypothesis, { ignoreDisfluencies, ...options }, command: Command) => {
      const isProject = hypothesis === undefined;
      if (isProject && !isFolder(reference)) command.error("error: missing required argument 'hypothesis'");
      const input = { ...withTableChoices(options), verbatim: !ignoreDisfluencies };

      await withApi(async (call) => {
        if (isProject) await call('project.open', { folder: reference });
        const ofFiles = isProject ? null : await call('errors.ofFiles', { ...input, reference, hypothesis });
        const { summary, report, leftOut } = ofFiles ?? (await call('errors.ofProject', input));
        tellPlans(ofFiles?.plans ?? []);
        // The report says what was left out, but the JSON has no place for it.
        if (options.json) leftOut.forEach(tell);
        await showFindings(call, options, { data: summary, report });
      });
    });
}
