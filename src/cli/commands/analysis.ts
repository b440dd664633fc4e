import type { Command, OptionValues } from 'commander';
import { counted } from '../../core/report/format';
import { LANGUAGE_CODES } from '../../core/text/language';
import type { InputOf, OutputOf } from '../../main/app/handlers';
import { withApi, withProject } from '../api';
import { choiceOption } from '../options';
import { describeCounts, tell } from '../terminal';
import { numberBetween, parseCount, parseShard, wholeNumberBetween } from '../values';

const parsePauseSeconds = numberBetween(0.01, 10);

function tellStatusCounts(counts: OutputOf<'responses.counts'>): void {
  tell(`The project has ${describeCounts(counts)}.`);
}

/** The settings that the options change. The project remembers the others. */
function overridesFrom(options: OptionValues): InputOf<'analysis.run'> {
  const { recognizer, language, beam, cores, silence, longSilence, utteranceBreak } = options;
  const givenPauses = Object.entries({ silence, longSilence, utteranceBreak }).filter(
    ([, seconds]) => seconds !== undefined,
  );
  // Commander gives `false` for --no-adaptation.
  const adaptation = options.adaptation === false ? null : options.adaptation;
  return { recognizer, language, beam, cores, adaptation, pauses: Object.fromEntries(givenPauses) };
}

export function analyzeCommand(program: Command): void {
  program
    .command('analyze <project>')
    .description('transcribe, align and measure whatever is new or stale')
    .option('--recognizer <name>', 'a model from "earmark models", or the folder of a sherpa-onnx model')
    .addOption(choiceOption('--language <code>', 'of the responses', LANGUAGE_CODES))
    .option('--beam <width>', '1 is fastest; wider makes fewer errors', wholeNumberBetween(1, 16))
    .option('--adaptation <file>', 'from "earmark adapt"')
    .option('--no-adaptation', 'switch it off')
    .option('--silence <seconds>', 'the shortest silence', parsePauseSeconds)
    .option('--long-silence <seconds>', 'the shortest long silence', parsePauseSeconds)
    .option('--utterance-break <seconds>', 'the silence that ends an utterance', parsePauseSeconds)
    .option('--cores <number>', 'use no more than these', parseCount)
    .option(
      '--shard <i/n>',
      'analyse one share into the file named by --out, for "earmark merge"',
      parseShard,
    )
    .option('--out <file>', "a shard's file")
    .action(async (folder, options, command: Command) => {
      const { shard, out } = options;
      if (Boolean(shard) !== Boolean(out)) command.error('error: --shard and --out go together');
      const overrides = overridesFrom(options);

      if (shard) {
        const { analysed } = await withApi((call) =>
          call('analysis.shard', { ...overrides, ...shard, folder, out }),
        );
        tell(`Analysed ${counted(analysed, 'response')} into ${out}.`);
      } else {
        // The command is there to analyse what is stale, so typing it is confirmation enough.
        const { analysed, counts } = await withProject(folder, (call) =>
          call('analysis.run', { ...overrides, confirmed: true }),
        );
        tell(`Analysed ${counted(analysed, 'response')}.`);
        tellStatusCounts(counts);
      }
    });
}

export function mergeCommand(program: Command): void {
  program
    .command('merge <project> <shard...>')
    .description('take in the results of "analyze --shard"')
    .option('--yes', 'confirm it, where their settings would put newer analyses out of use')
    .action(async (folder, paths, { yes: confirmed }) => {
      const { merged, outdated, counts } = await withProject(folder, (call) =>
        call('analysis.merge', { paths, confirmed }),
      );
      tell(`Merged ${counted(merged, 'analysis', 'analyses')}; ${outdated} no longer fit their responses.`);
      tellStatusCounts(counts);
    });
}
