import { counted, formatStatistic } from '../../core/report/format';
import { newReport, note, tableOf, type Report, type ReportBlock } from '../../core/report/report';
import type { Statistic } from '../../core/statistic';
import { CONFIDENCE_CURVES } from './conditions';
import { reducesErrors, type ConditionResult } from './results';
import { describeProblems, type TopicSourceYield } from './topic/text';

type Point = [x: number, y: number];

interface ExperimentRecord {
  readonly title: string;
  /** No adaptation, then the chosen condition, then any others. */
  readonly results: readonly ConditionResult[];
  /** How many responses the results come from. */
  readonly checkedResponses: number;
  readonly tuningBlocks: readonly ReportBlock[];
}

export function adaptationReport({
  title,
  results,
  checkedResponses,
  tuningBlocks,
}: ExperimentRecord): Report {
  const [unadapted, chosen] = results;
  const basis = note('The weights were tuned for the chosen condition, and only it has an adapter.');
  return newReport({
    title,
    scope: [`Checked on ${counted(checkedResponses, 'response')}, without fillers and repetitions.`],
    findings: [finding(unadapted, chosen)],
    sections: [
      { title: 'Conditions', blocks: [resultTable(results), ...learningCurves(results), basis] },
      { title: 'Tuning', blocks: tuningBlocks, isFolded: true },
    ],
  });
}

/** Adds what was read. A source that gave nothing is named among the findings. */
export function withTopicSources(report: Report, yields: readonly TopicSourceYield[]): Report {
  if (yields.length === 0) return report;
  const table = tableOf('What was read', yields, [
    ['Source', ({ source }) => source],
    ['Sentences', ({ sentences }) => sentences],
    ['Words', ({ words }) => words],
  ]);
  return {
    ...report,
    findings: [...report.findings, ...describeProblems(yields)],
    sections: [...report.sections, { title: 'Topic text', blocks: [table] }],
  };
}

function finding(unadapted: ConditionResult, chosen: ConditionResult): string {
  const change = `On speakers that it had not seen, the error rate goes from ${formatStatistic(unadapted.wer, 'share')} to ${formatStatistic(chosen.wer, 'share')}`;
  if (!reducesErrors(chosen)) return `${change}. It does not help, so it is not recommended.`;

  const verdict = isClearlyPositive(chosen.reduction)
    ? 'It is recommended.'
    : 'It seems to help, but the gain may be chance.';
  return `${change}, a cut of ${formatStatistic(chosen.reduction, 'share')}. ${verdict}`;
}

/** Whether its whole confidence interval lies above zero. */
function isClearlyPositive(statistic: Statistic): boolean {
  if (statistic.value === null || !statistic.interval) return false;
  const [lowerBound] = statistic.interval;
  return lowerBound > 0;
}

/** As Table 1 of the published study. */
function resultTable(results: readonly ConditionResult[]): ReportBlock {
  const errorRateHint = 'Substitutions, deletions and insertions over the words said.';
  const accuracyHint = 'The mean of the shares of said and of recognised words that are correct.';
  const reductionHint = 'As a share of those with no adaptation.';
  return tableOf('Error rates', results, [
    ['Condition', ({ name }) => name],
    [{ name: 'Error rate', hint: errorRateHint, format: 'share' }, (result) => result.wer],
    [{ name: 'Balanced accuracy', hint: accuracyHint, format: 'share' }, (result) => result.balancedAccuracy],
    [{ name: 'Fewer errors', hint: reductionHint, format: 'share' }, (result) => result.reduction],
  ]);
}

/** The error rate against the amount of data, as in the study's Figure 1. There are none unless all conditions were run. */
function learningCurves(results: readonly ConditionResult[]): ReportBlock[] {
  const origin: Point = [0, errorPercent(results[0])];
  const confidenceCurves = CONFIDENCE_CURVES.map(({ label }) => ({
    label,
    points: [origin, ...pointsNamed(results, new RegExp(`^${label} (\\d+)%`))],
  }));
  if (confidenceCurves[0].points.length === 1) return [];

  const correctionPoints = pointsNamed(results, /^Semi-supervised \((\d+) corrected\)$/);
  return [
    {
      kind: 'lines',
      title: 'Unsupervised adaptation',
      xTitle: 'Most confident output used (%)',
      yTitle: 'Error rate (%)',
      series: confidenceCurves,
    },
    {
      kind: 'lines',
      title: 'What transcribing more buys',
      xTitle: 'Least confident responses corrected',
      yTitle: 'Error rate (%)',
      series: [{ label: 'Semi-supervised', points: correctionPoints.toSorted(([a], [b]) => a - b) }],
    },
  ];
}

/** A point for each condition whose name matches. The pattern captures the amount of data, which the name states. */
function pointsNamed(results: readonly ConditionResult[], pattern: RegExp): Point[] {
  return results.flatMap((result): Point[] => {
    const amount = pattern.exec(result.name)?.[1];
    return amount === undefined ? [] : [[Number(amount), errorPercent(result)]];
  });
}

function errorPercent({ wer }: ConditionResult): number {
  return 100 * Number(wer.value);
}
