/** The report of a study of sentence selection. */
import { counted, formatStatistic } from '../report/format';
import {
  newReport,
  note,
  preciseColumn,
  tableOf,
  type IntervalChart,
  type LineChart,
  type LineSeries,
  type Report,
  type ReportSection,
} from '../report/report';
import { LEAST_READERS, rankSentences } from './goodness';
import { CROSS_VALIDATED_SELECTION, IN_SAMPLE_SELECTION, SENTENCE_SHARES } from './selection';
import { sentenceKey, type RatedReader } from './sentences';
import type { ShortForm } from './short-form';
import { joinTexts } from './utterances';
import type { CombinationValidation, VariantAccuracy } from './validation';
import { ACOUSTIC_DISTANCES, DEFAULT_VARIANTS, type DistanceName } from './variants';

interface SelectionResults {
  readonly trait: string;
  readonly readers: readonly RatedReader[];
  /** By sentence key. */
  readonly texts: Readonly<Record<string, string>>;
  readonly validation: CombinationValidation;
  readonly variants: readonly VariantAccuracy[];
  /** There are none if no sentence has enough readers to be ranked. */
  readonly forms: readonly ShortForm[];
  readonly formShare: number;
}

interface CurveFigure {
  readonly title: string;
  /** Matches the variants that get a line. */
  readonly pattern: RegExp;
  readonly distance: DistanceName;
}

/** The paper's Figures 3 to 6. */
const CURVE_FIGURES: readonly CurveFigure[] = [
  { title: 'Duration, by unit', pattern: /^duration .* norm1.2/, distance: 'duration_distance' },
  { title: 'Duration, by normalisation', pattern: /^duration syllable/, distance: 'duration_distance' },
  { title: 'Pitch', pattern: /^f0/, distance: 'f0_distance' },
  { title: 'Spectrum', pattern: /^spectrum/, distance: 'spectral_distance' },
];
const FIRST_WORD = /^\S+ /;
const MOST_DRAWN_SENTENCES = 40;
const NO_GAIN =
  'No smaller set of sentences did clearly better on readers who had no part in choosing it, so the best sentences are all of them.';

const HEADINGS = {
  all: preciseColumn('All sentences', 'SVR with 5-fold cross-validation.'),
  honest: preciseColumn('Best sentences', 'The sentences and their share are chosen inside each fold.'),
  paper: preciseColumn(
    "The paper's way (inflated)",
    'The sentences are chosen with all the data, the test folds included.',
  ),
  r: preciseColumn('r', "The correlation of speakers' mean distances with their ratings. Good is negative."),
  reliability: preciseColumn(
    'Expected reliability',
    "Cronbach's alpha of the sentences' duration distances, in these readers.",
  ),
  wholeReliability: preciseColumn('Of the whole passage', 'The same for all its sentences.'),
};

export function selectionReport(results: SelectionResults): Report {
  const findings = [accuracyFinding(results)];
  const sections = [accuracySection(results)];
  if (results.forms.length > 0) {
    if (selectionMadeNoDifference(results)) findings.push(NO_GAIN);
    sections.push(shortFormSection(results), curveSection(results), goodnessSection(results));
  } else {
    findings.push(`No sentence has ${LEAST_READERS} readers, so none can be chosen, and all are used.`);
  }
  return newReport({
    title: `Sentence selection for ${results.trait}`,
    scope: [`${counted(results.readers.length, 'rated speaker')} whose readings have a standard.`],
    findings,
    sections: [...sections, variantSection(results)],
  });
}

function selectionMadeNoDifference({ validation }: SelectionResults): boolean {
  const { honest, all } = validation.fullModel;
  return honest.value === all.value;
}

function accuracyFinding(results: SelectionResults): string {
  const { readers, validation } = results;
  const { honest, all } = validation.fullModel;
  const figures = selectionMadeNoDifference(results)
    ? `${formatStatistic(all)} from all the sentences`
    : `${formatStatistic(honest)} from the best sentences, and ${formatStatistic(all)} from all`;
  return `All four distances together follow the ratings of ${counted(readers.length, 'speaker')} with r ${figures}.`;
}

