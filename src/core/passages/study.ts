/** The study behind `earmark select`: which sentences measure readers best, and a scoring model made from them. */
import { FEATURE_STAMP } from '../features/stamp';
import { FOLD_COUNT, speakerFolds } from '../learning/folds';
import type { Products } from '../matrix';
import type { Scale } from '../rating/scale';
import { Refusal } from '../refusal';
import { counted } from '../report/format';
import type { Report } from '../report/report';
import { conformalMargins } from '../scoring/intervals';
import { MODEL_FORMAT, MODEL_VERSION, type ScoringModel } from '../scoring/model';
import { mean } from '../summary';
import { fitCombination } from './combination';
import { LEAST_READERS } from './goodness';
import { selectionReport } from './report';
import { chooseSentences, CROSS_VALIDATED_SELECTION } from './selection';
import type { RatedReader } from './sentences';
import { shortForms, type ShortForm } from './short-form';
import {
  validateCombinations,
  validateVariants,
  type CombinationAccuracy,
  type CombinationValidation,
} from './validation';
import { DISTANCE_NAMES } from './variants';

export interface SelectionInput {
  /** Each with the fingerprints of their responses. */
  readonly readers: readonly (RatedReader & { readonly fingerprints: readonly string[] })[];
  /** By sentence key. */
  readonly texts: Readonly<Record<string, string>>;
  readonly trait: string;
  readonly scale: Scale;
  readonly language: string;
  /** The share of each passage's sentences that its shorter form keeps. */
  readonly formShare: number;
}

export interface SelectionStudy {
  readonly report: Report;
  readonly table: readonly CombinationAccuracy[];
  readonly model: ScoringModel;
  readonly form: readonly ShortForm[];
}

export async function studySelection(input: SelectionInput, products: Products): Promise<SelectionStudy> {
  const { readers, scale, trait, texts, formShare } = input;
  if (readers.length < LEAST_READERS) {
    throw new Refusal(
      `The study needs at least ${LEAST_READERS} rated speakers whose readings have a standard. There are ${readers.length}.`,
    );
  }

  const speakers = readers.map(({ speaker }) => speaker);
  const folds = speakerFolds(speakers, FOLD_COUNT);
  const validation = await validateCombinations({ readers, scale, products }, folds);
  const model = await trainOnAllReaders(input, products, folds, validation);
  const variants = validateVariants(readers);
  const forms = shortForms(readers, formShare, texts);
  const report = selectionReport({ trait, readers, texts, validation, variants, forms, formShare });
  return { report, table: validation.table, form: forms, model };
}

/** The model that is saved. Its margins and its card's figures are those of the cross-validation. */
async function trainOnAllReaders(
  input: SelectionInput,
  products: Products,
  folds: readonly number[],
  { fullModel, heldOutScores }: CombinationValidation,
): Promise<ScoringModel> {
  const { readers, scale, trait } = input;
  const selection = chooseSentences(readers, CROSS_VALIDATED_SELECTION);
  const combination = { readers, features: DISTANCE_NAMES, scale, products };
  const { scorer } = await fitCombination(combination, selection, folds, []);

  const results = readers.map(({ score }, reader) => ({ human: score, machine: heldOutScores[reader] }));
  const rmse = Math.sqrt(mean(results.map(({ human, machine }) => (human - machine) ** 2)));
  const heldOut = scoresByFingerprint(readers, heldOutScores);
  return {
    format: MODEL_FORMAT,
    version: MODEL_VERSION,
    card: modelCard(input, fullModel.honest.value, rmse),
    measuredWith: FEATURE_STAMP,
    source: 'best',
    scope: 'all',
    parts: [{ ...scorer, trait, stratum: '', scale, heldOut, margins: conformalMargins(results) }],
    corpus: [],
    selection,
  };
}

function scoresByFingerprint(
  readers: SelectionInput['readers'],
  scores: readonly number[],
): Record<string, number> {
  const entries = readers.flatMap(({ fingerprints }, reader) =>
    fingerprints.map((fingerprint) => [fingerprint, scores[reader]]),
  );
  return Object.fromEntries(entries);
}

function modelCard(
  { readers, trait, language }: SelectionInput,
  r: number | null,
  rmse: number,
): ScoringModel['card'] {
  return {
    name: 'Distances from the standard reading',
    language,
    learner: 'svr',
    featureSet: 'comparison',
    description: `Trained on the ${trait} ratings of ${counted(readers.length, 'speaker')}, from the sentences that measured them best.`,
    results: [{ trait, stratum: '', responses: readers.length, speakers: readers.length, r, error: rmse }],
  };
}
