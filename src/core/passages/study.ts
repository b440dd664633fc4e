import { speakerBlocks } from '../agreement/estimate';
import { association } from '../agreement/pair';
import { groupBy } from '../collections';
import { memoized } from '../lazy';
import { speakerFolds } from '../learning/folds';
import type { Scale } from '../rating/scale';
import { Refusal } from '../refusal';
import { counted, note, phrase, tableOf, type Block, type Report } from '../report/report';
import type { Products } from '../matrix';
import { MODEL_FORMAT, MODEL_VERSION, type ScoringModel } from '../scoring/model';
import { FOLDS, marginsOf } from '../scoring/training';
import type { Statistic } from '../statistic';
import { mean } from '../summary';
import { DEFAULT_VARIANTS, meanDistance, sentenceKey, type DistanceName, type Selection } from './distances';
import {
  bestOf,
  crossValidatedScores,
  fitCombination,
  goodnessOf,
  honestCurve,
  LEAST_READERS,
  paperCurve,
  reliabilityOf,
  select,
  SHARES,
  type Goodness,
  type Reader,
} from './selection';

export interface SelectionInput {
  readonly readers: readonly (Reader & { readonly fingerprints: readonly string[] })[];
  /** By sentence key. */
  readonly texts: Readonly<Record<string, string>>;
  readonly trait: string;
  readonly scale: Scale;
  readonly language: string;
  /** Of the sentences, for the shorter form. */
  readonly formShare: number;
}

export interface SelectionStudy {
  readonly report: Report;
  readonly table: readonly {
    readonly name: string;
    readonly all: Statistic;
    readonly honest: Statistic;
    readonly paper: Statistic;
  }[];
  readonly model: ScoringModel;
  readonly form: readonly {
    readonly passage: string;
    readonly sentences: readonly string[];
    readonly reliability: number | null;
    readonly wholeReliability: number | null;
  }[];
}

const [D, F0, S, P] = Object.keys(DEFAULT_VARIANTS) as DistanceName[];
const TABLE_1: Readonly<Record<string, DistanceName[]>> = {
  D: [D],
  F0: [F0],
  S: [S],
  'D + F0': [D, F0],
  'D + F0 + S': [D, F0, S],
  'D + F0 + S + P': [D, F0, S, P],
};
const MOST_RANKED = 40;

