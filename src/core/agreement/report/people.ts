import { counted, tableOf, type Block, type Section } from '../../report/report';
import type { Agreement, CrossTable, Pair } from '../evaluate';
import { figureColumns } from './glossary';

const MOST_DRAWN_PAIRS = 15;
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

export function crossTableChart(
  title: string,
  rowTitle: string,
  columnTitle: string,
  table: CrossTable | null,
): Block[] {
  if (!table) return [];
  const labels = table.points.map(String);
  const cells = table.counts.map((row, first) =>
    row.map((value, second) => ({ value, behind: table.behind[first][second] })),
  );
  return [
    { kind: 'heat', title, rowTitle, columnTitle, rows: labels, columns: labels, cells, values: 'counts' },
  ];
}

const nameOf = ({ a, b }: Pair): string =>
  `${a} and ${b}`.replace('First rating and Second', 'First and second');

/** The furthest apart come first. */
function disagreements({ table }: Pair): string[] {
  const cells =
    table?.behind.flatMap((row, a) => row.map((ids, b) => ({ ids, distance: Math.abs(a - b) }))) ?? [];
  return cells
    .sort((a, b) => b.distance - a.distance)
    .flatMap(({ ids }) => ids)
    .slice(0, 100);
}

export function peopleSections(agreement: Agreement): Section[] {
  const { pairs, firstAndSecond, byPrompt, overall, byPosition, reliability } = agreement;
  if (pairs.length === 0) return [];
  const others = pairs.filter((pair) => pair !== firstAndSecond);
  const listed = [...(firstAndSecond ? [firstAndSecond] : []), ...others];
  const busiest = others.toSorted((a, b) => b.n - a.n).slice(0, MOST_DRAWN_PAIRS);
  const drawn = others.filter((pair) => busiest.includes(pair));
  const chartOf = (pair: Pair, title = nameOf(pair)): Block[] =>
    crossTableChart(title, pair.a, pair.b, pair.table);
  const iccs = [
    { rows: 'By named rater', ...overall },
    ...(byPosition ? [{ rows: 'By first and second rating', ...byPosition }] : []),
  ];
  const iccNote = `By named rater, these rest on the ${counted(agreement.completeResponses, 'response')} that every rater rated.`;
  return [
    {
      title: 'Between raters',
      blocks: [
        ...(firstAndSecond ? chartOf(firstAndSecond, 'Cross-table') : []),
        {
          kind: 'intervals',
          title: 'Quadratic kappa, with 95% intervals',
          reference: 0.7,
          items: [...(firstAndSecond ? [firstAndSecond] : []), ...drawn].map((pair) => ({
            label: nameOf(pair),
            figure: pair.quadraticKappa,
            behind: disagreements(pair),
          })),
        },
        tableOf('Each pair', listed, [['Raters', nameOf], ...PAIR_COLUMNS], {
          behind: disagreements,
          note: 'A pair uses only the responses that both rated. Adjacent scores are at most one whole point apart.',
        }),
        tableOf(
          'All raters together',
          [overall],
          figureColumns('fleissKappa', 'gwetAC1', 'gwetAC2', 'alphaNominal', 'alphaOrdinal', 'alphaInterval'),
          {
            note: 'Responses with one rating count only toward the shares of the scores.',
          },
        ),
        tableOf(
          'Intraclass correlations',
          iccs,
          [
            ['', ({ rows }) => rows],
            ...figureColumns(
              'icc1',
              'icc2',
              'icc3',
              'icc1k',
              'icc2k',
              'icc3k',
              'responseVariance',
              'raterVariance',
              'residualVariance',
            ),
          ],
          { note: iccNote },
        ),
        tableOf(
          'How many are needed',
          [
            { what: 'Ratings of a response', ...reliability.ratings },
            { what: 'Prompts for a speaker', ...reliability.prompts },
          ],
          [
            ['', ({ what }) => what],
            ...figureColumns('trueVariance', 'errorVariance', 'reliability', 'needed'),
          ],
        ),
      ],
    },
    {
      title: 'By prompt',
      blocks:
        byPrompt.length > 0
          ? [
              tableOf(
                'First and second rating',
                byPrompt,
                [['Prompt', ({ prompt }) => prompt], ...PAIR_COLUMNS],
                { behind: disagreements },
              ),
              ...byPrompt.flatMap((pair) => chartOf(pair, pair.prompt)),
            ]
          : [],
    },
    { title: 'Cross-tables of named raters', blocks: drawn.flatMap((pair) => chartOf(pair)) },
  ];
}
