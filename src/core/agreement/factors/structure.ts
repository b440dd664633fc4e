/** Chooses the variables and the responses for a factor analysis of ratings and features. */
import { correlation, standardDeviation } from '../../summary';
import type { StudyResponse } from '../study';
import { eigenvaluesOf, principalFactors, type FactorSolution } from './principal-factors';

interface CorrelatedVariables {
  readonly variables: readonly string[];
  /** Responses that have every variable. */
  readonly n: number;
  readonly correlations: number[][];
}

interface NoFactors extends Pick<FactorSolution, 'eigenvalues'> {
  readonly reason: string;
}

export type FactorStructure = CorrelatedVariables & (FactorSolution | NoFactors);

type Variables = NonNullable<StudyResponse['variables']>;

// These limits are judgements, not fitted values.
/** A variable that more responses than this lack is left out, so that it does not take them with it. */
const MOST_MISSING_SHARE = 0.3;
const MOST_VARIABLES = 24;
const LEAST_VARIABLES = 3;
const LEAST_RESPONSES = 10;
/** A variable with a smaller standard deviation is constant but for rounding error. */
const LEAST_DEVIATION = 1e-12;

/** Null where there are too few variables or responses. */
export function studyFactorStructure(
  responses: readonly Pick<StudyResponse, 'variables'>[],
): FactorStructure | null {
  const rows = responses.map(({ variables }) => variables).filter((variables) => variables !== undefined);
  const names = commonVariables(rows);
  const complete = rows.filter((row) => names.every((name) => name in row));
  const columns = names
    .map((name) => ({ name, values: Float64Array.from(complete, (row) => row[name]) }))
    .filter(({ values }) => standardDeviation(values) > LEAST_DEVIATION);
  if (columns.length < LEAST_VARIABLES) return null;
  if (complete.length < LEAST_RESPONSES || complete.length <= columns.length) return null;

  const correlations = correlationMatrix(columns.map(({ values }) => values));
  return {
    variables: columns.map(({ name }) => name),
    n: complete.length,
    correlations,
    ...admissibleFactors(correlations),
  };
}

/** A Heywood case most often means too many factors, so fewer are tried. */
function admissibleFactors(correlations: number[][]): FactorSolution | NoFactors {
  for (let count = kaiserFactorCount(correlations); count > 0; count--) {
    const solution = principalFactors(correlations, count);
    if (solution) return solution;
  }
  return {
    eigenvalues: eigenvaluesOf(correlations),
    reason:
      "No factors are given, because they would explain more than all of a variable's variance (a Heywood case). " +
      'There are too few responses, or some variables say almost the same.',
  };
}

/** The variables that most rows have, in order of first appearance. */
function commonVariables(rows: readonly Variables[]): string[] {
  const counts = new Map<string, number>();
  for (const row of rows) {
    for (const name in row) counts.set(name, (counts.get(name) ?? 0) + 1);
  }
  const leastCount = (1 - MOST_MISSING_SHARE) * rows.length;
  const common = [...counts].flatMap(([name, count]) => (count >= leastCount ? [name] : []));
  return common.slice(0, MOST_VARIABLES);
}

function correlationMatrix(columns: readonly Float64Array[]): number[][] {
  const matrix = columns.map(() => columns.map(() => 1));
  for (let first = 0; first < columns.length; first++) {
    for (let second = 0; second < first; second++) {
      const r = correlation(columns[first], columns[second]);
      matrix[first][second] = r;
      matrix[second][first] = r;
    }
  }
  return matrix;
}

/** Kaiser's (1960) rule keeps a factor for each eigenvalue above 1. At least one is kept. */
function kaiserFactorCount(correlations: number[][]): number {
  const large = eigenvaluesOf(correlations).filter((eigenvalue) => eigenvalue > 1);
  return Math.max(1, large.length);
}
