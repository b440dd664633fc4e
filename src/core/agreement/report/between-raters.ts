/** The report's sections on how well raters agree with each other. */
import { counted } from '../../report/format';
import {
  MOST_RESPONSES_BEHIND,
  tableOf,
  type IntervalChart,
  type ReportBlock,
  type ReportSection,
  type ReportTable,
  type ResponseIds,
} from '../../report/report';
import type { Statistic } from '../../statistic';
import type { AgreementResults } from '../evaluate';
import { LEAST_AGREEMENT } from '../machine/thresholds';
import type { PromptPair, RaterPair } from '../rater-pairs';
import { crossTableChart } from './cross-table';
import { figureColumns } from './figures';

const MOST_DRAWN_PAIRS = 15;
/** Three raters make this many, with first against second rating. */
const MOST_UNFOLDED_PAIRS = 4;

const PAIR_COLUMNS = figureColumns(
  'n',
  'excluded',
  'exact',
  'adjacent',
  'chance',
  'kappa',
  'linearKappa',
  'quadraticKappa',
  'r',
  'spearman',
  'smd',
);
const ALL_RATER_COLUMNS = figureColumns(
  'alphaInterval',
  'alphaOrdinal',
  'alphaNominal',
  'fleissKappa',
  'gwetAC1',
  'gwetAC2',
);
const ICC_COLUMNS = figureColumns(
  'icc1',
  'icc2',
  'icc3',
  'icc1k',
  'icc2k',
  'icc3k',
  'responseVariance',
  'raterVariance',
  'residualVariance',
);
const RELIABILITY_COLUMNS = figureColumns('trueVariance', 'errorVariance', 'reliability', 'needed');

/** The figures for all raters together, and then those of each pair. */
export function betweenRatersSection(results: AgreementResults): ReportSection {
  const title = 'Between raters';
  if (results.pairs.length === 0) return { title, blocks: [] };
  const { leading, others } = pairsInOrder(results);
  const pairs = [...leading, ...others];

  const blocks: ReportBlock[] = [allRatersTable(results)];
  if (pairs.length <= MOST_UNFOLDED_PAIRS) blocks.push(pairTable(pairs));
  blocks.push(...leading.flatMap((pair) => pairChart('Cross-table', pair)));
  if (pairs.length > 1) blocks.push(kappaChart([...leading, ...busiestPairs(others)]));
  return { title, blocks };
}

export function raterDetailSections(results: AgreementResults): ReportSection[] {
  if (results.pairs.length === 0) return [];
  const { leading, others } = pairsInOrder(results);
  const pairs = [...leading, ...others];
  const tables = pairs.length > MOST_UNFOLDED_PAIRS ? [pairTable(pairs)] : [];
  const crossTables = busiestPairs(others).flatMap((pair) => pairChart(labelOf(pair), pair));
  return [
    { title: 'Pairs of raters', blocks: [...tables, ...crossTables], isFolded: true },
    { title: 'Reliability', blocks: [iccTable(results), reliabilityTable(results)], isFolded: true },
    { title: 'By prompt', blocks: promptBlocks(results.byPrompt), isFolded: true },
  ];
}

/** First against second rating leads. Where that is always the same two raters, it is shown once, under their names. */
function pairsInOrder({
  pairs,
  firstAndSecond,
}: AgreementResults): Record<'leading' | 'others', RaterPair[]> {
  if (!firstAndSecond) return { leading: [], others: [...pairs] };
  const { n, exact, r } = firstAndSecond;
  const named = pairs.find(
    (pair) => pair.n === n && pair.exact.value === exact.value && pair.r.value === r.value,
  );
  const leader = pairs.length === 1 ? pairs[0] : (named ?? firstAndSecond);
  return { leading: [leader], others: pairs.filter((pair) => pair !== leader) };
}

/** Those that share the most responses, in their given order. */
function busiestPairs(pairs: readonly RaterPair[]): RaterPair[] {
  const busiest = new Set(pairs.toSorted((a, b) => b.n - a.n).slice(0, MOST_DRAWN_PAIRS));
  return pairs.filter((pair) => busiest.has(pair));
}

function pairChart(title: string, { a, b, table }: RaterPair): ReportBlock[] {
  return crossTableChart(title, a, b, table);
}

function kappaChart(pairs: readonly RaterPair[]): IntervalChart {
  return {
    kind: 'intervals',
    title: 'Quadratic kappa, with 95% intervals',
    reference: LEAST_AGREEMENT,
    items: pairs.map((pair) => ({
      label: labelOf(pair),
      figure: pair.quadraticKappa,
      behind: widestDisagreements(pair),
    })),
  };
}

function pairTable(pairs: readonly RaterPair[]): ReportTable {
  return tableOf('Each pair', pairs, [['Raters', labelOf], ...PAIR_COLUMNS], {
    behind: widestDisagreements,
    note: 'A pair uses only the responses that both rated. Adjacent scores are at most one whole point apart.',
  });
}

function allRatersTable({ overall }: AgreementResults): ReportTable {
  return tableOf('All raters together', [overall], ALL_RATER_COLUMNS, {
    note: 'Responses with one rating count only toward the shares of the scores.',
  });
}

function iccTable({ overall, byPosition, completeResponses }: AgreementResults): ReportTable {
  const byName = { label: 'By named rater', ...overall };
  const rows = byPosition ? [byName, { label: 'By first and second rating', ...byPosition }] : [byName];
  return tableOf('Intraclass correlations', rows, [['', ({ label }) => label], ...ICC_COLUMNS], {
    note: `By named rater, these rest on the ${counted(completeResponses, 'response')} that every rater rated.`,
  });
}

function reliabilityTable({ reliability }: AgreementResults): ReportTable {
  const rows = [
    { label: 'Ratings of a response', ...reliability.ratings },
    { label: 'Prompts for a speaker', ...reliability.prompts },
  ].map((row) => ({ ...row, needed: wholeScores(row.needed) }));
  return tableOf('How many are needed', rows, [['', ({ label }) => label], ...RELIABILITY_COLUMNS]);
}

/** Scores come whole, and there must be one. */
function wholeScores(needed: Statistic): Statistic {
  if (needed.value === null) return needed;
  const roundUp = (count: number): number => Math.max(1, Math.ceil(count));
  const { value, interval } = needed;
  return { value: roundUp(value), interval: interval && [roundUp(interval[0]), roundUp(interval[1])] };
}

function promptBlocks(pairs: readonly PromptPair[]): ReportBlock[] {
  if (pairs.length === 0) return [];
  const table = tableOf(
    'First and second rating',
    pairs,
    [['Prompt', ({ prompt }) => prompt], ...PAIR_COLUMNS],
    {
      behind: widestDisagreements,
    },
  );
  return [table, ...pairs.flatMap((pair) => pairChart(pair.prompt, pair))];
}

function labelOf({ a, b }: RaterPair): string {
  return `${a} and ${b}`.replace('First rating and Second', 'First and second');
}

/** The pair's responses, with those whose scores are furthest apart first. */
function widestDisagreements({ table }: RaterPair): ResponseIds {
  if (!table) return [];
  const cells = table.behind.flatMap((row, a) => row.map((ids, b) => ({ ids, distance: Math.abs(a - b) })));
  cells.sort((first, second) => second.distance - first.distance);
  return cells.flatMap(({ ids }) => ids).slice(0, MOST_RESPONSES_BEHIND);
}
