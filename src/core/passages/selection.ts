import { groupBy } from '../collections';
import { NORMAL_95 } from '../distributions';
import { speakerFolds } from '../learning/folds';
import type { Scale } from '../rating/scale';
import type { Products } from '../matrix';
import type { RatedExample } from '../scoring/example';
import type { Scorer } from '../scoring/model';
import { FOLDS, prepareTrainer } from '../scoring/training';
import { clamp, correlation, mean, sum } from '../summary';
import {
  comparisonFeatures,
  DEFAULT_VARIANTS,
  meanDistance,
  sentenceKey,
  type DistanceName,
  type Selection,
  type Sentence,
} from './distances';

export interface Reader {
  readonly speaker: string;
  readonly score: number;
  readonly sentences: readonly Sentence[];
}

export interface Goodness extends Pick<Sentence, 'passage' | 'index'> {
  readonly readers: number;
  /** The correlation of its distance with the readers' scores. The most negative is best. */
  readonly r: number;
  readonly interval: readonly [number, number];
  /** Drawn toward the mean of all sentences, the more so the fewer its readers. */
  readonly shrunk: number;
}

export const LEAST_READERS = 10;
export const SHARES = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1];
const SELECTED: readonly DistanceName[] = ['duration_distance', 'f0_distance', 'spectral_distance'];

/** Best first. Sentences with too few readers have none. */
export function goodnessOf(readers: readonly Reader[], variant: string): Goodness[] {
  const readings = readers.flatMap(({ score, sentences }) =>
    sentences.flatMap((sentence) => (variant in sentence.distances ? [{ score, sentence }] : [])),
  );
  const measured = [...groupBy(readings, ({ sentence }) => sentenceKey(sentence)).values()].flatMap((own) => {
    const r =
      own.length < LEAST_READERS
        ? NaN
        : correlation(
            own.map(({ score }) => score),
            own.map(({ sentence }) => sentence.distances[variant]),
          );
    const { passage, index } = own[0].sentence;
    return Number.isFinite(r)
      ? [
          {
            passage,
            index,
            readers: own.length,
            r,
            z: Math.atanh(clamp(r, -0.999, 0.999)),
            noise: 1 / (own.length - 3),
          },
        ]
      : [];
  });
  // Empirical Bayes on Fisher's z: the real differences are what varies beyond the noise.
  const centre = mean(measured.map(({ z }) => z));
  const real = Math.max(1e-4, mean(measured.map(({ z, noise }) => (z - centre) ** 2 - noise)));
  return measured
    .map(({ z, noise, ...sentence }) => ({
      ...sentence,
      interval: [
        Math.tanh(z - NORMAL_95 * Math.sqrt(noise)),
        Math.tanh(z + NORMAL_95 * Math.sqrt(noise)),
      ] as const,
      shrunk: Math.tanh(centre + ((z - centre) * real) / (real + noise)),
    }))
    .sort((a, b) => a.shrunk - b.shrunk);
}

/** The best share of each passage, so that no reader is left with none. */
export function bestOf(ranking: readonly Goodness[], share: number): Goodness[] {
  return [...groupBy(ranking, ({ passage }) => passage).values()].flatMap((own) =>
    own.slice(0, Math.max(1, Math.round(share * own.length))),
  );
}

/** How well readers' mean distances follow their scores, for each share. `rankingFor` says whose ranking a reader gets. */
function curveWith(
  readers: readonly Reader[],
  variant: string,
  rankingFor: (index: number) => readonly Goodness[],
): number[] {
  return SHARES.map((share) => {
    const chosen = new Map<readonly Goodness[], Set<string>>();
    const pairs = readers.flatMap(({ score, sentences }, index) => {
      const ranking = rankingFor(index);
      if (!chosen.has(ranking)) chosen.set(ranking, new Set(bestOf(ranking, share).map(sentenceKey)));
      const distance = meanDistance(sentences, variant, share < 1 ? chosen.get(ranking) : undefined);
      return distance === undefined ? [] : [{ score, distance }];
    });
    return (
      -correlation(
        pairs.map(({ score }) => score),
        pairs.map(({ distance }) => distance),
      ) || 0
    );
  });
}

