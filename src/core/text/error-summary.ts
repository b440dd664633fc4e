import { jackknife, type JackknifeRow } from '../agreement/jackknife';
import { defined, undefinedBecause, type Statistic } from '../statistic';
import { balancedAccuracy, wordErrorRate, type ErrorCounts } from './word-errors';

export interface ErrorSummary extends ErrorCounts {
  readonly wer: Statistic;
  readonly balancedAccuracy: Statistic;
}

/** How many errors two hypotheses make on one response. */
export interface ErrorsBeforeAndAfter extends JackknifeRow {
  readonly before: number;
  readonly after: number;
}

type ErrorRow = ErrorCounts & JackknifeRow;
type ErrorSums = Record<keyof ErrorCounts, number>;

/** The rates of the pooled counts, so that a long response weighs more than a short one, with 95% intervals. */
export function summarizeErrors(rows: readonly ErrorRow[]): ErrorSummary {
  const totals = emptyErrorSums();
  for (const row of rows) addErrors(totals, row);

  const rates = jackknife(rows, {
    emptySums: emptyErrorSums,
    add: addErrors,
    statistics: (sums) => ({ wer: wordErrorRate(sums), balancedAccuracy: balancedAccuracy(sums) }),
    range: { wer: 'rate', balancedAccuracy: 'share' },
  });
  return { ...totals, ...rates };
}

/** The relative reduction in errors on the same words, 1 − Σ after / Σ before, with its 95% interval. */
export function errorReduction(rows: readonly ErrorsBeforeAndAfter[]): Statistic {
  const { reduction } = jackknife(rows, {
    emptySums: () => ({ before: 0, after: 0 }),
    add(sums, row) {
      sums.before += row.before;
      sums.after += row.after;
    },
    statistics: ({ before, after }) => ({
      reduction:
        before > 0 ? defined(1 - after / before) : undefinedBecause('There were no errors to begin with.'),
    }),
    range: 'reduction',
  });
  return reduction;
}

function emptyErrorSums(): ErrorSums {
  return { words: 0, correct: 0, substitutions: 0, deletions: 0, insertions: 0 };
}

function addErrors(sums: ErrorSums, counts: ErrorRow): void {
  sums.words += counts.words;
  sums.correct += counts.correct;
  sums.substitutions += counts.substitutions;
  sums.deletions += counts.deletions;
  sums.insertions += counts.insertions;
}
