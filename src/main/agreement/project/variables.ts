import type { FeatureValues } from '../../../core/features/feature';
import { compareTranscripts } from '../../../core/text/transcript-comparison';
import { balancedAccuracy, countErrors } from '../../../core/text/word-errors';
import { measurementsOf } from '../../analysis/sql/analyses';
import type { Database } from '../../database/database';
import { responsePages, type ResponseSummary } from '../../responses/sql/summaries';
import { ratingVariableName } from '../options';
import type { SelectedResponse } from './ratings';

type Variables = Record<string, number>;

/** Length, fluency, pronunciation and vocabulary, for a user who names no features. */
const DEFAULT_FEATURES = ['numwds', 'types', 'wpsec', 'silpwd', 'silmean', 'dpsec', 'gop', 'aFreq'];

/** The factor analysis takes only the first so many responses. A judgement: more would cost time and add little. */
const MOST_RESPONSES = 5000;
const RATINGS_PER_RESPONSE = 2;

/**
 * By response key, what the factor analysis relates: the first selected ratings of every trait, some features, and the recogniser's
 * accuracy where there is a corrected transcript to check it with. `responses` are in order of import.
 */
export async function factorVariables(
  db: Database,
  traits: readonly string[],
  responses: readonly SelectedResponse[],
  featureNames: readonly string[] = DEFAULT_FEATURES,
): Promise<Map<number, Variables>> {
  const sample = responses.slice(0, MOST_RESPONSES);
  const keys = sample.map(({ outline }) => outline.key);
  const measured = await measuredVariables(db, keys, featureNames);

  const variables = new Map<number, Variables>();
  for (const response of sample) {
    const { key } = response.outline;
    variables.set(key, { ...ratingVariables(traits, response), ...measured.get(key) });
  }
  return variables;
}

function ratingVariables(traits: readonly string[], { allScores }: SelectedResponse): Variables {
  const ratings = allScores.slice(0, RATINGS_PER_RESPONSE);
  const variables: Variables = {};
  for (const trait of traits) {
    for (const [position, scores] of ratings.entries()) {
      if (trait in scores) variables[ratingVariableName(trait, position)] = scores[trait];
    }
  }
  return variables;
}

async function measuredVariables(
  db: Database,
  responseKeys: readonly number[],
  featureNames: readonly string[],
): Promise<Map<number, Variables>> {
  const wanted = new Set(responseKeys);
  const lastKey = responseKeys[responseKeys.length - 1];
  const variables = new Map<number, Variables>();
  for await (const page of responsePages(db)) {
    const analyzed = page.filter(({ key, status }) => wanted.has(key) && status === 'analyzed');
    const analysisKeys = analyzed.map(({ analysis_key }) => analysis_key);
    const measurements = await measurementsOf(db, analysisKeys, { source: 'best', withEmbedding: false });
    for (const response of analyzed) {
      const features = measurements.get(response.analysis_key)?.features ?? {};
      variables.set(response.key, responseVariables(response, features, featureNames));
    }
    if (page[page.length - 1].key >= lastKey) break;
  }
  return variables;
}

function responseVariables(
  response: ResponseSummary,
  features: FeatureValues,
  featureNames: readonly string[],
): Variables {
  const variables: Variables = {};
  for (const name of featureNames) {
    const value = features[name];
    if (typeof value === 'number') variables[name] = value;
  }
  const accuracy = recognitionAccuracy(response);
  if (accuracy !== null) variables['recognition accuracy'] = accuracy;
  return variables;
}

function recognitionAccuracy({ corrected, recognized }: ResponseSummary): number | null {
  if (corrected === null || recognized === null) return null;
  const errors = countErrors(compareTranscripts(corrected, recognized));
  return balancedAccuracy(errors).value;
}