/** Each reader's sentences are chosen without them. */
export function honestCurve(readers: readonly Reader[], variant: string): number[] {
  const folds = speakerFolds(
    readers.map(({ speaker }) => speaker),
    FOLDS,
    2,
  );
  const rankings = Array.from({ length: FOLDS }, (_, fold) =>
    goodnessOf(
      readers.filter((_, index) => folds[index] !== fold),
      variant,
    ),
  );
  return curveWith(readers, variant, (index) => rankings[folds[index]]);
}

/** As in the paper: the sentences are chosen with the very scores that they are then set against. */
export function paperCurve(readers: readonly Reader[], variant: string): number[] {
  const ranking = goodnessOf(readers, variant).sort((a, b) => a.r - b.r);
  return curveWith(readers, variant, () => ranking);
}

/** A smaller share must gain this much in r, or all sentences are kept. */
const LEAST_GAIN = 0.01;

export function select(readers: readonly Reader[], way: 'honest' | 'paper'): Selection {
  return Object.fromEntries(
    SELECTED.flatMap((name) => {
      const variant = DEFAULT_VARIANTS[name];
      const curve = (way === 'honest' ? honestCurve : paperCurve)(readers, variant);
      const ranking = goodnessOf(readers, variant).sort((a, b) => (way === 'honest' ? 0 : a.r - b.r));
      const best = Math.max(...curve);
      return best > curve[0] + LEAST_GAIN
        ? [[name, bestOf(ranking, SHARES[curve.indexOf(best)]).map(sentenceKey)]]
        : [];
    }),
  );
}

export interface Combination {
  readonly readers: readonly Reader[];
  readonly features: readonly DistanceName[];
  readonly scale: Scale;
  readonly products: Products;
}

/** SVR from readers' mean distances to their scores, trained without one fold. */
export async function fitCombination(
  { readers, features, scale, products }: Combination,
  selection: Selection,
  folds: readonly number[],
  without: readonly number[],
): Promise<{ scorer: Scorer; score(index: number): number }> {
  const examples = readers.map(({ speaker, score, sentences }): RatedExample => ({
    id: speaker,
    speaker,
    fingerprint: speaker,
    taskType: '',
    promptId: '',
    prompt: [],
    words: [],
    sentences,
    features: comparisonFeatures(sentences, selection),
    vectors: { soundProfile: null, wordProfile: null },
    scores: { score },
  }));
  const trainer = await prepareTrainer(
    examples,
    ['score'],
    { learner: 'svr', features, scales: { score: scale } },
    products,
    folds,
  );
  const { scorers, score } = await trainer.fitWithout(without);
  return { scorer: scorers[0], score: (index) => score(examples[index])[0] };
}

/** Each reader's score from a model that, with its selection, was made without their fold. */
export async function crossValidatedScores(
  combination: Combination,
  folds: readonly number[],
  selections: readonly Selection[],
): Promise<number[]> {
  const models = await Promise.all(
    selections.map((selection, fold) => fitCombination(combination, selection, folds, [fold])),
  );
  return folds.map((fold, index) => models[fold].score(index));
}

/** Cronbach's alpha of a set of sentences, from their mean intercorrelation over the readers who read both. */
export function reliabilityOf(
  readers: readonly Reader[],
  form: readonly Pick<Sentence, 'passage' | 'index'>[],
  variant: string,
): number | null {
  const byReader = readers.map(
    ({ sentences }) =>
      new Map(sentences.map((sentence) => [sentenceKey(sentence), sentence.distances[variant]])),
  );
  const keys = form.map(sentenceKey);
  const correlations = keys
    .flatMap((first, order) =>
      keys.slice(0, order).map((second) => {
        const both = byReader.filter((own) => own.get(first) !== undefined && own.get(second) !== undefined);
        return correlation(
          both.map((own) => Number(own.get(first))),
          both.map((own) => Number(own.get(second))),
        );
      }),
    )
    .filter(Number.isFinite);
  const usual = sum(correlations) / correlations.length;
  return correlations.length > 0 ? (keys.length * usual) / (1 + (keys.length - 1) * usual) : null;
}