export async function studySelection(input: SelectionInput, products: Products): Promise<SelectionStudy> {
  const { readers, scale, trait, texts } = input;
  if (readers.length < LEAST_READERS) {
    throw new Refusal(
      `The study needs at least ${LEAST_READERS} rated speakers whose readings have a standard. There are ${readers.length}.`,
    );
  }
  const speakers = readers.map(({ speaker }) => speaker);
  const [folds, blockOf] = [speakerFolds(speakers, FOLDS), speakerBlocks(speakers)];
  const each = (make: (fold: number) => Selection): Selection[] =>
    Array.from({ length: FOLDS }, (_, fold) => make(fold));
  const flattering = select(readers, 'paper');
  const ways = {
    all: each(() => ({})),
    honest: each((fold) =>
      select(
        readers.filter((_, index) => folds[index] !== fold),
        'honest',
      ),
    ),
    paper: each(() => flattering),
  };
  const rOf = (values: readonly (number | undefined)[]): Statistic =>
    association(
      readers.flatMap(({ score, speaker }, index) =>
        values[index] === undefined ? [] : [{ a: score, b: values[index], block: blockOf(speaker) }],
      ),
    ).r;

  const table = [];
  let scores: number[] = [];
  for (const [name, features] of Object.entries(TABLE_1)) {
    // Where selection drops nothing, the three ways are one.
    const scoresWith = memoized((selections: string) =>
      crossValidatedScores({ readers, features, scale, products }, folds, JSON.parse(selections)),
    );
    const scoresBy = (way: keyof typeof ways): Promise<number[]> =>
      scoresWith(JSON.stringify(ways[way], features));
    scores = await scoresBy('honest');
    table.push({
      name,
      all: rOf(await scoresBy('all')),
      honest: rOf(scores),
      paper: rOf(await scoresBy('paper')),
    });
  }
  const best = table[table.length - 1];
  const selection = select(readers, 'honest');
  const { scorer } = await fitCombination(
    { readers, features: [D, F0, S, P], scale, products },
    selection,
    folds,
    [],
  );
  const results = readers.map(({ score }, index) => ({ human: score, machine: scores[index] }));
  const heldOut = Object.fromEntries(
    readers.flatMap(({ fingerprints }, index) =>
      fingerprints.map((fingerprint) => [fingerprint, scores[index]]),
    ),
  );
  const error = Math.sqrt(mean(results.map(({ human, machine }) => (human - machine) ** 2)));
  const card = {
    name: 'Distances from the standard reading',
    language: input.language,
    learner: 'svr',
    featureSet: 'comparison',
    description: `Trained on the ${trait} ratings of ${counted(readers.length, 'speaker')}, from the sentences that measured them best.`,
    results: [
      {
        trait,
        stratum: '',
        responses: readers.length,
        speakers: readers.length,
        r: best.honest.value,
        error,
      },
    ],
  };
  const parts = [{ ...scorer, trait, stratum: '', scale, heldOut, margins: marginsOf(results) }];

  const variants = [
    ...new Set(
      readers.flatMap(({ sentences }) => sentences.flatMap(({ distances }) => Object.keys(distances))),
    ),
  ];
  const ranking = combinedRanking(readers);
  const form = [...groupBy(ranking, ({ passage }) => passage)].map(([passage, own]) => {
    const chosen = bestOf(own, input.formShare).sort((a, b) => a.index - b.index);
    const [reliability, wholeReliability] = [chosen, own].map((sentences) =>
      reliabilityOf(readers, sentences, DEFAULT_VARIANTS[D]),
    );
    return {
      passage,
      sentences: chosen.map((sentence) => texts[sentenceKey(sentence)]),
      reliability,
      wholeReliability,
    };
  });
  const precise = (name: string, hint: string): { name: string; hint: string; format: 'precise' } => ({
    name,
    hint,
    format: 'precise',
  });
  const report: Report = {
    title: `Sentence selection for ${trait}`,
    findings: [
      `All four distances together follow the ratings of ${counted(readers.length, 'speaker')} with r ${phrase(best.honest)} from the best sentences, and ${phrase(best.all)} from all.`,
      ...(ranking.length === 0
        ? [`No sentence has ${LEAST_READERS} readers, so none can be chosen, and all are used.`]
        : []),
    ],
    sections: [
      {
        title: 'Combined distances',
        blocks: [
          tableOf(
            'Correlation with the ratings, by speaker',
            table,
            [
              ['Distances', ({ name }) => name],
              [precise('All sentences', 'SVR with 5-fold cross-validation.'), ({ all }) => all],
              [
                precise('Best sentences', 'The sentences and their share are chosen inside each fold.'),
                ({ honest }) => honest,
              ],
              [
                precise(
                  "The paper's way (inflated)",
                  'The sentences are chosen with all the data, the test folds included.',
                ),
                ({ paper }) => paper,
              ],
            ],
            { note: 'D is duration, F0 pitch, S spectrum and P pauses.' },
          ),
          tableOf('Each variant, over all sentences', variants, [
            ['Variant', (variant) => variant],
            [
              precise(
                'r',
                "The correlation of speakers' mean distances with their ratings. Good is negative.",
              ),
              (variant) => rOf(readers.map(({ sentences }) => meanDistance(sentences, variant))),
            ],
          ]),
        ],
      },
      { title: 'Fewer, better sentences', blocks: ranking.length > 0 ? curves(readers, variants) : [] },
      {
        title: 'Sentences',
        blocks:
          ranking.length > 0
            ? [D, F0, S].map((name) => rankingChart(name, goodnessOf(readers, DEFAULT_VARIANTS[name]), texts))
            : [],
      },
      {
        title: 'A shorter form',
        blocks:
          form.length > 0
            ? [
                tableOf(`The best ${Math.round(100 * input.formShare)}% of each passage`, form, [
                  ['Sentences', ({ sentences }) => sentences.join(' ')],
                  [
                    precise(
                      'Expected reliability',
                      "Cronbach's alpha of the sentences' duration distances, in these readers.",
                    ),
                    ({ reliability }) => reliability,
                  ],
                  [
                    precise('Of the whole passage', 'The same for all its sentences.'),
                    ({ wholeReliability }) => wholeReliability,
                  ],
                ]),
              ]
            : [],
      },
    ].filter(({ blocks }) => blocks.length > 0),
  };
  return {
    report,
    table,
    form,
    model: { format: MODEL_FORMAT, version: MODEL_VERSION, card, scope: 'all', parts, corpus: [], selection },
  };
}

/** By the mean goodness over the three distances. */
function combinedRanking(readers: readonly Reader[]): Goodness[] {
  const all = [D, F0, S].flatMap((name) => goodnessOf(readers, DEFAULT_VARIANTS[name]));
  return [...groupBy(all, sentenceKey).values()]
    .map((own) => ({ ...own[0], shrunk: mean(own.map(({ shrunk }) => shrunk)) }))
    .sort((a, b) => a.shrunk - b.shrunk);
}

function curves(readers: readonly Reader[], variants: readonly string[]): Block[] {
  const pointsOf = (curve: readonly number[]): [number, number][] =>
    curve.map((value, index) => [Math.round(100 * SHARES[index]), value]);
  const chart = (title: string, pattern: RegExp, usual: string): Block => ({
    kind: 'lines',
    title,
    xTitle: 'Best sentences used (%)',
    yTitle: '−r with the ratings',
    series: [
      ...variants
        .filter((variant) => pattern.test(variant))
        .map((variant) => ({
          label: variant.replace(/^\S+ /, ''),
          points: pointsOf(honestCurve(readers, variant)),
        })),
      { label: "paper's way", points: pointsOf(paperCurve(readers, usual)) },
    ],
  });
  return [
    chart('Duration, by unit', /^duration .* norm1.2/, DEFAULT_VARIANTS[D]),
    chart('Duration, by normalisation', /^duration syllable/, DEFAULT_VARIANTS[D]),
    chart('Pitch', /^f0/, DEFAULT_VARIANTS[F0]),
    chart('Spectrum', /^spectrum/, DEFAULT_VARIANTS[S]),
    note(
      "Each reader's sentences are chosen without that reader. The paper's way, shown for the default variant, chooses with everyone and flatters.",
    ),
  ];
}

function rankingChart(
  name: DistanceName,
  ranking: readonly Goodness[],
  texts: SelectionInput['texts'],
): Block {
  const items = ranking.slice(0, MOST_RANKED).map((sentence) => ({
    label: texts[sentenceKey(sentence)],
    figure: { value: sentence.r, interval: sentence.interval },
  }));
  return { kind: 'intervals', title: `Goodness by ${name} (best first)`, reference: 0, items };
}