function accuracySection({ validation }: SelectionResults): ReportSection {
  const combinationTable = tableOf(
    'Correlation with the ratings, by speaker',
    validation.table,
    [
      ['Distances', ({ name }) => name],
      [HEADINGS.all, ({ all }) => all],
      [HEADINGS.honest, ({ honest }) => honest],
      [HEADINGS.paper, ({ paper }) => paper],
    ],
    {
      note: 'D is duration, F0 pitch, S spectrum and P pauses. Where the best sentences give the same figure as all, no smaller set did clearly better, and all were kept.',
    },
  );
  return { title: 'Combined distances', blocks: [combinationTable] };
}

function variantSection({ variants }: SelectionResults): ReportSection {
  const variantTable = tableOf('Each variant, over all sentences', variants, [
    ['Variant', ({ variant }) => variant],
    [HEADINGS.r, ({ r }) => r],
  ]);
  return { title: 'Variants of the distances', blocks: [variantTable], isFolded: true };
}

function curveSection(results: SelectionResults): ReportSection {
  const charts = CURVE_FIGURES.map((figure) => curveChart(figure, results));
  const caution = note(
    "Each reader's sentences are chosen without that reader. The paper's way, shown for the default variant, chooses with everyone and flatters.",
  );
  return { title: 'Fewer, better sentences', blocks: [...charts, caution], isFolded: true };
}

function curveChart(
  { title, pattern, distance }: CurveFigure,
  { readers, variants }: SelectionResults,
): LineChart {
  const shown = variants.filter(({ variant }) => pattern.test(variant));
  const series = shown.map(({ variant }) =>
    curveSeries(variant.replace(FIRST_WORD, ''), CROSS_VALIDATED_SELECTION.curve(readers, variant)),
  );
  series.push(curveSeries("paper's way", IN_SAMPLE_SELECTION.curve(readers, DEFAULT_VARIANTS[distance])));
  return { kind: 'lines', title, xTitle: 'Best sentences used (%)', yTitle: '−r with the ratings', series };
}

function curveSeries(label: string, curve: readonly number[]): LineSeries {
  return { label, points: SENTENCE_SHARES.map((share, index) => [Math.round(100 * share), curve[index]]) };
}

function goodnessSection(results: SelectionResults): ReportSection {
  const charts = ACOUSTIC_DISTANCES.map((distance) => goodnessChart(distance, results));
  return {
    title: 'Sentences',
    blocks: charts.filter(({ items }) => items.length > 0),
    isFolded: true,
  };
}

function goodnessChart(distance: DistanceName, { readers, texts }: SelectionResults): IntervalChart {
  const ranking = rankSentences(readers, DEFAULT_VARIANTS[distance]);
  const items = ranking.slice(0, MOST_DRAWN_SENTENCES).map((sentence) => ({
    label: texts[sentenceKey(sentence)],
    figure: { value: sentence.r, interval: sentence.interval },
  }));
  return { kind: 'intervals', title: `Goodness by ${distance} (best first)`, reference: 0, items };
}

function shortFormSection({ forms, formShare }: SelectionResults): ReportSection {
  const table = tableOf(`The best ${Math.round(100 * formShare)}% of each passage`, forms, [
    ['Sentences', ({ sentences }) => joinTexts(sentences)],
    ['Kept', ({ sentences, sentenceCount }) => `${sentences.length} of ${sentenceCount}`],
    [HEADINGS.reliability, ({ reliability }) => reliability],
    [HEADINGS.wholeReliability, ({ wholeReliability }) => wholeReliability],
  ]);
  const rule = note(
    'Only whole sentences are kept, and at least one, so a passage of one sentence stays as it is.',
  );
  return { title: 'A shorter form', blocks: [table, rule] };
}
