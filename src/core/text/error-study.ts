import { association } from '../agreement/pair';
import { counted, formatStatistic } from '../report/format';
import { newReport, note, type Report, type ReportBlock, type ReportSection } from '../report/report';
import type { Statistic } from '../statistic';
import { errorReduction, summarizeErrors, type ErrorSummary } from './error-summary';
import { confusionTable, errorBreakdown, errorTable } from './error-tables';
import {
  tallyErrors,
  type ErrorCountingOptions,
  type ResponseErrors,
  type TranscriptPair,
} from './error-tally';
import { balancedAccuracy, totalErrors } from './word-errors';

export interface WordErrorInput extends ErrorCountingOptions {
  readonly title: string;
  /** Sentences that say which texts were compared. */
  readonly scope: readonly string[];
  readonly items: readonly TranscriptPair[];
  /** A sentence for each kind of response that could not be compared. */
  readonly leftOut: readonly string[];
}

export interface WordErrorStudy {
  readonly summary: ErrorSummary;
  readonly leftOut: readonly string[];
  readonly report: Report;
}

/** One response's errors under each of two hypotheses. */
interface HypothesisComparison {
  readonly first: ResponseErrors;
  readonly second: ResponseErrors;
}

/** Any two points lie on a line, so their correlation says nothing. */
const FEWEST_SCORES_TO_CORRELATE = 3;

/** How many errors the hypotheses have, where they are, and which words are confused. */
export function studyErrors(input: WordErrorInput): WordErrorStudy {
  const { title, items, leftOut } = input;
  const { responses, confusions } = tallyErrors(items, input);
  const summary = summarizeErrors(responses);
  const comparisons = hypothesisComparisons(responses);

  const findings = [overallFinding(summary), comparisonFinding(comparisons), scoreFinding(responses)].filter(
    (finding) => finding !== null,
  );

  const sections = [
    sectionOf('Overall', [
      errorTable('All', [{ label: 'All', members: responses }]),
      comparisonTable(comparisons),
      ...leftOut.map(note),
    ]),
    sectionOf('Where the errors are', groupBreakdowns(responses)),
    sectionOf('Confusions', [confusionTable(confusions)]),
    { ...sectionOf('Each speaker and response', individualBreakdowns(responses)), isFolded: true },
  ];

  const scope = [...input.scope, ...describeCounting(input)];
  return { summary, leftOut, report: newReport({ title, scope, findings, sections }) };
}

function describeCounting({
  verbatim,
  fragments,
  optionalWords,
  characters,
}: ErrorCountingOptions): string[] {
  const sentences = verbatim ? [] : ['Fillers, cut-off words and repetitions are left out.'];
  if (fragments) sentences.push('A fragment matches a word that starts with it.');
  if (optionalWords) sentences.push('A word in round brackets may be left out.');
  if (characters) sentences.push('Each Chinese character counts as a word.');
  return sentences;
}

function hypothesisComparisons(responses: readonly ResponseErrors[]): HypothesisComparison[] {
  return responses
    .filter(({ rivalCounts }) => rivalCounts !== null)
    .map((response) => ({ first: response, second: { ...response, ...response.rivalCounts } }));
}

function overallFinding(summary: ErrorSummary): string {
  if (summary.wer.value === null) return `There is no error rate. ${summary.wer.reason}`;
  const errorRate = formatStatistic(summary.wer, 'share');
  const accuracy = formatStatistic(summary.balancedAccuracy, 'share');
  const words = counted(summary.words, 'word');
  return `The error rate is ${errorRate} over ${words}, and the balanced accuracy ${accuracy}.`;
}

function comparisonFinding(comparisons: readonly HypothesisComparison[]): string | null {
  if (comparisons.length === 0) return null;
  const rows = comparisons.map(({ first, second }) => ({
    block: first.block,
    before: totalErrors(first),
    after: totalErrors(second),
  }));
  const reduction = errorReduction(rows);
  if (reduction.value === null) return 'The first hypothesis has no errors, so the second cannot have fewer.';
  if (reduction.value >= 0) {
    return `The second hypothesis has ${formatStatistic(reduction, 'share')} fewer errors than the first.`;
  }
  const { value, interval } = reduction;
  const increase: Statistic = { value: -value, interval: interval && [-interval[1], -interval[0]] };
  return `The second hypothesis has ${formatStatistic(increase, 'share')} more errors than the first.`;
}

/** Whether the recogniser does better on the better speakers. */
function scoreFinding(responses: readonly ResponseErrors[]): string | null {
  const pairs = responses.flatMap((response) => {
    const { score } = response.pair;
    const accuracy = balancedAccuracy(response).value;
    return score === null || accuracy === null ? [] : [{ block: response.block, a: score, b: accuracy }];
  });
  if (pairs.length < FEWEST_SCORES_TO_CORRELATE) return null;
  const { r } = association(pairs);
  return r.value === null ? null : `Accuracy correlates ${formatStatistic(r)} with the human scores.`;
}

function comparisonTable(comparisons: readonly HypothesisComparison[]): ReportBlock | null {
  if (comparisons.length === 0) return null;
  return errorTable('Two hypotheses', [
    { label: 'First', members: comparisons.map(({ first }) => first) },
    { label: 'Second', members: comparisons.map(({ second }) => second) },
  ]);
}

function groupBreakdowns(responses: readonly ResponseErrors[]): (ReportBlock | null)[] {
  const columns = new Set(responses.flatMap(({ pair }) => Object.keys(pair.groups)));
  return [...columns].map((column) => errorBreakdown(column, responses, ({ pair }) => pair.groups[column]));
}

function individualBreakdowns(responses: readonly ResponseErrors[]): (ReportBlock | null)[] {
  return [
    errorBreakdown('speaker', responses, ({ pair }) => pair.speaker),
    errorBreakdown('response', responses, ({ id }) => id),
  ];
}

function sectionOf(title: string, blocks: readonly (ReportBlock | null)[]): ReportSection {
  return { title, blocks: blocks.filter((block) => block !== null) };
}
