import type { Command } from 'commander';
import { counted } from '../../core/report/format';
import { withApi, withProject } from '../api';
import { choiceOption, ENCODING_OPTION, JSON_OPTION, REPORT_OPTION } from '../options';
import { showFindings } from '../reports';
import { printLines, tell } from '../terminal';
import { numberBetween, parseCount, parseNames, parseShare, wholeNumberBetween } from '../values';

const METHOD_CHOICES = ['supervised', 'unsupervised', 'semi', 'text'];
const CRITERION_CHOICES = ['ConfPerWord', 'ConfPerSec'];

function parseCutoffs(text: string): number[] {
  return parseNames(text).map(wholeNumberBetween(0));
}

function addNgramOptions(command: Command): void {
  command
    .option('--order <n>', 'of the n-grams; 3 unless given', wholeNumberBetween(1, 4))
    .addOption(choiceOption('--smoothing <name>', 'kneser-ney unless given', ['kneser-ney', 'absolute']))
    .option(
      '--cutoffs <counts>',
      'for each order, drop n-grams seen this often or less, as in 0,0,1',
      parseCutoffs,
    )
    .option(...ENCODING_OPTION);
}

export function adaptCommand(program: Command): void {
  const command = program
    .command('adapt <project>')
    .description('adapt recognition to a project, and check that it helps');
  addNgramOptions(command);
  command
    .addOption(
      choiceOption('--method <name>', 'where the text comes from', METHOD_CHOICES).makeOptionMandatory(),
    )
    .requiredOption('--out <file>', 'the adaptation to write')
    .option('--text <file...>', 'topic text: plain, HTML, or one ARPA model')
    .option('--url <address...>', 'web pages to fetch as topic text')
    .option('--query <words...>', 'searches to send to the wiki; see "earmark queries"')
    .option('--wiki <address>', "a MediaWiki's api.php; the English Wikipedia unless given")
    .option('--contact <address>', 'tells the sites whom to contact')
    .addOption(
      choiceOption('--criterion <name>', "for choosing among the recogniser's own texts", CRITERION_CHOICES),
    )
    .option('--share <share>', 'of those to use, from 0 to 1', parseShare)
    .option('--pieces', 'choose among pieces of 10 to 15 words')
    .option('--per-prompt', 'recognise each response with the text of its own prompt')
    .option('--rounds <n>', 'of re-estimating the phone model', wholeNumberBetween(0, 5))
    .option(
      '--passes <n>',
      'over the responses in training the adapter; 0 for none',
      wholeNumberBetween(0, 10),
    )
    .option('--all-conditions', "also run the paper's other conditions")
    .option('--check-minutes <minutes>', 'of audio to check on', numberBetween(0.1))
    .option('--arpa-out <file>', 'also write the language model')
    .option(...JSON_OPTION)
    .option(...REPORT_OPTION);

  command.action((folder, options) =>
    withProject(folder, async (call) => {
      // Each of the handler's schemas takes the options that it knows, and ignores the others.
      const topic = { ...options, files: options.text, addresses: options.url, queries: options.query };
      const { report, ...outcome } = await call('adaptation.run', { ...options, topic, settings: options });

      const isUnchecked = outcome.isRecommended === null;
      if (isUnchecked) tell(report.findings[0]);
      // The findings after the first name the sources that gave no text.
      if (options.json) report.findings.slice(1).forEach(tell);
      await showFindings(call, options, { data: outcome, report });
    }),
  );
}

export function queriesCommand(program: Command): void {
  program
    .command('queries <project>')
    .description('propose searches for topic text; nothing is sent')
    .action(async (folder) => {
      const queries = await withProject(folder, (call) => call('adaptation.proposeQueries', {}));
      await printLines(queries);
    });
}

export function ngramCommand(program: Command): void {
  const command = program
    .command('ngram')
    .description('build an n-gram model from lines of words, or test one')
    .argument('<file...>', 'text, or one ARPA model');
  addNgramOptions(command);
  command
    .option('--out <file>', 'write it in ARPA form')
    .option('--test <file>', 'print its perplexity on this text');

  command.action(async (files, options) => {
    const summary = await withApi((call) => call('adaptation.languageModel', { files, ...options }));
    await printLines([JSON.stringify(summary)]);
  });
}

export function queueCommand(program: Command): void {
  program
    .command('queue <project> <annotator>')
    .description('give an annotator the responses of which the recogniser is least sure')
    .argument('<count>', 'of responses', parseCount)
    .action(async (folder, annotator, count) => {
      const assigned = await withProject(folder, (call) => call('adaptation.queue', { annotator, count }));
      tell(`Assigned ${counted(assigned, 'response')}.`);
    });
}
