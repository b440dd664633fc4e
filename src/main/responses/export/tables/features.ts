import { chunked } from '../../../../core/collections';
import { FEATURES, MEASURED_FEATURES } from '../../../../core/features/catalogue';
import { crossFittedFeatures } from '../../../../core/features/cross-fitting';
import { FOLD_COUNT, speakerFolds } from '../../../../core/learning/folds';
import type { ScoringExample } from '../../../../core/scoring/example';
import type { TranscriptSource } from '../../../../core/scoring/example';
import type { Operation } from '../../../app/operation';
import type { RowBatches } from '../../../files/tables/write';
import { exampleReader } from '../../../scoring/examples';
import { responsePages } from '../../sql/summaries';

/** Rows of features are wide, so they are written a few at a time. */
const ROWS_AT_ONCE = 200;

/** A row for each response. That of a response without a current analysis is blank. */
export async function* featureValuesTable(operation: Operation, source: TranscriptSource): RowBatches {
  const { responseIds, examples } = await readAllExamples(operation, source);
  addCorpusFeatures(examples);
  const featuresById = new Map(examples.map(({ id, features }) => [id, features]));
  const names = featureColumns(examples);

  yield [['response_id', ...names]];
  for (const ids of chunked(responseIds, ROWS_AT_ONCE)) {
    yield ids.map((id) => {
      const features = featuresById.get(id);
      return [id, ...names.map((name) => features?.[name] ?? null)];
    });
  }
}

export async function* featureCatalogueTable(): RowBatches {
  yield [['feature', 'construct', 'label', 'definition', 'unit', 'direction']];
  yield Object.entries(FEATURES).map(([name, feature]) => {
    const { construct, label, definition, unit, direction } = feature;
    return [name, construct, label, definition, unit, direction];
  });
}

async function readAllExamples(
  operation: Operation,
  source: TranscriptSource,
): Promise<{ responseIds: string[]; examples: ScoringExample[] }> {
  const withVectors = false;
  const readExamples = await exampleReader(operation, source, withVectors);

  const responseIds: string[] = [];
  const examples: ScoringExample[] = [];
  for await (const page of responsePages(operation.project.db)) {
    const analysed = await readExamples(page);
    responseIds.push(...page.map(({ id }) => id));
    examples.push(...analysed);
  }
  return { responseIds, examples };
}

/** Some features compare a response with others. As in training, those others are the speakers outside its fold. */
function addCorpusFeatures(examples: readonly ScoringExample[]): void {
  const spoken = examples.filter(({ words }) => words.length > 0);
  const speakers = spoken.map(({ speaker }) => speaker);
  const corpusFeatures = crossFittedFeatures(spoken, speakerFolds(speakers, FOLD_COUNT));
  for (const [index, { features }] of spoken.entries()) Object.assign(features, corpusFeatures[index]);
}

/** The features of an imported word list get columns only in a project that has one. */
function featureColumns(examples: readonly ScoringExample[]): string[] {
  const isPresent = (name: string): boolean => examples.some(({ features }) => name in features);
  return Object.keys(MEASURED_FEATURES).filter((name) => !name.endsWith('_imported') || isPresent(name));
}
