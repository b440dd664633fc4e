/** Combines readers' mean distances into a score by support vector regression, as in the paper's section 4.4. */
import { FEATURE_STAMP } from '../features/stamp';
import type { Products } from '../matrix';
import type { Scale } from '../rating/scale';
import type { RatedExample } from '../scoring/example';
import type { TraitScorer } from '../scoring/model';
import { prepareTrainer } from '../scoring/training';
import { comparisonFeatures, type RatedReader, type SentenceSelection } from './sentences';
import type { DistanceName } from './variants';

export interface DistanceCombination {
  readonly readers: readonly RatedReader[];
  readonly features: readonly DistanceName[];
  readonly scale: Scale;
  readonly products: Products;
}

interface CombinationFit {
  readonly scorer: TraitScorer;
  /** The machine score of one of the readers, by their position. */
  scoreOf(reader: number): number;
}

/** The trainer takes several traits by name. Here there is one. */
const TRAIT = 'score';

/** Trains on the readers who are not in the held-out folds. `folds` holds each reader's fold. */
export async function fitCombination(
  { readers, features, scale, products }: DistanceCombination,
  selection: SentenceSelection,
  folds: readonly number[],
  heldOutFolds: readonly number[],
): Promise<CombinationFit> {
  const examples = readers.map((reader) => exampleOf(reader, selection));
  const trainer = await prepareTrainer(
    examples,
    [TRAIT],
    { learner: 'svr', features, scales: { [TRAIT]: scale } },
    products,
    folds,
  );
  const { scorers, score } = await trainer.fitWithout(heldOutFolds);
  return { scorer: scorers[0], scoreOf: (reader) => score(examples[reader])[0] };
}

/** Each reader's score from a model that was trained without their fold. There is a selection for each fold. */
export async function crossValidatedScores(
  combination: DistanceCombination,
  folds: readonly number[],
  selections: readonly SentenceSelection[],
): Promise<number[]> {
  const fits = await Promise.all(
    selections.map((selection, fold) => fitCombination(combination, selection, folds, [fold])),
  );
  return folds.map((fold, reader) => fits[fold].scoreOf(reader));
}

/** All of a reader's readings count as one example, with nothing but distances. */
function exampleOf({ speaker, score, sentences }: RatedReader, selection: SentenceSelection): RatedExample {
  return {
    id: speaker,
    speaker,
    fingerprint: speaker,
    taskType: '',
    promptId: '',
    prompt: [],
    words: [],
    sentences,
    features: comparisonFeatures(sentences, selection),
    measuredWith: FEATURE_STAMP,
    vectors: { soundProfile: null, wordProfile: null },
    scores: { [TRAIT]: score },
  };
}
