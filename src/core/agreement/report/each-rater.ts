/** The report's section on each rater's severity, fit, drift and use of the scale. */
import { groupBy } from '../../collections';
import { counted, formatNumber } from '../../report/format';
import {
  note,
  preciseColumn,
  tableOf,
  type ChartStrip,
  type HeatMap,
  type IntervalChart,
  type LineChart,
  type ReportBlock,
  type ReportColumn,
  type ReportNote,
  type ReportSection,
  type ReportTable,
  type StripChart,
} from '../../report/report';
import { MOST_PRINTED_POINTS } from '../cross-table';
import type { RaschConvergence } from '../rasch/estimation';
import { LEAST_RATINGS_FOR_CONCERN } from '../raters/concerns';
import type { RaterProfile, RaterStudy } from '../raters/profiles';

const TITLE = 'Each rater';
const MOST_DRAWN_RATERS = 12;
const MOST_LISTED_PERSONS = 40;
/** In logits. */
const ABILITY_BIN_WIDTH = 0.5;

const HEADINGS = {
  mean: { name: 'Mean', hint: 'The mean of their scores, which also depends on whom they rated.' },
  spread: preciseColumn('SD', 'The standard deviation of their scores.'),
  fairMean: preciseColumn('Fair mean', 'The mean that they would give if they rated everyone.'),
  difference: { name: 'From the others', hint: "Their score minus the other raters' on the same responses." },
  severity: { name: 'Severity', hint: 'From a many-facet Rasch model, in logits. Above 0 is harsh.' },
  infit: {
    name: 'Infit',
    hint: 'How unexpected their scores are. With few ratings for each response it runs below 1, so compare raters.',
  },
  outfit: { name: 'Outfit', hint: 'Like infit, but moved more by a few wild scores.' },
  drift: {
    name: 'Drift',
    hint: 'The change in their difference from the others, from their first rating to their last.',
  },
  fairScore: preciseColumn('Fair score', 'What an average rater would give, on an average prompt.'),
} satisfies Record<string, ReportColumn>;

export function eachRaterSection(study: RaterStudy): ReportSection {
  const { raters, points, linkedSets, persons, convergence } = study;
  if (raters.length < 2) return { title: TITLE, blocks: [] };
  const hasRaschModel = persons.length > 0;

  const blocks: ReportBlock[] = [];
  if (linkedSets.length > 1) blocks.push(unlinkedRatersNote(study));
  if (hasRaschModel && convergence) blocks.push(...convergenceNotes(convergence));
  if (hasRaschModel) blocks.push(severityChart(raters), wrightMap(study));
  blocks.push(raterTable(raters));
  if (raters.some(({ course }) => course.length > 1)) blocks.push(driftChart(raters));
  if (points.length <= MOST_PRINTED_POINTS) blocks.push(scaleUseChart(study));
  if (hasRaschModel) blocks.push(fairScoreBlock(study));
  return { title: TITLE, blocks, isFolded: true };
}

function convergenceNotes({
  iterations,
  hasConverged,
  lateChange,
  isSpreadLimited,
}: RaschConvergence): ReportNote[] {
  const notes: string[] = [];
  if (!hasConverged) {
    notes.push(
      `The Rasch model stopped at its limit of ${counted(iterations, 'iteration')}, before it had fully converged. ` +
        `In the second half of them, no severity moved by more than ${formatNumber(lateChange, 'precise')} logits.`,
    );
  }
  if (isSpreadLimited) {
    notes.push(
      'The raters hardly ever differ by chance, so the Rasch model cannot tell how large a logit is. Go by the fair means, which are in points.',
    );
  }
  return notes.map(note);
}

function unlinkedRatersNote({ linkedSets }: RaterStudy): ReportNote {
  const sets = linkedSets.map((set) => set.join(', ')).join('; ');
  return note(`These sets of raters share no work, so their severities cannot be compared: ${sets}.`);
}

function severityChart(raters: readonly RaterProfile[]): IntervalChart {
  return {
    kind: 'intervals',
    title: 'Severity in logits (harsher to the right)',
    reference: 0,
    items: raters.map(({ rater, severity, furthest }) => ({
      label: rater,
      figure: severity,
      behind: furthest,
    })),
  };
}

/** Persons, raters and prompts side by side, on the one scale of the Rasch model. */
function wrightMap({ persons, raters, prompts }: RaterStudy): StripChart {
  const hasPrompts = prompts.length > 0;
  const bins = groupBy(persons, ({ ability }) => ABILITY_BIN_WIDTH * Math.round(ability / ABILITY_BIN_WIDTH));
  const abilities = [...bins].map(([value, members]) => ({ value, count: members.length }));
  const severities = raters.map(({ rater, severity }) => ({ label: rater, value: Number(severity.value) }));
  const difficulties = prompts.map(({ prompt, difficulty }) => ({ label: prompt, value: difficulty }));

  const strips: ChartStrip[] = [
    { name: hasPrompts ? 'Speakers' : 'Responses', marks: abilities },
    { name: 'Raters', marks: severities },
  ];
  if (hasPrompts) strips.push({ name: 'Prompts', marks: difficulties });
  return { kind: 'strips', title: 'Map in logits (abler, harsher and harder at the top)', strips };
}

function raterTable(raters: readonly RaterProfile[]): ReportTable {
  return tableOf(
    'Raters',
    raters,
    [
      ['Rater', ({ rater }) => rater],
      ['Ratings', ({ n }) => n],
      [HEADINGS.mean, ({ mean }) => mean],
      [HEADINGS.spread, ({ spread }) => spread],
      [HEADINGS.fairMean, ({ fairMean }) => fairMean],
      [HEADINGS.difference, ({ difference }) => difference],
      [HEADINGS.severity, ({ severity }) => severity],
      [HEADINGS.infit, ({ infit }) => infit],
      [HEADINGS.outfit, ({ outfit }) => outfit],
      [HEADINGS.drift, ({ drift }) => drift],
      ['Needs attention', ({ concerns }) => concerns.join('; ')],
    ],
    {
      behind: ({ furthest }) => furthest,
      note: `Nobody with fewer than ${LEAST_RATINGS_FOR_CONCERN} ratings is named. Without dates, the order of the rows stands for time.`,
    },
  );
}

/** Where not all the raters fit, those with the most concerns are drawn. */
function driftChart(raters: readonly RaterProfile[]): LineChart {
  const drawn = raters.toSorted((a, b) => b.concerns.length - a.concerns.length).slice(0, MOST_DRAWN_RATERS);
  return {
    kind: 'lines',
    title: 'Drift',
    xTitle: 'Fifth of their work',
    yTitle: 'Difference from the others',
    series: drawn.map(({ rater, course }) => ({
      label: rater,
      points: course.map((difference, part) => [part + 1, difference]),
    })),
  };
}

function scaleUseChart({ raters, points }: RaterStudy): HeatMap {
  return {
    kind: 'heat',
    title: 'Use of the scale',
    rowTitle: 'Rater',
    columnTitle: 'Score',
    rows: raters.map(({ rater }) => rater),
    columns: points.map(String),
    cells: raters.map(({ use }) => use.map((value) => ({ value }))),
    values: 'counts',
  };
}

function fairScoreBlock({ persons, prompts }: RaterStudy): ReportBlock {
  if (persons.length > MOST_LISTED_PERSONS) {
    return note("Everyone's fair score is in the workbook and in the JSON.");
  }
  return tableOf('Fair scores', persons, [
    [prompts.length > 0 ? 'Speaker' : 'Response', ({ id }) => id],
    [HEADINGS.fairScore, ({ fairScore }) => fairScore],
  ]);
}
