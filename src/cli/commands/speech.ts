import type { Command } from 'commander';
import { counted } from '../../core/report/report';
import { count, ENCODING, JSON_OUTPUT, names, numberBetween, oneOf, REPORT, share, show } from '../options';
import { print, tell, withApi, withProject } from '../terminal';

const FORMATS = ['textgrid', 'textgrid-short', 'eaf', 'vtt', 'srt', 'txt', 'lab', 'trn', 'stm', 'ctm'];

function withNgramOptions(command: Command): Command {
  return command
    .option('--order <n>', 'of the n-grams; 3 unless given', numberBetween(1, 4, true))
    .addOption(oneOf('--smoothing <name>', 'kneser-ney unless given', ['kneser-ney', 'absolute']))
    .option(
      '--cutoffs <counts>',
      'for each order, drop n-grams seen this often or less, as in 0,0,1',
      (text) => names(text).map(numberBetween(0, Infinity, true)),
    )
    .option(...ENCODING);
}

export function speechCommands(program: Command): void {
  withNgramOptions(
    program
      .command('adapt')
      .description('adapt recognition to a project, and check that it helps')
      .argument('<project>'),
  )
    .addOption(
      oneOf('--method <name>', 'where the text comes from', [
        'supervised',
        'unsupervised',
        'semi',
        'text',
      ]).makeOptionMandatory(),
    )
    .requiredOption('--out <file>', 'the adaptation to write')
    .option('--text <file...>', 'topic text: plain, HTML, or one ARPA model')
    .option('--url <address...>', 'web pages to fetch as topic text')
    .option('--query <words...>', 'searches to send to the wiki; see "earmark queries"')
    .option('--wiki <address>', "a MediaWiki's api.php; the English Wikipedia unless given")
    .option('--contact <address>', 'tells the sites whom to contact')
    .addOption(
      oneOf('--criterion <name>', "for choosing among the recogniser's own texts", [
        'ConfPerWord',
        'ConfPerSec',
      ]),
    )
    .option('--share <share>', 'of those to use, from 0 to 1', share)
    .option('--pieces', 'choose among pieces of 10 to 15 words')
    .option('--per-prompt', 'recognise each response with the text of its own prompt')
    .option('--rounds <n>', 'of re-estimating the phone model', numberBetween(0, 5, true))
    .option(
      '--passes <n>',
      'over the responses in training the adapter; 0 for none',
      numberBetween(0, 10, true),
    )
    .option('--all-conditions', "also run the paper's other conditions")
    .option('--check-minutes <minutes>', 'of audio to check on', numberBetween(0.1))
    .option('--arpa-out <file>', 'also write the language model')
    .option(...JSON_OUTPUT)
    .option(...REPORT)
    .action((folder, options) =>
      withProject(folder, async (call) => {
        const topic = { ...options, files: options.text, addresses: options.url, queries: options.query };
        const { report, ...outcome } = await call('adaptation.run', { ...options, topic, settings: options });
        if (outcome.isRecommended === null) tell(report.findings[0]);
        await show(call, options, outcome, report);
      }),
    );

  program
    .command('queries')
    .description('propose searches for topic text; nothing is sent')
    .argument('<project>')
    .action((folder) =>
      withProject(folder, async (call) =>
        print((await call('adaptation.proposeQueries', {})).map((query) => `${query}\n`).join('')),
      ),
    );

  withNgramOptions(
    program
      .command('ngram')
      .description('build an n-gram model from lines of words, or test one')
      .argument('<file...>', 'text, or one ARPA model'),
  )
    .option('--out <file>', 'write it in ARPA form')
    .option('--test <file>', 'print its perplexity on this text')
    .action((files, options) =>
      withApi(async (call) =>
        print(`${JSON.stringify(await call('adaptation.languageModel', { files, ...options }))}\n`),
      ),
    );

  program
    .command('compare')
    .description("print each utterance's distances from the standard reading, as CSV")
    .argument('<project>')
    .option('--synthesize', 'fetch a voice, if need be, for passages that have no standard')
    .option('--with-frames', "also take the spectral distance over the encoder's frames")
    .action((folder, options) =>
      withProject(folder, async (call) => {
        const { synthesised, lacking } = await call('passages.compare', options);
        if (synthesised > 0) tell(`Synthesised a standard for ${counted(synthesised, 'passage')}.`);
        if (lacking > 0) tell(`Left out: ${counted(lacking, 'passage')} with no standard reading.`);
        await call('export.table', { kind: 'comparisons', write: print });
      }),
    );

  program
    .command('select')
    .description('find the sentences of a passage that measure best')
    .argument('<project>')
    .option('--trait <name>', 'the first unless given')
    .option('--out <file>', 'write the scoring model')
    .option('--form-out <file>', 'write the shorter form as a table of prompts')
    .option('--form-share <share>', 'of the sentences to keep in it', share)
    .option(...JSON_OUTPUT)
    .option(...REPORT)
    .action((folder, options) =>
      withProject(folder, async (call) => {
        await call('passages.compare', {});
        const { report, table } = await call('passages.select', options);
        await show(call, options, { table }, report);
      }),
    );

  program
    .command('transcripts')
    .description('write transcripts and alignments for other tools')
    .argument('<project>')
    .addOption(oneOf('--format <name>', 'to write', [...FORMATS, 'kaldi']).makeOptionMandatory())
    .requiredOption('--out <folder>', 'or one file, for trn, stm and ctm')
    .addOption(
      oneOf('--source <text>', 'the best text, or always the recognised one', ['best', 'recognized']),
    )
    .option('--ids <ids>', 'only these responses', names)
    .action(async (folder, options) => {
      const { written, untimed } = await withProject(folder, (call) => call('export.transcripts', options));
      tell(
        `Wrote ${counted(written, 'transcript')}.${untimed > 0 ? ` Left out: ${untimed} with no times.` : ''}`,
      );
    });

  program
    .command('convert')
    .description('turn one transcript file into another format')
    .argument('<file>')
    .argument('<out>')
    .addOption(oneOf('--format <name>', 'if the extension does not say', FORMATS))
    .option(...ENCODING)
    .action((path, out, options) => withApi((call) => call('export.convert', { path, out, ...options })));

  program
    .command('wordlist')
    .description('set the list behind the features that end in _imported')
    .argument('<project>')
    .argument('<file>', 'a table of words with counts or ranks, or a .txt corpus')
    .option(...ENCODING)
    .action((folder, path, options) =>
      withProject(folder, async (call) =>
        tell(`Read ${counted((await call('scoring.importList', { path, ...options })).words, 'word')}.`),
      ),
    );

  program
    .command('queue')
    .description('give an annotator the responses of which the recogniser is least sure')
    .argument('<project>')
    .argument('<annotator>')
    .argument('<count>', 'of responses', count)
    .action((folder, annotator, count) =>
      withProject(folder, async (call) =>
        tell(`Assigned ${counted(await call('adaptation.queue', { annotator, count }), 'response')}.`),
      ),
    );

  const models = program.command('models').description('list, fetch, add or remove speech models');
  models.command('list', { isDefault: true }).action(() =>
    withApi(async (call) => {
      const { folder, models } = await call('models.list', {});
      tell(`Models are kept in ${folder}.`);
      for (const { name, bytes, installed, licence, summary } of models) {
        await print(
          `${name.padEnd(16)}${`${Math.round(bytes / 1e6)} MB`.padStart(7)}  ${(installed ? 'installed' : '').padEnd(10)} ${licence.padEnd(21)}${summary}\n`,
        );
      }
    }),
  );
  models
    .command('download <name>')
    .description('fetch it, or go on fetching it')
    .action((name) => withApi(async (call) => tell(await call('models.download', { name }))));
  models
    .command('add <path...>')
    .description('from files or a folder, with no network')
    .action((paths) =>
      withApi(async (call) => tell(`Added files of ${(await call('models.add', { paths })).join(', ')}.`)),
    );
  models.command('remove <name>').action((name) => withApi((call) => call('models.remove', { name })));
}
