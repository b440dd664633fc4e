/** Scores of speechocean762's speakers, each by models that never heard them: `npx tsx bench/scoring.ts [part…]`. */
import { DELIVERY, examplesOf, READ_ALOUD } from '../scripts/lib/built-in-plans';
import { speechocean } from '../scripts/lib/corpora';
import { analysesOf, learnerSamples } from '../scripts/lib/learner-data';
import { groupBy } from '../src/core/collections';
import { comparisonFeatures, DEFAULT_VARIANTS, DISTANCE_NAMES } from '../src/core/passages/distances';
import { crossValidatedScores } from '../src/core/passages/selection';
import { buildModel } from '../src/core/scoring/build';
import { correlation, mean, standardDeviation } from '../src/core/summary';
import { PRODUCTS } from '../src/main/speech/onnx/products';
import { analyzed, earmark, exported, runParts, show } from './lib/run';

await runParts({
  async scores() {
    const samples = await learnerSamples();
    const analyses = await analysesOf(samples);
    const clean = new Map(
      samples.flatMap((sample, index) =>
        sample.isDegraded ? [] : [[sample.id, { ...sample, ...analyses[index] }] as const],
      ),
    );
    const all = [...clean.values()];
    show('Flagged as unscorable, of', all.filter(({ reason }) => reason).length, all.length);
    const words = all.flatMap(
      ({ main, wordScores }) =>
        main?.timeline?.words.map(({ score }, index) => [score ?? 0, wordScores[index]]) ?? [],
    );
    show(
      'Word scores, r',
      Number(
        correlation(
          words.map(([ours]) => ours),
          words.map(([, theirs]) => theirs),
        ),
      ),
    );
    for (const plan of [READ_ALOUD, DELIVERY]) {
      for (const { part, results } of (await buildModel(examplesOf(samples, analyses, plan), plan, PRODUCTS))
        .validations) {
        const own = results.filter(({ example }) => clean.has(example.id));
        const humans = own.map(({ human }) => human);
        show(
          `${part.trait}, r`,
          Number(
            correlation(
              humans,
              own.map(({ machine }) => machine),
            ),
          ),
        );
        for (const column of part.trait === 'total' ? Object.keys(all[0].groups) : []) {
          for (const [group, members] of groupBy(
            own,
            ({ example }) => clean.get(example.id)?.groups[column],
          )) {
            show(
              `  machine minus experts in SDs, ${column} ${group}; responses`,
              mean(members.map(({ machine, human }) => machine - human)) / standardDeviation(humans),
              members.length,
            );
          }
        }
      }
    }
  },

  async passages() {
    const readings = (await speechocean()).filter((_, index) => index % 20 < 3);
    const project = analyzed('passages', readings, 'reference_text');
    earmark('compare', project, '--synthesize');
    const features = new Map((await exported(project, 'features')).map((row) => [row.response_id, row]));
    const compared = readings.filter(({ id }) => DISTANCE_NAMES.every((name) => features.get(id)?.[name]));
    const readers = [...groupBy(compared, ({ speaker }) => speaker)].map(([speaker, own]) => ({
      speaker,
      score: mean(own.map(({ scores }) => scores.total)),
      sentences: own.map(({ id }) => ({
        passage: id,
        index: 0,
        distances: Object.fromEntries(
          DISTANCE_NAMES.map((name) => [DEFAULT_VARIANTS[name], Number(features.get(id)?.[name])]),
        ),
      })),
    }));
    const withExperts = (values: readonly number[]): number =>
      Number(
        correlation(
          values,
          readers.map(({ score }) => score),
        ),
      );
    for (const name of DISTANCE_NAMES)
      show(
        `${name}, r by speaker`,
        withExperts(readers.map(({ sentences }) => comparisonFeatures(sentences)[name])),
      );
    const combination = {
      readers,
      features: DISTANCE_NAMES,
      scale: READ_ALOUD.scales.total,
      products: PRODUCTS,
    };
    const scores = await crossValidatedScores(
      combination,
      readers.map((_, index) => index % 5),
      Array.from({ length: 5 }, () => ({})),
    );
    show('Combined, r by speaker; speakers, readings', withExperts(scores), readers.length, compared.length);
  },
});
